"""A ghost of the street as it was when it was pinned."""

from playground.drawing import marks, palette
from playground.drawing.regions import regions
from playground.scene import words
from playground.scene.model import View
from playground.scene.outcome import Outcome, solve
from playground.text.language import _
from playground.views.blocks import Key
from playground.views.desk import Desk
from playground.views.layer import Layer


def layer(outcome: Outcome, view: View, desk: Desk) -> Layer:
    pinned = view.pinned
    if pinned is None:
        return Layer()
    work = desk.later("pinned", pinned, lambda: solve(pinned), live=True)
    if work.value is None or not work.is_current:
        return Layer()
    name = _("pinned: {what}", what=words.margin_name(pinned.settings))
    curve = regions(work.value, view.window).boundary
    ghost = marks.line(curve, palette.MUTED, 3, marks.DOTTED, name=name)
    return Layer(under=[ghost], keys=[Key(name, {"line": ghost["line"]})])
