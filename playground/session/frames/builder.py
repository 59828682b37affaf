"""Builds a session's frames: scene → outcome → canvas and view, and the controls around them."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from playground.errors import InputError
from playground.scene.edits import Change
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, Solver, State, posed
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.session import hooks
from playground.session.frames import overlays
from playground.session.frames.client_settings import client_strings, pointer_settings
from playground.session.frames.frame import Frame, Pane
from playground.session.frames.jobs import Jobs
from playground.session.frames.view_throttle import ViewThrottle
from playground.session.restore import saved
from playground.session.state import Session
from playground.text.language import _, current_locale
from playground.ui.blocks import Block, plain, without_controls_for
from playground.views import tabs
from playground.views.canvas.canvas_frame import CanvasFrame, canvas_frame
from playground.views.controls import controls, unusual

NO_PANE = Pane("", "", [], [])


class Pictures(NamedTuple):
    """The canvas and the open view, as one frame shows them."""

    scene: Scene
    scene_id: int
    canvas: CanvasFrame
    pane: Pane
    is_stale: bool = False  # both belong to an earlier problem
    is_partial: bool = False  # the pane does


class FrameBuilder:
    """`wake` is called from another thread when background work has something new to show."""

    def __init__(self, session: Session, wake: Callable[[], None]) -> None:
        self._session, self._jobs, self._solver = session, Jobs(wake), Solver()
        self._last: Pictures | None = None
        self._throttle = ViewThrottle()
        self.committed: Outcome | None = None  # of the newest problem that was not a preview

    def frame(self, preview: Change | None = None, pointed: int | None = None) -> Frame:
        """The next frame. `pointed` is the index of the point whose tip is wanted."""
        session = self._session
        if preview is None:
            self._throttle.finish()
        self._jobs.begin(in_gesture=preview is not None)
        scene = self._scene_to_show(preview)
        outcome = self._outcome(scene)
        pictures = self._last = self._pictures(scene, outcome, in_gesture=preview is not None)
        if not (pictures.is_stale or pictures.is_partial):
            self._jobs.sweep()
        if preview is None and outcome.state is not State.SOLVING:
            self.committed = outcome
        offered, shown = hooks.offered(session), outcome.seen_in(scene.view)
        toolbars, canvas, pane = session.handlers(hooks.TOOLBAR), pictures.canvas, pictures.pane
        return Frame(
            saved=saved(session),
            layout=session.layout,
            has_pages=offered.has_pages,
            solution=scene.problem.digest(),
            solved=len(shown.labels) if shown.solution else 0,
            is_stale=pictures.is_stale,
            is_busy=self._jobs.is_busy,
            is_partial=pictures.is_partial,
            canvas=replace(canvas, status=_offered_status(canvas.status, offered)),
            pane=replace(
                pane,
                switch=without_controls_for(offered.fixed, pane.switch),
                blocks=without_controls_for(offered.fixed, pane.blocks),
            ),
            pointer=pointer_settings(hooks.tool_in_use(session), outcome, scene.view, pointed),
            strings=client_strings(),
            header=hooks.blocks_for(session, hooks.HEADER) if session.layout == "full" else [],
            toolbar=[block for toolbar in toolbars for block in toolbar(session, shown)],
            controls=self._controls(outcome, offered),
            tabs=self._above_view(scene.view, offered),
            card=hooks.blocks_for(session, hooks.CARD),
            notices=overlays.notices(session),
            dialog=overlays.dialog(session),
            download=session.download,
        )

    def rest(self) -> None:
        """Cancel all work, and free what it kept."""
        self._throttle.finish()
        self._jobs.begin(in_gesture=False)
        self._jobs.sweep()
        self._last, self._solver, self.committed = None, Solver(), None

    def _scene_to_show(self, preview: Change | None) -> Scene:
        """The session's scene, after any task that has just finished, and with the preview."""
        session, scene_id = self._session, self._session.scene_id
        self._advance_task()
        scene = session.scene
        if preview and session.scene_id == scene_id:
            with suppress(InputError):  # on release it is refused again, with the reason
                scene = preview(scene)
        if session.views and scene.view.tab not in session.views:
            return scene.viewed(tab=session.views[0])
        return scene

    def _advance_task(self) -> None:
        session = self._session
        if (task := session.task) is None:
            return
        with session.reporting():
            session.task = None
            work = self._jobs.stepwise("task", task, task.run, live=True)
            if work.is_done and work.value:
                with session.undo_step():
                    task.finish(*work.value)
            else:
                session.task = task

    def _outcome(self, scene: Scene) -> Outcome:
        problem = scene.problem
        solve = partial(self._solver, problem, is_step=self._jobs.in_gesture)
        work = self._jobs.later("solve", (problem, current_locale()), solve, live=True)
        return work.value if work.value and work.is_current else posed(problem)

    def _pictures(self, scene: Scene, outcome: Outcome, in_gesture: bool) -> Pictures:
        last, view, scene_id = self._last, scene.view, self._session.scene_id
        if last and last.scene_id == scene_id and outcome.state is State.SOLVING:
            # While a slow solve runs, the last pictures stay, faded, if they show the same things.
            was = replace(last.scene.view, selection=view.selection)
            if was == view:
                return last._replace(scene=scene, is_stale=True, is_partial=False)
        canvas, make_pane = self._canvas(outcome, view), partial(self._pane, outcome, view)
        if last and in_gesture and scene.problem != last.scene.problem:
            pane, is_current = self._throttle.in_motion(make_pane)
            return Pictures(scene, scene_id, canvas, pane or last.pane, is_partial=not is_current)
        return Pictures(scene, scene_id, canvas, self._throttle.at_once(make_pane))

    def _canvas(self, outcome: Outcome, view: View) -> CanvasFrame:
        tools = hooks.offered(self._session).tools
        names_classes = tools is not None and not {"positive", "negative"} <= {*tools}
        with self._session.reporting():
            return canvas_frame(outcome, view, self._jobs, names_classes)
        return canvas_frame(posed(outcome.problem), View(window=view.window))  # the points alone

    def _pane(self, outcome: Outcome, view: View) -> Pane:
        if not self._shows_view():
            return NO_PANE
        name = tabs.open_tab(view)
        try:
            blocks = tabs.show(outcome, view, self._jobs)
        except Exception:  # the rest of the page must go on working
            logging.getLogger(__name__).exception("The view %s failed", name)
            sorry = _(
                "Something went wrong in this view. Your points are safe: undo, or open another."
            )
            blocks = [plain(sorry, "warning")]
        solution = "" if outcome.state is State.SOLVING else outcome.problem.digest()
        return Pane(name, solution, tabs.panel_switch(outcome, view), blocks)

    def _above_view(self, view: View, offered: hooks.Offered) -> list[Block]:
        """The row of tabs, if there is a choice, and what the features put beside it."""
        if not self._shows_view():
            return []
        names = self._session.views if offered.tabs is None else offered.tabs
        strip: list[Block] = [tabs.tab_strip(view, names)] if not names or len(names) > 1 else []
        return strip + hooks.blocks_for(self._session, hooks.BESIDE_TABS)

    def _shows_view(self) -> bool:
        return self._session.has_views and hooks.offered(self._session).tabs != ()

    def _controls(self, outcome: Outcome, offered: hooks.Offered) -> list[Block]:
        session = self._session
        # The committed settings decide what shows, so that no slider vanishes while it is held.
        # One that the user has set stays even at its default, where they may have let it go.
        parameters = {parameter.field for parameter in outcome.settings.spec.parameters}
        in_sight = unusual(session.scene.problem.settings) | (parameters & {*session.chosen})
        return controls(outcome.settings, in_sight, offered.controls, session.preferences.menu)


def _offered_status(status: list[Block], offered: hooks.Offered) -> list[Block]:
    """Where the controls are narrowed, the status offers no change of the settings either."""
    fields = () if offered.controls is None else Settings.__struct_fields__
    return without_controls_for((*offered.fixed, *fields), status)
