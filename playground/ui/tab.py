"""What a tab is, and what the tabs have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

from playground.maths.solution import Solution
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome, State
from playground.scene.view import View
from playground.text.language import _, whole
from playground.ui.blocks import Block, Button, Group, Progress, plain
from playground.ui.context import AsyncResult, ViewContext

Show: TypeAlias = Callable[[Outcome, View, ViewContext], list[Block]]


class Panel(NamedTuple):
    title: str
    show: Show
    former_names: tuple[str, ...] = ()  # of panels folded into it, which saved scenes may name
    # How many sections it has, if Page Down can reveal them one at a time.
    sections: Callable[[Outcome, View], int] | None = None


@dataclass(frozen=True)
class Tab:
    title: str
    panels: dict[str, Panel]  # by their saved names
    default: Callable[[Outcome, View], str] | None = None  # otherwise the first
    is_compact: bool = False  # its panels are chosen from a list, not from a row of buttons

    def panel_named(self, name: str) -> str | None:
        """The panel that has this name, or once had it."""
        return next(
            (key for key, panel in self.panels.items() if name in (key, *panel.former_names)), None
        )

    def open_panel(self, outcome: Outcome, view: View) -> str:
        if (named := self.panel_named(view.panel)) is not None:
            return named
        return self.default(outcome, view) if self.default else next(iter(self.panels))


def with_solution(show: Callable[[Outcome, Solution, View, ViewContext], list[Block]]) -> Show:
    """For a panel that needs a solution. Says so if there is none, or if it cannot be trusted."""

    @wraps(show)
    def checked(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
        if outcome.solution is None:
            return no_solution(outcome)
        blocks = show(outcome, outcome.solution, view, context)
        return [*uncertified_warning(outcome), *blocks]

    return checked


def uncertified_warning(outcome: Outcome) -> list[Block]:
    """Nothing, unless the solution has no certificate."""
    if outcome.solution is None or outcome.solution.certified:
        return []
    return [plain(_("This solution is uncertified: what follows may be wrong."), "warning")]


def no_solution(outcome: Outcome) -> list[Block]:
    if outcome.state is State.HIDDEN:
        return [
            plain(_("This would give the solution away, so it is hidden too."), "muted"),
            Group("row", [Button(_("Show the solution"), SetView({"hidden": False}))]),
        ]
    if outcome.state is State.SOLVING:
        return [Progress(_("Solving…"))]
    return [plain(_("There is no SVM to show yet. The line under the canvas says why."), "muted")]


def catching_up(work: AsyncResult[Any], blocks: list[Block]) -> list[Block]:
    """Blocks made from slow work. They are faded while that work is out of date."""
    if work.is_current:
        return [Group("column", blocks)]
    note = _("Working…") if work.value is None else _("Out of date: catching up…")
    return [Group("column", blocks, is_outdated=True), Progress(note)]


def of_subset(most: int, total: int) -> str:
    if total <= most:
        return ""
    counts = {"most": whole(most), "total": whole(total)}
    return " " + _("Showing {most} of the {total} points, evenly spaced.", **counts)
