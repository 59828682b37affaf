"""A dotted copy of the street as it was when it was pinned."""

from functools import lru_cache

from playground.figures import marks, palette
from playground.figures.marks import Trace
from playground.figures.regions import regions
from playground.scene import descriptions
from playground.scene.outcome import Outcome, solve
from playground.scene.problem import Problem
from playground.scene.view import View, Window
from playground.text.language import Locale, _, current_locale
from playground.text.numbers import number
from playground.ui.blocks import LegendItem
from playground.ui.context import ViewContext
from playground.ui.layer import Layer

COLOR = palette.color("accent")


def layer(outcome: Outcome, view: View, context: ViewContext) -> Layer:
    pinned = view.pinned
    if pinned is None or view.hidden:
        return Layer()
    work = context.later("pinned", pinned, lambda: solve(pinned), live=True)
    if work.value is None or not work.is_current:
        return Layer()
    margins, boundary = _street(work.value, view.window, current_locale())
    what = ", ".join(differences(pinned, outcome.problem)) or _("as now")
    key = LegendItem(_("pinned: {what}", what=what), {"line": boundary["line"]})
    return Layer(under=[margins, boundary], keys=[key])


def differences(pinned: Problem, now: Problem) -> list[str]:
    """What was different when the street was pinned, in words."""
    was, settings = pinned.settings, now.settings
    other_kernel = was.kernel != settings.kernel
    found = [_(was.spec.title)] if other_kernel else []
    for parameter in was.spec.parameters:
        value = getattr(was, parameter.field)
        if other_kernel or value != getattr(settings, parameter.field):
            found.append(parameter.stated(value))
    if (was.margin, was.class_weight) != (settings.margin, settings.class_weight):
        found.append(descriptions.margin_name(was))
    elif was.penalty != settings.penalty:
        found.append(f"C = {number(was.C, 6)}")
    if was.standardize != settings.standardize:
        found.append(_("standardised") if was.standardize else _("not standardised"))
    if (pinned.points, pinned.labels) != (now.points, now.labels):
        found.append(_("the earlier points"))
    return found


@lru_cache(maxsize=8)
def _street(outcome: Outcome, window: Window, locale: Locale) -> tuple[Trace, Trace]:
    drawn = regions(outcome, window).rounded(window)
    return (
        marks.line(drawn.margins, COLOR, 1.3, marks.DOTTED, name=_("margins, pinned")),
        marks.line(drawn.boundary, COLOR, 3, marks.DOTTED, name=_("pinned")),
    )
