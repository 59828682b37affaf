"""The cap on visitors. A visitor is a tab that has been admitted and is still connected."""

import os
import sys
import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary

from playground.limits import MAX_VISITORS
from playground.session.state import Session

VARIABLE = "SVM_PLAYGROUND_MAX_VISITORS"

# A visitor holds five open files: two WebSockets, and three for the event loop that Streamlit
# gives each session. As many again are kept for tabs that are loading, waiting or past the cap.
FILES_PER_VISITOR = 10
SERVER_FILES = 24
AMPLE_FILES = 65_536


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

    This first raises the limit on open files, which a terminal may set as low as 256.
    """
    text = os.environ.get(VARIABLE, "").strip() or str(MAX_VISITORS)
    if not text.isdecimal() or (asked := int(text)) < 1:
        raise SystemExit(f"{VARIABLE} must be a whole number from 1 up, not {text}.")
    needed = SERVER_FILES + FILES_PER_VISITOR * asked
    allowed = _raise_open_file_limit(max(needed, AMPLE_FILES))
    if allowed >= needed:
        return asked
    cap = max(1, (allowed - SERVER_FILES) // FILES_PER_VISITOR)
    print(
        f"The cap on visitors is lowered from {asked} to {cap}, because this process may open "
        f"only {allowed} files. To admit {asked}, raise the hard limit on open files "
        f"(ulimit -Hn) to {needed}.",
        file=sys.stderr,
    )
    return cap


def _raise_open_file_limit(wanted: int) -> int:
    """Raise the soft limit as far towards `wanted` as the system allows, and return it."""
    if sys.platform == "win32":  # it sets no such limit on sockets
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    while limit > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return limit
        except (ValueError, OSError):  # macOS reports no hard limit, and yet has one
            limit = limit * 3 // 4
    return soft


stated_cap = visitor_cap
