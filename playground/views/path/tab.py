"""The Path tab: the solution against C."""

import dataclasses
import math
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from playground.analysis.path import PATH_VALUES, Path, trace_path
from playground.maths.arrays import Vector
from playground.scene import new_points
from playground.scene.edits import Configure
from playground.scene.new_points import NewPoints
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import N_, _
from playground.text.numbers import number
from playground.ui.blocks import (
    Block,
    ClickTarget,
    Group,
    LegendItem,
    Picture,
    control_hint,
    plain,
    row,
)
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, catching_up, no_solution
from playground.views.path import figures


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    kernel, settings = outcome.usable_kernel, outcome.settings
    if kernel is None or view.hidden:
        return no_solution(outcome)
    margin = settings.margin if settings.rule.has_slack else "soft"
    with_slack = replace(settings, C=1.0, margin=margin)
    whatever_C = replace(outcome.problem, settings=with_slack)
    work = context.later(
        "path",
        whatever_C,
        lambda: trace_path(
            outcome.points, outcome.labels, kernel, settings.loss, with_slack.class_weight
        ),
    )
    if (path := work.value) is None:
        return catching_up(work, [])
    errors, new = np.full(len(path.C), np.nan), new_points.new_points(outcome.problem, view)
    if work.is_current:
        scored = context.stepwise(
            "path errors", (whatever_C, new), lambda: _score(path, outcome, new)
        )
        errors = scored.value if scored.value is not None and scored.is_current else errors
    return catching_up(work, _pictures(path, errors, margin, outcome, view, not context.in_gesture))


def _score(path: Path, outcome: Outcome, new: NewPoints | None) -> Iterator[Vector]:
    errors = np.full(len(path.C), np.nan)
    for k, solution in enumerate(path.solutions):
        errors[k] = new_points.error(dataclasses.replace(outcome, solution=solution), new)
        if new is None or k == len(errors) - 1:  # new points take too little time to watch
            yield errors.copy()


def _pictures(
    path: Path, errors: Vector, margin: str, outcome: Outcome, view: View, has_tips: bool
) -> list[Block]:
    if len(path.C) == 0:
        return [
            plain(
                _("Precision or time ran out at the smallest C. Standardise, or use fewer points.")
            )
        ]
    caption = _("Follow the solution as C grows.")
    if len(path.C) < len(PATH_VALUES):
        caption += " " + _("Past C = {C}, precision or time ran out.", C=number(path.C[-1]))
    if len(path.labels) > figures.MAX_LINES:
        caption += " " + _("Showing the {most} longest-lived {λ}.", most=figures.MAX_LINES)
    summary = _(
        "From C = {first} to {last} the width goes from {wide} to {narrow}.",
        first=number(path.C[0]),
        last=number(path.C[-1]),
        wide=number(path.widths[0]),
        narrow=number(path.widths[-1]),
    )
    targets = tuple(
        ClickTarget(math.log10(value), None, Configure({"C": value, "margin": margin}))
        for value in path.C.tolist()
    )
    C, source = (
        outcome.settings.penalty,
        new_points.source_name(outcome, new_points.new_points(outcome.problem, view)),
    )
    training = np.array([new_points.training_error(solution) for solution in path.solutions])
    keys = (
        LegendItem(_("in training"), {"line": figures.TRAINING}),
        LegendItem(source, {"line": figures.UNSEEN}),
    )
    pictures = {
        "path-errors": figures.errors_figure(path, training, errors, C),
        "path": figures.multipliers_figure(path, C, view.selection, has_tips),
        "path-width": figures.width_figure(path, C),
        "path-counts": figures.counts_figure(path, C),
    }
    return [
        row(plain(caption), control_hint(_("Click anywhere to set C."))),
        Group("row", [*keys]),
        Group(
            "path-charts", [Picture(name, it, summary, targets) for name, it in pictures.items()]
        ),
    ]


TAB = Tab(N_("Path"), {"": Panel("", show)})
