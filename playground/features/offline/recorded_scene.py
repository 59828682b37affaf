"""One scene of an exported page, at each value of C and in each view. `offline.js` reads it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from playground.deadline import checkpoint
from playground.features.export.strip_controls import still
from playground.features.export.sweep import NOTCHES, can_sweep, notch_of, sweep
from playground.features.export.time_budget import TimeLimitedContext
from playground.features.offline import menus
from playground.features.offline.archive import Archive
from playground.features.offline.recorded_slider import RecordedSlider, dials
from playground.limits import MAX_POINTS
from playground.scene.attempt_values import task_of
from playground.scene.edits import Configure, SetView
from playground.scene.outcome import Outcome
from playground.scene.record import Command, changed
from playground.scene.view import PRACTICE
from playground.session.frame import Pane
from playground.ui.blocks import Block, Group, Text
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import board, describe

MAX_TIPS = 100  # points
ATTEMPT = PRACTICE["panel"]  # this view is nothing without Python


class Place(NamedTuple):
    tab: str
    panel: str


class CStep(Struct, frozen=True):
    """A position of the slider. A whole number here is a line of the archive."""

    power: float
    frame: int
    tips: int
    controls: list[Block]


class RecordedView(Struct, frozen=True):
    place: Place
    tabs: list[Block]
    switch: list[Block]
    panes: list[int]  # one for each notch


class Contents(Struct, frozen=True):
    opening: int  # among the notches
    notches: list[CStep]
    shelves: list[RecordedView]  # the open one, and then each tab's default before its other panels
    dial: RecordedSlider | None  # of the open one
    dialled: list[int]  # a pane for each of its values


class Stop(NamedTuple):
    outcome: Outcome
    frame: int
    tips: int


class RecordedScene:
    def __init__(
        self,
        page: menus.PageToRecord,
        archive: Archive,
        context: TimeLimitedContext,
        like: "RecordedScene | None",
    ) -> None:
        self._own, self._view, self._archive, self._context = (
            (own := page.outcome),
            page.view,
            archive,
            context,
        )
        self._has_attempt = self._view.is_practice
        if self._has_attempt and task_of(own, self._view) != "dual":  # which is worth seeing still
            self._view = replace(self._view, panel="Problem")
        self.offers_C = page.offers_C and can_sweep(own) and not self._view.hidden
        self._frame, self._notch = menus.frame(page), notch_of(own.settings.C)
        self._first: Stop = self._stop(own, like._first.frame if like else None)
        self._stops = {self._notch: self._first}
        self.opening_place = self._default(views.open_tab(self._view))
        opening = self._pane(own, self.opening_place)
        self._panes = {self.opening_place: {self._notch: archive.add(opening)}}
        self._dial: RecordedSlider | None = None
        self._dialled: list[int] = []

    def add_dial(self, used: Callable[[], float]) -> None:
        """Only where C stays as it is: every pair of their values would be too many."""
        dial = next(dials(views.show(self._own, self._view, self._context), self._view), None)
        if dial is None or len(self._stops) > 1:
            return
        place, lines = self.opening_place, list[int]()
        opening = self._panes[place]
        for value in [getattr(self._view, dial.field), *dial.values]:
            if used() >= 1:
                return
            pane = self._pane(self._own, place, {dial.field: value})
            lines.append(self._archive.add(pane, like=opening[self._notch]))
        self._dial, (opening[self._notch], *self._dialled) = dial, lines

    def add_sweep(self, used: Callable[[], float], until: float) -> None:
        def stop(outcome: Outcome) -> Stop:
            return self._first if outcome is self._own else self._stop(outcome, self._first.frame)

        self._stops = sweep(self._own, stop, used, until)

    def add_view(self, names: tuple[str, str]) -> None:
        if (place := Place(*names)) in self._panes or place.panel == ATTEMPT:
            return
        overruns, pane = self._context.overruns, self._pane(self._own, place)
        if self._context.overruns == overruns and not _are_only_words(pane.blocks):
            self._panes[place] = {self._notch: self._archive.add(pane)}

    def follow_C(self, names: tuple[str, str], used: Callable[[], float]) -> None:
        """Record a view at the other values of C, the nearest first."""
        if (lines := self._panes.get(place := Place(*names))) is None:
            return
        for notch in sorted(self._stops.keys() - lines, key=lambda k: abs(k - self._notch)):
            if used() >= 1:
                return
            overruns, pane = self._context.overruns, self._pane(self._stops[notch].outcome, place)
            if self._context.overruns > overruns:
                return
            lines[notch] = self._archive.add(pane, like=lines[self._notch])

    def contents(self) -> Contents:
        stops, is_cut = self._stops, self.offers_C and menus.is_cut(list(self._stops))
        notes = [menus.no_attempt()] if self._has_attempt else []
        notches = [
            CStep(
                k / NOTCHES,
                frame,
                tips,
                menus.controls(outcome.settings, list(stops), is_cut) + notes,
            )
            for k, (outcome, frame, tips) in stops.items()
        ]
        places = sorted(
            self._panes, key=lambda at: (at != self.opening_place, at != self._default(at.tab))
        )
        missing = self._archive.add(menus.missing_pane(self._own.settings))
        shelves = [
            RecordedView(
                place,
                *menus.ways_among(places, place, self._own, self._view),
                panes=[self._panes[place].get(notch, missing) for notch in stops],
            )
            for place in places
        ]
        return Contents(list(stops).index(self._notch), notches, shelves, self._dial, self._dialled)

    def _default(self, tab: str) -> Place:
        return Place(tab, views.TABS[tab].open_panel(self._own, self._view))

    def _stop(self, outcome: Outcome, like: int | None) -> Stop:
        checkpoint()
        view, n, drawn = self._view, len(outcome.labels), board(outcome, self._view, self._context)
        frame = replace(
            self._frame,
            board=replace(drawn, handles=[], status=still(drawn.status, self._works)),
            solution=outcome.problem.digest(),
            solved=n if outcome.solution and not view.hidden else 0,
        )
        tips = [describe(outcome, view, i) for i in range(n if n <= MAX_TIPS else 0)]
        return Stop(outcome, self._archive.add(frame, like), self._archive.add(tips))

    def _pane(self, outcome: Outcome, place: Place, dialled: Mapping[str, float] = {}) -> Pane:
        def works(command: Command) -> bool:
            is_dial = isinstance(command, SetView) and command.changes.keys() == dialled.keys()
            return is_dial or self._works(command)

        checkpoint()
        view = replace(self._view, **place._asdict(), **dialled)
        if place != self.opening_place:  # it cannot be stepped, so it shows where it ends
            view = replace(view, perceptron_step=MAX_POINTS)
        blocks = still(views.show(outcome, view, self._context), works)
        return Pane(place.tab, outcome.problem.digest(), [], blocks)

    def _works(self, command: Command) -> bool:
        settings = self._own.settings
        match command:
            case SetView(changes=changes):
                return (
                    changes.keys() <= {"tab", "panel", "camera"} and ATTEMPT not in changes.values()
                )
            case Configure(changes=changes) if self.offers_C and "C" in changes:
                return changed(settings, changes | {"C": settings.C}) == settings
        return False


def _are_only_words(blocks: list[Block]) -> bool:
    """Such a view only says what to do in the app, or why it has nothing to show."""
    return all(
        _are_only_words(block.blocks)
        if isinstance(block, Group)
        else isinstance(block, Text) and "<math" not in block.html
        for block in blocks
    )
