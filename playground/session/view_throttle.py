"""Keeps the open view following a gesture, without holding up the canvas."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

from playground.session.frame import Pane

SLOW_SECONDS = 0.02  # more than one of the screen's frames
QUICK_EVERY, SLOW_EVERY = 1.7, 3  # frames of the canvas, for each of the pane

_threads = ThreadPoolExecutor()


class ViewThrottle:
    def __init__(self) -> None:
        self._due = 0.0  # in so many frames
        self._is_slow = False
        self._aside: Future[Pane] | None = None

    def at_once(self, make: Callable[[], Pane]) -> Pane:
        self.finish()
        self._due = 0
        return self._timed(make)

    def in_motion(self, make: Callable[[], Pane]) -> tuple[Pane | None, bool]:
        """A newer pane if there is one, and whether it is of this frame."""
        pane, self._due = None, max(self._due - 1, -1)
        if self._aside and self._aside.done():
            pane, self._aside = self._aside.result(), None
        if self._aside or self._due > 0:
            return pane, False
        if self._is_slow:
            self._aside = _threads.submit(copy_context().run, self._timed, make)
            self._due = SLOW_EVERY
            return pane, False
        self._due += QUICK_EVERY
        return self._timed(make), True

    def finish(self) -> None:
        """Wait for the pane that is being made aside, since two must not share a desk."""
        if self._aside:
            self._aside.result()
            self._aside = None

    def _timed(self, make: Callable[[], Pane]) -> Pane:
        began = time.perf_counter()
        pane = make()
        self._is_slow = time.perf_counter() - began > SLOW_SECONDS
        return pane
