"""What the parts of the Lift tab share: steady axes, and a picture with its controls."""

from dataclasses import replace

import numpy as np

from playground.figures.scene3d import MAX_SHOWN_POINTS, Lifted, Steady
from playground.figures.wireframe import Wireframe
from playground.maths.arrays import Points
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome
from playground.scene.view import Camera, View
from playground.text.language import _, ngettext
from playground.ui.blocks import (
    Block,
    Button,
    Picture,
    Slider,
    control_hint,
    prose,
    row,
    viewing,
)
from playground.ui.context import ViewContext
from playground.ui.tab import of_subset, uncertified_warning

SPARE = 0.04  # of a box's size, on each side
SLACKEST = 1.35  # how much larger than needed a box may stay


def sheet_of(outcome: Outcome, context: ViewContext) -> Wireframe:
    """It stays as it is through a gesture."""
    if not context.in_gesture:
        return context.held("lift sheet", Wireframe.under(outcome))
    sheet = context.kept("lift sheet", lambda: Wireframe.under(outcome))
    return context.kept("hurried lift sheet", lambda: replace(sheet, hurried=True))


def steady(name: str, outcome: Outcome, context: ViewContext) -> Steady:
    """The box stays through a gesture, and afterwards for as long as it fits well.

    Another kernel has other units, so it starts afresh.
    """

    def box(needed: Points) -> Points:
        size = needed[1] - needed[0]
        fresh = needed + np.outer((-SPARE, SPARE), size)
        kept = context.kept(f"lift box {name} {hash(outcome.kernel)}", fresh.copy)
        holds = (kept[0] <= needed[0]).all() and (needed[1] <= kept[1]).all()
        if not (context.in_gesture or (holds and (kept[1] - kept[0] <= SLACKEST * size).all())):
            kept[:] = fresh
        return kept.copy()

    return box


def bend_slider(view: View) -> Slider:
    return Slider(_("Bend"), viewing("bend"), view.bend, 0, 1, 0.02)


def shown(
    lifted: Lifted, caption: str, outcome: Outcome, view: View, *beneath: Block
) -> list[Block]:
    """`caption` is Markdown."""
    count, buttons = len(outcome.labels), list[Block]()
    summary = ngettext("{count} point in a plane.", "{count} points in a plane.", count)
    if "stage" in lifted.figure["layout"].get("meta", {}):
        summary = ngettext(
            "{count} point in three dimensions. The arrow keys turn it.",
            "{count} points in three dimensions. The arrow keys turn them.",
            count,
        )
        edge_on = SetView({"camera": lifted.edge_on}) if lifted.edge_on else None
        buttons.append(Button(_("Edge-on"), edge_on))
        if view.camera != Camera():
            buttons.append(Button(_("Reset view"), SetView({"camera": Camera()})))
    is_bending = view.bend < 1 and any(isinstance(block, Slider) for block in beneath)
    blocks: list[Block] = [
        prose(caption + of_subset(MAX_SHOWN_POINTS, count)),
        *([control_hint(_("Move Bend to the right."), "muted")] if is_bending else []),
        Picture("lift", lifted.figure, summary),
        row(*beneath, *buttons),
    ]
    return [*uncertified_warning(outcome), *blocks]
