"""Keeps the open view following a gesture, without holding up the canvas."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

from playground.session.frames.frame import Pane

SLOW_SECONDS = 0.02  # more than one of the screen's frames
QUICK_EVERY, SLOW_EVERY = 1.7, 3  # frames of the canvas, for each of the pane

_threads = ThreadPoolExecutor()


class ViewThrottle:
    """Renders a quick view in three frames out of five, and a slow one in the background."""

    def __init__(self) -> None:
        self._due = 0.0  # in so many frames
        self._is_slow = False
        self._background: Future[Pane] | None = None

    def at_once(self, make: Callable[[], Pane]) -> Pane:
        """Render now, as every frame outside a gesture does."""
        self.finish()
        self._due = 0
        return self._timed(make)

    def in_motion(self, make: Callable[[], Pane]) -> tuple[Pane | None, bool]:
        """A newer pane if there is one, and whether it is of this frame."""
        pane, self._due = None, max(self._due - 1, -1)
        if self._background and self._background.done():
            pane, self._background = self._background.result(), None
        if self._background or self._due > 0:
            return pane, False
        if self._is_slow:
            self._background = _threads.submit(copy_context().run, self._timed, make)
            self._due = SLOW_EVERY
            return pane, False
        self._due += QUICK_EVERY
        return self._timed(make), True

    def finish(self) -> None:
        """Wait for the background render to finish. A `ViewContext` is not thread-safe."""
        if self._background:
            self._background.result()
            self._background = None

    def _timed(self, make: Callable[[], Pane]) -> Pane:
        began = time.perf_counter()
        pane = make()
        self._is_slow = time.perf_counter() - began > SLOW_SECONDS
        return pane
