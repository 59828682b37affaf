"""Small canvases of the same points under other settings. A click adopts one's settings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from playground.figures.marks import Figure
from playground.scene import descriptions, new_points
from playground.scene.edits import Configure
from playground.scene.new_points import NewPoints
from playground.scene.outcome import Outcome, Solver, State
from playground.scene.view import View
from playground.text.language import _, current_locale, ngettext
from playground.text.numbers import number
from playground.ui.blocks import Block, ClickTarget, Group, Picture, plain
from playground.ui.context import AsyncResult, ViewContext
from playground.views.compare.figures import small_canvas

Changes: TypeAlias = dict[str, Any]  # to the settings

MAX_FOLLOWED = 200  # with more points, the panels catch up after a gesture


class Thumbnail(NamedTuple):
    outcome: Outcome
    figure: Figure
    unseen: str  # its error, or "" where points must first be held out


def panels(
    variants: Sequence[Changes], outcome: Outcome, view: View, context: ViewContext
) -> tuple[AsyncResult[Any], list[Block]]:
    """One block for each variant, and the work that they come from."""
    problem, new = outcome.problem, new_points.new_points(outcome.problem, view)
    problems = [replace(problem, settings=replace(problem.settings, **v)) for v in variants]
    solvers = context.kept("solvers", lambda: defaultdict[int, Solver](Solver))

    is_live = len(outcome.labels) <= MAX_FOLLOWED
    is_moving = is_live and context.held("panels at rest", problems) != problems

    def small(solved: Outcome) -> Thumbnail:
        figure = small_canvas(solved, view.window, is_sketch=is_moving)
        return Thumbnail(solved, figure, _error(solved, new) if new else "")

    work = context.later(
        "panels",
        (problems, view.window, new, is_moving, current_locale()),
        lambda: [small(solvers[k](problem)) for k, problem in enumerate(problems)],
        live=is_live,
    )
    smalls = work.value if work.value and len(work.value) == len(variants) else []
    errors = [small.unseen for small in smalls]
    if new is None and work.is_current:
        held_out = context.stepwise("panels held out", problems, lambda: _held_out(smalls))
        errors = held_out.value if held_out.value and held_out.is_current else errors
    return work, [
        _panel(k, small, error or "…", variants[k], small.outcome.settings == outcome.settings)
        for k, (small, error) in enumerate(zip(smalls, errors, strict=True))
    ]


def _held_out(smalls: list[Thumbnail]) -> Iterator[list[str]]:
    errors = [""] * len(smalls)
    for k, small in enumerate(smalls):
        errors[k] = _error(small.outcome, None)
        yield errors.copy()


def _error(outcome: Outcome, new: NewPoints | None) -> str:
    return new_points.percent(new_points.error(outcome, new))


def _panel(index: int, small: Thumbnail, error: str, changes: Changes, is_current: bool) -> Group:
    outcome, solution, settings = small.outcome, small.outcome.solution, small.outcome.settings
    if solution and solution.certified:
        width = _("width {width}", width=number(solution.margin_width))
        facts = [
            width if outcome.has_boundary else _("no street"),
            ngettext("{count} SV", "{count} SVs", int((solution.multipliers > 0).sum())),
            _("errors {share}", share=new_points.percent(new_points.training_error(solution))),
            _("unseen {share}", share=error),
        ]
        captions = [
            Group("row numbers", [plain(facts[0]), plain(facts[1])]),
            Group("row numbers errors", [plain(facts[2]), plain(facts[3], "strong")]),
        ]
    else:
        facts = [_why_not(outcome)]
        captions = [Group("why", [plain(facts[0])])]
    summary = "; ".join(
        [descriptions.kernel_equation(settings), descriptions.margin_name(settings), *facts]
    )
    targets, style = (
        (ClickTarget(0, None, Configure(changes)),),
        "small current" if is_current else "small",
    )
    return Group(
        "tile", [Picture(f"panel-{index}", small.figure, summary, targets, style), *captions]
    )


def _why_not(outcome: Outcome) -> str:
    if outcome.state is State.NOT_SEPARABLE:
        return _("No hard margin: the classes overlap in this feature space.")
    if outcome.state is State.LIMIT:
        return _("No solution: precision or time ran out.")
    return outcome.reason or _("Uncertified: precision ran out.")
