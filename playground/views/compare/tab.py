"""The Compare tab: the same points under other settings, side by side."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from msgspec.structs import asdict, replace

from playground.scene import new_points
from playground.scene.edits import Configure
from playground.scene.outcome import Outcome, State
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS
from playground.scene.specs.parameters import Parameter
from playground.scene.view import View
from playground.text.language import N_, _
from playground.text.numbers import number
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Field,
    Group,
    Option,
    control_hint,
    plain,
    row,
    viewing,
)
from playground.ui.context import AsyncResult, ViewContext
from playground.ui.tab import Panel, Show, Tab, catching_up, no_solution
from playground.views.compare import error_map
from playground.views.compare.small_multiples import Changes, panels


def across_C(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if outcome.usable_kernel is None or view.hidden:
        return no_solution(outcome)
    values, margin = view.comparison.penalties, _with_slack(outcome.settings)
    work, smalls = panels([margin | {"C": C} for C in values], outcome, view, context)
    cells: list[Block] = [
        Group("cell", [_value("C =", "penalties", k, view), small])
        for k, small in enumerate(smalls)
    ]
    return _framed(work, Group("panels across", cells), outcome, view)


def across_kernels(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if outcome.state in (State.EMPTY, State.ONE_CLASS) or view.hidden:
        return no_solution(outcome)
    variants, titles = list[Changes](), list[Block]()
    for name, spec in KERNELS.items():
        if name == "polynomial":
            for title, variant in _polynomials(outcome.settings):
                variants.append(variant)
                titles.append(plain(title, "name"))
        elif parameter := spec.compared:
            for k, value in enumerate(getattr(view.comparison, parameter.field)):
                variants.append({"kernel": name, parameter.field: value})
                titles.append(_parameter_value(parameter, k, view))
        elif spec.is_everyday or name == outcome.settings.kernel:
            variants.append({"kernel": name})
            titles.append(plain(_(spec.title), "name"))
    work, smalls = panels(variants, outcome, view, context)
    cells: list[Block] = [
        Group("cell", [title, _formula(outcome.settings, variant), small])
        for title, variant, small in zip(titles, variants, smalls, strict=False)
    ]
    return _framed(work, Group("panels kernels", cells), outcome, view)


def _polynomials(settings: Settings) -> Iterator[tuple[str, Changes]]:
    """Both kinds: with c = 0 a polynomial has terms of its own degree only, and else all lower."""
    own = replace(settings, kernel="polynomial").arguments
    for degree in (2, 3 if own["degree"] <= 2 else own["degree"]):
        for constant in (0.0, own["coef0"] or 1.0):
            title = _("degree {degree}, c = {c}", degree=degree, c=number(constant))
            yield title, {"kernel": "polynomial", "degree": degree, "coef0": constant}


def _with_parameter(
    show: Callable[[Parameter, Changes, Outcome, View, ViewContext], list[Block]],
) -> Show:
    """For a panel that sets C against the kernel's own parameter.

    It also gets the changes that all its settings share, such as the RBF for a formula that is one.
    """

    @wraps(show)
    def checked(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
        if outcome.usable_kernel is None or view.hidden:
            return no_solution(outcome)
        typed, settings = outcome.settings, outcome.settings.as_built_in()
        if parameter := settings.spec.compared:
            kernel = {k: v for k, v in asdict(settings).items() if v != getattr(typed, k)}
            problem = replace(outcome.problem, settings=settings)
            common = kernel | _with_slack(settings)
            return show(
                parameter, common, dataclasses.replace(outcome, problem=problem), view, context
            )
        others = [(_(spec.title), name) for name, spec in KERNELS.items() if spec.compared]
        return [
            plain(_("This kernel has no γ or degree to set against C. These have one:")),
            row(*(Button(title, Configure({"kernel": name})) for title, name in others)),
        ]

    return checked


@_with_parameter
def grid(
    parameter: Parameter, common: Changes, outcome: Outcome, view: View, context: ViewContext
) -> list[Block]:
    field = parameter.field
    rows, columns = getattr(view.comparison, field), view.comparison.C
    variants = [common | {field: value, "C": C} for value in rows for C in columns]
    work, smalls = panels(variants, outcome, view, context)
    cells: list[Block] = [plain(""), *(_value("C =", "C", k, view) for k in range(3))]
    for k in range(3):
        cells += [_parameter_value(parameter, k, view), *smalls[3 * k : 3 * k + 3]]
    return _framed(work, Group("panels nine", cells if smalls else []), outcome, view)


map_of_errors = _with_parameter(error_map.show)


def _with_slack(settings: Settings) -> Changes:
    """The hard margin has no C to vary."""
    return {} if settings.rule.has_slack else {"margin": "soft"}


def _formula(settings: Settings, variant: Changes) -> Block:
    varied = replace(settings, **variant)
    return plain(varied.kernel_formula(), "numbers muted")


def _value(label: str, field: str, index: int, view: View) -> Field:
    """A box for one of the compared values."""
    value, binding = getattr(view.comparison, field)[index], viewing(f"comparison.{field}.{index}")
    return Field(label, binding, number(value, 15), is_number=True)


def _parameter_value(parameter: Parameter, index: int, view: View) -> Block:
    box = _value(parameter.prefix, parameter.field, index, view)
    if parameter.scale != "whole":
        return box
    options = [Option(k, str(k)) for k in sorted({*range(1, 11), int(box.value)})]
    return Choice(box.label, box.binding, int(box.value), options, "select", shows_label=True)


def _framed(work: AsyncResult[Any], cells: Group, outcome: Outcome, view: View) -> list[Block]:
    source = new_points.source_sentence(outcome, new_points.new_points(outcome.problem, view))
    notes: list[Block] = [
        plain(source),
        control_hint(_("Click a picture to take its settings.")),
    ]
    return catching_up(work, [cells, Group("row muted footnote", notes)])


TAB = Tab(
    N_("Compare"),
    {
        "C": Panel("C", across_C),
        "Kernels": Panel(N_("Kernels"), across_kernels),
        "Grid": Panel(N_("Grid"), grid),
        "Map": Panel(N_("Map"), map_of_errors),
    },
    default=lambda outcome, view: "Grid" if outcome.settings.spec.compared else "C",
)
