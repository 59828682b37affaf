"""The Path tab: the solution against C."""

import math

from msgspec.structs import replace

from playground.drawing import path as figures
from playground.numerics.path import PATH_VALUES, Path, trace_path
from playground.scene.edits import Configure
from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.text.language import N_, _
from playground.text.numbers import number
from playground.views.blocks import Block, Picture, Spot, plain
from playground.views.desk import Desk
from playground.views.tab import Panel, Tab, catching_up, no_solution


def show(outcome: Outcome, view: View, desk: Desk) -> list[Block]:
    kernel, settings = outcome.usable_kernel, outcome.settings
    if kernel is None or view.hidden:
        return no_solution(outcome)
    margin = settings.margin if settings.rule.has_slack else "soft"
    whatever_C = replace(outcome.problem, settings=replace(settings, C=1.0, margin=margin))
    work = desk.later(
        "path",
        whatever_C,
        lambda: trace_path(outcome.points, outcome.labels, kernel, settings.loss),
    )
    blocks = _pictures(work.value, margin, settings.penalty, view) if work.value else []
    return catching_up(work, blocks)


def _pictures(path: Path, margin: str, C: float, view: View) -> list[Block]:
    if len(path.C) == 0:
        return [
            plain(
                _("Precision or time ran out at the smallest C. Standardise, or use fewer points.")
            )
        ]
    caption = _("Follow the solution as C grows. Click anywhere to set C.")
    if len(path.C) < len(PATH_VALUES):
        caption += " " + _("Past C = {C}, precision or time ran out.", C=number(path.C[-1]))
    if len(path.labels) > figures.MOST_LINES:
        caption += " " + _("Showing the {most} longest-lived {λ}.", most=figures.MOST_LINES)
    summary = _(
        "From C = {first} to {last} the width goes from {wide} to {narrow}.",
        first=number(path.C[0]),
        last=number(path.C[-1]),
        wide=number(path.widths[0]),
        narrow=number(path.widths[-1]),
    )
    spots = tuple(
        Spot(math.log10(value), None, Configure({"C": value, "margin": margin}))
        for value in path.C.tolist()
    )
    pictures = {
        "path": figures.multipliers_figure(path, C, view.selection),
        "path-width": figures.width_figure(path, C),
        "path-counts": figures.counts_figure(path, C),
    }
    return [
        plain(caption),
        *(Picture(name, figure, summary, spots, "short") for name, figure in pictures.items()),
    ]


TAB = Tab(N_("Path"), {"": Panel("", show)})
