"""Records one scene of an offline page, at each value of C and in each view.

Frames and views are stored as lines of the archive, and `Contents` says which line shows what.
`frontend/hosts/playback_carrier.js` reads them.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from playground.deadline import checkpoint
from playground.features.export.strip_controls import strip_controls
from playground.features.export.sweep import (
    MAX_STEPS,
    STEPS_PER_DECADE,
    can_sweep,
    nearest_step,
    sweep,
)
from playground.features.export.time_budget import BudgetUsed, TimeLimitedContext
from playground.features.offline import page_parts
from playground.features.offline.archive import Archive
from playground.features.offline.recorded_slider import RecordedSlider, recordable_sliders
from playground.limits import MAX_POINTS
from playground.scene.attempt_values import task_of
from playground.scene.edits import Configure, SetView
from playground.scene.outcome import Outcome
from playground.scene.record import Command, changed
from playground.scene.view import PRACTICE
from playground.session.frames.frame import Pane
from playground.ui.blocks import Block, Group, Text
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import canvas_frame, describe

MAX_POINTS_WITH_TIPS = 100
PRACTICE_PANEL = PRACTICE["panel"]  # it needs Python to judge an attempt, so it is not recorded

Line: TypeAlias = int  # the number of a line of the archive


class Place(NamedTuple):
    """The names of a view."""

    tab: str
    panel: str


class CStep(Struct, frozen=True):
    """One position of the C slider."""

    power: float  # of ten
    frame: Line
    tips: Line
    controls: list[Block]


class RecordedView(Struct, frozen=True):
    place: Place
    tabs: list[Block]
    switch: list[Block]  # between the panels of its tab
    panes: list[Line]  # one for each step of C


class Contents(Struct, frozen=True):
    """What was recorded of one scene."""

    own_step: int  # the index in `steps` of the scene's own C
    steps: list[CStep]
    views: list[RecordedView]  # the open one first, and each tab's default before its other panels
    slider: RecordedSlider | None  # of the open view
    slider_panes: list[Line]  # one for each of the slider's values


class RecordedCanvas(NamedTuple):
    """The canvas at one value of C."""

    outcome: Outcome
    frame: Line
    tips: Line


class RecordedScene:
    """Starts with the scene as it is. Each `add_` method then records more, in the archive."""

    def __init__(
        self,
        page: page_parts.PageToRecord,
        archive: Archive,
        context: TimeLimitedContext,
        previous: "RecordedScene | None",
    ) -> None:
        """The first frame is stored as a patch of the `previous` scene's."""
        own = page.outcome
        self._own, self._view, self._archive, self._context = own, page.view, archive, context
        self._asks_for_attempt = page.view.is_practice
        # An attempt at the dual keeps its panel, whose figure is of use without the controls.
        if self._asks_for_attempt and task_of(own, page.view) != "dual":
            self._view = replace(page.view, panel="Problem")
        self.offers_C = page.offers_C and can_sweep(own) and not page.view.hidden
        self._empty_frame = page_parts.empty_frame(page)
        self._own_step = nearest_step(own.settings.C)
        self._first: RecordedCanvas = self._canvas(own, previous._first.frame if previous else None)
        self._canvases = {self._own_step: self._first}
        self.opening_place = self._default_place(views.open_tab(self._view))
        opening = archive.add(self._pane(own, self.opening_place))
        self._panes = {self.opening_place: {self._own_step: opening}}
        self._slider: RecordedSlider | None = None
        self._slider_panes: list[Line] = []

    def add_slider(self, budget_used: BudgetUsed) -> None:
        """Record the open view at each value of its own slider.

        This is done only where C is fixed, since every pair of their values would be too many.
        """
        blocks = views.show(self._own, self._view, self._context)
        slider = next(recordable_sliders(blocks, self._view), None)
        if slider is None or len(self._canvases) > 1:
            return
        opening, lines = self._panes[self.opening_place], list[Line]()
        for value in [getattr(self._view, slider.field), *slider.values]:
            if budget_used() >= 1:
                return
            pane = self._pane(self._own, self.opening_place, {slider.field: value})
            lines.append(self._archive.add(pane, base=opening[self._own_step]))
        # The opening pane is replaced too, since it was recorded without its slider.
        self._slider, opening[self._own_step], self._slider_panes = slider, lines[0], lines[1:]

    def add_sweep(self, budget_used: BudgetUsed, until: float) -> None:
        """Record the canvas at the other values of C."""

        def canvas(outcome: Outcome) -> RecordedCanvas:
            return self._first if outcome is self._own else self._canvas(outcome, self._first.frame)

        self._canvases = sweep(self._own, canvas, budget_used, until)

    def add_view(self, place: Place) -> None:
        """Record a view at the scene's own C, unless it is too slow or has nothing to show."""
        if place in self._panes or place.panel == PRACTICE_PANEL:
            return
        overruns, pane = self._context.overruns, self._pane(self._own, place)
        if self._context.overruns == overruns and not _are_only_words(pane.blocks):
            self._panes[place] = {self._own_step: self._archive.add(pane)}

    def add_view_at_other_C(self, place: Place, budget_used: BudgetUsed) -> None:
        """Record a view at the other values of C, the nearest first."""
        if (lines := self._panes.get(place)) is None:
            return
        for step in sorted(self._canvases.keys() - lines, key=lambda k: abs(k - self._own_step)):
            if budget_used() >= 1:
                return
            overruns = self._context.overruns
            pane = self._pane(self._canvases[step].outcome, place)
            if self._context.overruns > overruns:
                return
            lines[step] = self._archive.add(pane, base=lines[self._own_step])

    def contents(self) -> Contents:
        steps = list(self._canvases)
        is_incomplete = self.offers_C and len(steps) < MAX_STEPS
        notes = [page_parts.attempt_on_paper()] if self._asks_for_attempt else []
        recorded_steps = [
            CStep(
                step / STEPS_PER_DECADE,
                frame,
                tips,
                page_parts.controls(outcome.settings, steps, is_incomplete) + notes,
            )
            for step, (outcome, frame, tips) in self._canvases.items()
        ]
        places = sorted(
            self._panes,
            key=lambda place: (
                place != self.opening_place,
                place != self._default_place(place.tab),
            ),
        )
        missing = self._archive.add(page_parts.missing_pane(self._own.settings))
        recorded_views = [
            RecordedView(
                place,
                *page_parts.view_choices(places, place, self._own, self._view),
                panes=[self._panes[place].get(step, missing) for step in steps],
            )
            for place in places
        ]
        own_step = steps.index(self._own_step)
        return Contents(own_step, recorded_steps, recorded_views, self._slider, self._slider_panes)

    def _default_place(self, tab: str) -> Place:
        return Place(tab, views.TABS[tab].open_panel(self._own, self._view))

    def _canvas(self, outcome: Outcome, base: Line | None) -> RecordedCanvas:
        checkpoint()
        view, n, drawn = (
            self._view,
            len(outcome.labels),
            canvas_frame(outcome, self._view, self._context, names_classes=True),
        )
        status = strip_controls(drawn.status, self._works_offline)
        frame = replace(
            self._empty_frame,
            canvas=replace(drawn, handles=[], status=status),
            solution=outcome.problem.digest(),
            solved=n if outcome.solution and not view.hidden else 0,
        )
        tips = [describe(outcome, view, i) for i in range(n if n <= MAX_POINTS_WITH_TIPS else 0)]
        return RecordedCanvas(outcome, self._archive.add(frame, base), self._archive.add(tips))

    def _pane(self, outcome: Outcome, place: Place, slider: Mapping[str, float] = {}) -> Pane:
        """`slider` gives the field and the value of the view's own slider, if it is recorded."""

        def works(command: Command) -> bool:
            moves_slider = isinstance(command, SetView) and command.changes.keys() == slider.keys()
            return moves_slider or self._works_offline(command)

        checkpoint()
        view = replace(self._view, **place._asdict(), **slider)
        if place != self.opening_place:  # the perceptron cannot be stepped here, so show its end
            view = replace(view, perceptron_step=MAX_POINTS)
        blocks = strip_controls(views.show(outcome, view, self._context), works)
        return Pane(place.tab, outcome.problem.digest(), [], blocks)

    def _works_offline(self, command: Command) -> bool:
        """Whether the command only opens a recorded view, turns the camera or sets C."""
        settings = self._own.settings
        match command:
            case SetView(changes=changes):
                is_navigation = changes.keys() <= {"tab", "panel", "camera"}
                return is_navigation and PRACTICE_PANEL not in changes.values()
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
