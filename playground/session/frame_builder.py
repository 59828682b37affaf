"""Makes a session's frames: scene → outcome → board and view."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lessons import menu as lessons
from playground.figures import axes
from playground.limits import MAX_FILE_BYTES
from playground.scene.edits import Change
from playground.scene.model import Scene, View
from playground.scene.outcome import Outcome, Solver, State, posed
from playground.session import menus
from playground.session.frame import ClientStrings, Frame, Pane, PointerSettings
from playground.session.jobs import Jobs
from playground.session.restore import saved
from playground.session.state import Session
from playground.session.view_throttle import ViewThrottle
from playground.text.language import _, current_locale
from playground.ui.blocks import plain
from playground.views import controls as settings
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import CanvasFrame, board, describe


class FrameBuilder:
    def __init__(self, session: Session, wake: Callable[[], None]) -> None:
        self._session, self._jobs, self._solver = session, Jobs(wake), Solver()
        self._last: Frame | None = None
        self._scene = session.scene  # of the last frame, with its preview
        self._follower = ViewThrottle()

    def frame(self, preview: Change | None = None, pointed: int | None = None) -> Frame:
        session, jobs = self._session, self._jobs
        if preview is None:
            self._follower.finish()
        jobs.begin(in_gesture=preview is not None)
        scene_id = session.scene_id
        self._advance_task()
        scene, preview = session.scene, preview if session.scene_id == scene_id else None
        with suppress(InputError):  # on release it is refused again, with the reason
            scene = preview(scene) if preview else scene
        outcome, view = self._outcome(scene), scene.view
        key, last = str(hash(scene.problem)), self._last
        is_stale = outcome.state is State.SOLVING and self._still_serves(view)
        drawn = last.board if last and is_stale else self._board(outcome, view)

        is_moving = preview is not None and scene.problem != self._scene.problem
        make, is_partial = partial(self._pane, outcome, view, key), False
        if last and is_stale:
            pane = last.pane
        elif last and is_moving:
            newer, is_current = self._follower.in_motion(make)
            pane, is_partial = newer or last.pane, not is_current
        else:
            pane = self._follower.at_once(make)
        if not (is_stale or is_partial):
            jobs.sweep()

        only = session.tour.step.controls if session.tour else None
        at_rest, menu = session.scene.problem.settings, session.preferences.menu
        self._scene = scene
        self._last = Frame(
            saved=saved(session),
            solution=key,
            solved=len(outcome.labels) if outcome.solution and not view.hidden else 0,
            is_stale=is_stale,
            is_busy=jobs.is_busy,
            is_partial=is_partial,
            board=drawn,
            pane=pane,
            hand=self._hand(outcome, view, pointed),
            words=_words(),
            header=menus.header(session),
            toolbar=menus.toolbar(session, outcome.seen_in(view)),
            controls=settings.controls(outcome.settings, at_rest, only, menu),
            tabs=[views.tab_strip(view)],
            card=lessons.card(session),
            notices=menus.notices(session),
            dialog=menus.dialog(session),
            download=session.download,
        )
        return self._last

    def rest(self) -> None:
        """Cancel all work, and free what it kept."""
        self._follower.finish()
        self._jobs.begin(in_gesture=False)
        self._jobs.sweep()
        self._last, self._solver = None, Solver()

    def _outcome(self, scene: Scene) -> Outcome:
        problem = scene.problem
        work = self._jobs.later(
            "solve", (problem, current_locale()), lambda: self._solver(problem), live=True
        )
        return work.value if work.value and work.is_current else posed(problem)

    def _still_serves(self, view: View) -> bool:
        """While a slow solve runs, the last picture stays, faded, if it is of the same scene."""
        was, last = self._scene.view, self._last
        same_view = replace(view, selection=None) == replace(was, selection=None)
        return last is not None and last.saved.scene_id == self._session.scene_id and same_view

    def _advance_task(self) -> None:
        if (task := self._session.task) is None:
            return
        with self._session.reporting():
            self._session.task = None
            work = self._jobs.later("task", task, task.compute, live=True)
            if work.is_done:
                task.finish(work.value)
            else:
                self._session.task = task

    def _board(self, outcome: Outcome, view: View) -> CanvasFrame:
        with self._session.reporting():
            return board(outcome, view, self._jobs)
        return board(posed(outcome.problem), View(window=view.window))  # the points alone

    def _pane(self, outcome: Outcome, view: View, key: str) -> Pane:
        name = views.open_tab(view)
        try:
            blocks = views.show(outcome, view, self._jobs)
        except Exception:  # the rest of the page must go on working
            logging.getLogger(__name__).exception("The view %s failed", name)
            sorry = _(
                "Something went wrong in this view. Your points are safe: undo, or open another."
            )
            blocks = [plain(sorry, "warning")]
        solution = "" if outcome.state is State.SOLVING else key
        return Pane(name, solution, views.panel_switch(outcome, view), blocks)

    def _hand(self, outcome: Outcome, view: View, pointed: int | None) -> PointerSettings:
        across, up = view.window.half_width, view.window.half_height
        share = 2 if view.snap else 10
        low, high = settings.POWERS["C"]
        is_point = pointed is not None and pointed < len(outcome.labels)
        return PointerSettings(
            tool=menus.tool_in_hand(self._session),
            rounding=(axes.rounding_step(across, view.snap), axes.rounding_step(up, view.snap)),
            key_step=(axes.grid_step(across) / share, axes.grid_step(up) / share),
            penalties=(10.0**low, 10.0**high) if outcome.settings.rule.has_slack else None,
            tip=describe(outcome, view, pointed or 0) if is_point else "",
        )


def _words() -> ClientStrings:
    return ClientStrings(
        canvas=_("The points and the boundary. Options lists the keys."),
        legend=_("Legend"),
        hint=_("Click to add a point. Drag one."),
        solving=_("Solving… what is faded is out of date."),
        unreachable=_(
            "The server cannot be reached. Your edits are kept, and will be sent when it is back."
        ),
        too_large=_(
            "That file is over the limit of {size} MB. Save only the rows and columns that you "
            "need.",
            size=MAX_FILE_BYTES >> 20,
        ),
    )
