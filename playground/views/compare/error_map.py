"""The unseen error over C and the kernel's parameter. It explains, and picks nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from playground.analysis.path import PATH_VALUES
from playground.figures.axes import Axis
from playground.maths.arrays import Mask, Matrix
from playground.scene import new_points
from playground.scene.edits import Configure
from playground.scene.new_points import NewPoints
from playground.scene.outcome import Outcome, Solver
from playground.scene.problem import Problem
from playground.scene.specs.parameters import Parameter
from playground.scene.view import View
from playground.text.language import _
from playground.text.numbers import number
from playground.ui.blocks import Block, ClickTarget, Picture, control_hint, plain, row
from playground.ui.context import ViewContext
from playground.ui.tab import catching_up
from playground.views.compare.figures import error_map
from playground.views.compare.small_multiples import MAX_FOLLOWED, Changes

COLUMNS = PATH_VALUES[2:15]  # C from 0.01 to 10,000


class ErrorGrid(NamedTuple):
    field: str
    errors: Matrix  # NaN until a cell is known
    lost: Mask  # no certified answer


def show(
    parameter: Parameter, common: Changes, outcome: Outcome, view: View, context: ViewContext
) -> list[Block]:
    settings, new = outcome.settings, new_points.new_points(outcome.problem, view)
    field, rows = parameter.field, _rows(parameter)
    anywhere = replace(outcome.problem, settings=replace(settings, **common | {"C": 1.0, field: 1}))
    work = context.stepwise("map", (anywhere, new), lambda: _fill(anywhere, parameter, new))
    if work.value is None or work.value.field != field:
        return catching_up(work._replace(value=None), [])
    errors, lost = work.value.errors, work.value.lost
    targets = tuple(
        ClickTarget(j, i, Configure(common | {field: value, "C": C}))
        for i, value in enumerate(rows)
        for j, C in enumerate(COLUMNS)
    )
    place = (_place(settings.penalty, COLUMNS), _place(getattr(settings, field), rows))
    now = [place] if np.isfinite(place).all() else []
    up = _axis(rows, _(parameter.label), 1 if parameter.scale == "whole" else 2)
    summary = _("The error on unseen points in %, for each setting.")
    heading = row(plain(summary), control_hint(_("Click a cell to try it.")))
    notes = [
        new_points.source_sentence(outcome, new),
        _("The frame marks your setting.") if now else _("Your setting is off this map."),
        *([_("×: precision or time ran out.")] if lost.any() else []),
        _("The error of a setting chosen here is optimistic."),
    ]
    if settings.arguments.get("coef0") == 0:
        notes.append(_("With c = 0, a degree has none of the lower degrees' terms."))
    tips = [
        f"C = {number(COLUMNS[j])}, {parameter.prefix} {number(rows[i])}\n"
        + _("unseen {share}", share=new_points.percent(errors[i, j]))
        for i, j in np.argwhere(np.isfinite(errors))
    ]
    figure = error_map(errors, lost, _axis(COLUMNS, "C", 2), up, now, tips)
    picture = Picture("error-map", figure, summary, targets)
    return catching_up(work, [heading, picture, plain(" ".join(notes), "muted footnote")])


def _rows(parameter: Parameter) -> Sequence[float]:
    """The parameter's values on the map, across the span of its control."""
    low, high = parameter.span
    if parameter.scale == "whole":
        return range(int(low), int(high) + 1)
    if parameter.scale == "linear":
        return np.linspace(low, high, 11)[1:].tolist()  # 0 has no place on a log scale
    return [value for value in PATH_VALUES if low <= value <= high]


def _fill(problem: Problem, parameter: Parameter, new: NewPoints | None) -> Iterator[ErrorGrid]:
    """Row by row, each solve starting from its neighbour's."""
    field, rows = parameter.field, _rows(parameter)
    errors = np.full((len(rows), len(COLUMNS)), np.nan)
    lost = np.zeros(errors.shape, bool)
    for i, value in enumerate(rows):
        solver = Solver()
        for j, C in enumerate(COLUMNS):
            settings = replace(problem.settings, C=C, **{field: value})
            errors[i, j] = new_points.error(solver(replace(problem, settings=settings)), new)
            lost[i, j] = np.isnan(errors[i, j])
            if COLUMNS[-1] == C or len(problem.labels) > MAX_FOLLOWED:
                yield ErrorGrid(field, errors.copy(), lost.copy())


def _place(value: float, values: Sequence[float]) -> float:
    """In cells, between which the scale is logarithmic. NaN off the map."""
    return float(np.interp(np.log(value), np.log(values), range(len(values)), np.nan, np.nan))


def _axis(values: Sequence[float], title: str, every: int) -> Axis:
    ticks = tuple((k, number(value)) for k, value in enumerate(values) if k % every == 0)
    return Axis(-0.55, len(values) - 0.45, title, ticks)
