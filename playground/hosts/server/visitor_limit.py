"""The cap on visitors. A visitor is a tab that has been let in and is still connected."""

import os
import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary

from playground.limits import MAX_VISITORS
from playground.session.state import Session

VARIABLE = "SVM_PLAYGROUND_MAX_VISITORS"


def stated_cap() -> int:
    text = os.environ.get(VARIABLE, "").strip() or str(MAX_VISITORS)
    if not text.isdecimal() or int(text) < 1:
        raise SystemExit(f"{VARIABLE} must be a whole number from 1 up, not {text}.")
    return int(text)


class VisitorLimit:
    def __init__(self, cap: int, is_connected: Callable[[str], bool]) -> None:
        self._cap, self._is_connected, self._lock = cap, is_connected, threading.Lock()
        self._tabs = WeakKeyDictionary[Session, str]()

    def admits(self, session: Session, tab: str, has_work: bool) -> bool:
        """A tab with work in it has reloaded, or lost its server, and its place may be taken.

        It passes the cap. We have only its word for that, so there is a second cap behind it.
        """
        with self._lock:
            inside = sum(map(self._is_connected, self._tabs.values()))
            if has_room := inside < (2 * self._cap if has_work else self._cap):
                self._tabs[session] = tab
            return has_room
