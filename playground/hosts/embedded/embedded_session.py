"""A session that the caller's code and the user's hand both change."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event, RLock
from typing import Any, NamedTuple, Self

from numpy.typing import ArrayLike

from playground.features.installed import EMBEDDED
from playground.hosts.embedded.arguments import Data, checked_views, kernel_settings, under_penalty
from playground.hosts.embedded.channel import Channel, Request
from playground.hosts.embedded.result import Result, result_of
from playground.maths.kernels import KernelFunction
from playground.scene.model import Scene
from playground.scene.outcome import Outcome
from playground.scene.record import changed
from playground.session.protocol import Connection
from playground.session.state import Session
from playground.solver.inputs import checked_penalty


class Arguments(NamedTuple):
    """The checked arguments of `widget` or `show`."""

    data: Data
    kernel: dict[str, Any]
    C: float
    views: tuple[str, ...] | None

    @classmethod
    def of(
        cls,
        points: ArrayLike | None,
        labels: ArrayLike | None,
        kernel: KernelFunction | str,
        C: float,
        views: Sequence[str] | str | None,
    ) -> Self:
        data, C = Data.of(points, labels), checked_penalty(C, "hinge")
        return cls(data, kernel_settings(kernel, data), C, checked_views(views))

    def applied(self, scene: Scene, earlier: "Arguments | None" = None) -> Scene:
        """The scene under the kernel and the C, each only if it differs from the earlier one."""
        settings = scene.problem.settings
        if earlier is None or self.kernel != earlier.kernel:
            settings = changed(settings, self.kernel)
        if earlier is None or self.C != earlier.C:
            settings = under_penalty(settings, self.C)
        return scene.under(settings)


class EmbeddedSession:
    """`response` is what the displays should be sent next. Any thread may call the methods."""

    def __init__(self, arguments: Arguments, language: str = "en") -> None:
        self.lock, self.arguments, self.response = RLock(), arguments, ""
        self.session = Session(EMBEDDED, arguments.data.put_in(arguments.applied(Scene())))
        self.session.prefer(language=language)
        self._offer(arguments.views)
        self._outcome: Outcome | None = None
        self._result: tuple[object, Result] | None = None  # with what it was made from
        self._has_news = Event()
        self._connection = Connection(self.session, self._keep)
        self._connection.listeners.add(self._has_news.set)
        self._channel = Channel(self._connection)
        self.answer()

    def answer(self, request: Request | None = None) -> None:
        with self.lock:
            self.response = self._channel.answer(request)

    def update(self, arguments: Arguments, is_new_data: bool = False) -> None:
        """Apply the arguments that have changed, as one undo step. The user's other edits stay.

        With `is_new_data`, the points are applied even if they are those that were given last.
        """
        with self.lock:
            earlier = self.arguments
            if arguments == earlier and not is_new_data:
                return
            has_points = is_new_data or arguments.data != earlier.data

            def apply(session: Session) -> None:
                session.scene = arguments.applied(session.scene, earlier)
                if has_points:
                    session.replace_scene(arguments.data.put_in(session.scene))

            self._connection.change(apply)
            self._offer(arguments.views)
            self.arguments = arguments
            self.answer()

    def result(self) -> Result | None:
        """None while the scene is being solved. It is the same object until the scene changes."""
        with self.lock:
            outcome, view = self._outcome, self.session.scene.view
            if outcome is None or outcome.problem != self.session.scene.problem:
                return None
            data = self.arguments.data
            source = (outcome.problem, view.class_names, data.classes, data.columns_in(view))
            if self._result is None or self._result[0] != source:
                self._result = source, result_of(outcome, view, data)
            return self._result[1]

    def wait_for_result(self) -> Result:
        with self.lock:
            while (result := self.result()) is None:
                self._has_news.clear()
                self.answer()
                if self.result() is None:
                    self._has_news.wait()
            return result

    def rest(self) -> None:
        """Stop all work and free what is large. The scene and its history stay."""
        with self.lock:
            self._channel.rest()
            self.response = ""

    def _keep(self, outcome: Outcome) -> None:
        """Without the solver's cache, which is large and would outlive the displays."""
        solution = outcome.solution and replace(outcome.solution, cache=None)
        self._outcome = replace(outcome, solution=solution)

    def _offer(self, views: tuple[str, ...] | None) -> None:
        self.session.views, self.session.layout = views, "canvas" if views == () else "full"
