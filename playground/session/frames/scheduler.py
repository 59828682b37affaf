"""Shares one Python process fairly: quick work one piece at a time, and long work in the gaps.

Threads that all run at once only take the interpreter from each other, and everyone waits longer.
"""

import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

TURN_SECONDS = 0.03  # work that takes longer no longer holds others back
MAX_PASSING = 4  # later edits that go before a preview, so that a drag never stalls
SLICE_SECONDS = 0.1
MAX_HELD_SECONDS = 0.08  # then long work gets a turn too, however busy the server is

Ticket = tuple[int, int]  # the smallest goes first

_changed = threading.Condition()
_numbers = itertools.count()
_waiting: set[Ticket] = set()
_turn: tuple[Ticket, float] | None = None  # whose it is, and when it ends
_long: set["BackgroundSlot"] = set()


@contextmanager
def quick_turn(is_preview: bool) -> Iterator[None]:
    """For making a frame. An edit goes before a preview, of which there is always another."""
    global _turn
    with _changed:
        number = next(_numbers)
        _waiting.add(ticket := (number + MAX_PASSING if is_preview else number, number))
        while (left := _turn_left()) or ticket != min(_waiting):
            _changed.wait(left or TURN_SECONDS)
        _waiting.remove(ticket)
        _turn = (ticket, time.monotonic() + TURN_SECONDS)
    try:
        yield
    finally:
        with _changed:
            if _turn and _turn[0] == ticket:
                _turn = None
            _changed.notify_all()


def _turn_left() -> float:
    return max(0.0, _turn[1] - time.monotonic()) if _turn else 0.0


class BackgroundSlot:
    """One piece of long work. Of all those, the one that has had the least time runs."""

    def __init__(self) -> None:
        self._number, self._began, self._held = next(_numbers), time.monotonic(), 0.0
        self._free_until = self._began + TURN_SECONDS
        self._held_since: float | None = None
        self.is_stopped = False

    def wait(self) -> float:
        """Returns for how long."""
        if (now := time.monotonic()) < self._free_until:
            return 0.0
        with _changed:
            self._held_since = now
            if not self.is_stopped:
                _long.add(self)
            if not self._may_run():
                _changed.notify_all()
            while not self._may_run():
                _changed.wait(SLICE_SECONDS)  # the one that runs may be far from a checkpoint
            patience = time.monotonic() + MAX_HELD_SECONDS
            while not self.is_stopped and (_waiting or _turn_left()):
                if time.monotonic() > patience:
                    self._free_until = time.monotonic() + TURN_SECONDS / 2
                    break
                _changed.wait(TURN_SECONDS / 2)
            self._held += (waited := time.monotonic() - now)
            self._held_since = None
        return waited

    def stop(self) -> None:
        with _changed:
            self.is_stopped = True
            _long.discard(self)
            _changed.notify_all()

    def _may_run(self) -> bool:
        return self.is_stopped or min(_long, key=BackgroundSlot._rank) is self

    def _rank(self) -> Ticket:
        had = (self._held_since or time.monotonic()) - self._began - self._held
        return int(had / SLICE_SECONDS), self._number
