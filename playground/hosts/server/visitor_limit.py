"""The cap on visitors. A visitor is a tab that has been admitted and is still connected."""

import os
import sys
import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary

from streamlit import config

from playground.hosts.server.open_files import SPARE_FILES, raise_file_limit
from playground.limits import MAX_VISITORS
from playground.session.state import Session

VARIABLE = "SVM_PLAYGROUND_MAX_VISITORS"

FILES_PER_VISITOR = 10  # five each, and as many again for tabs that load, wait or exceed the cap
DISCONNECTED_SESSION_FILES = 3 * 128  # Streamlit keeps that many, in case their tabs come back


class VisitorLimit:
    """Counts the connected tabs. `is_connected` takes the id of a Streamlit session."""

    def __init__(self, cap: int, is_connected: Callable[[str], bool]) -> None:
        self._cap, self._is_connected, self._lock = cap, is_connected, threading.Lock()
        self._tabs = WeakKeyDictionary[Session, str]()

    def admits(self, session: Session, tab: str, has_work: bool) -> bool:
        """Whether this tab may connect. If so, it is counted from now on.

        One that brings work has reloaded or lost its server, and may exceed the cap. The browser
        alone vouches for that, so it too is refused at twice the cap.
        """
        with self._lock:
            connected = sum(map(self._is_connected, self._tabs.values()))
            if has_room := connected < self._cap * (2 if has_work else 1):
                self._tabs[session] = tab
            return has_room


def visitor_cap() -> int:
    """The cap that was asked for, or less if the process may not open enough files for it.

    It first raises the limit on open files. If that stays low, disconnected sessions are not kept.
    """
    text = os.environ.get(VARIABLE, "").strip() or str(MAX_VISITORS)
    if not text.isdecimal() or (asked := int(text)) < 1:
        raise SystemExit(f"{VARIABLE} must be a whole number from 1 up, not {text}.")
    needed = SPARE_FILES + FILES_PER_VISITOR * asked
    allowed = raise_file_limit()
    if allowed < needed + DISCONNECTED_SESSION_FILES:
        config.set_option("server.disconnectedSessionTTL", 0)  # the browser restores the scene
    if allowed >= needed:
        return asked
    cap = max(1, (allowed - SPARE_FILES) // FILES_PER_VISITOR)
    print(
        f"The cap on visitors is lowered from {asked} to {cap}, because this process may open "
        f"only {allowed} files. To admit {asked}, raise the limit on open files "
        f"(ulimit -n) to {needed}.",
        file=sys.stderr,
    )
    return cap
