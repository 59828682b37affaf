"""Chooses what an exported page holds. The most wanted comes first, while time and room last."""

from collections.abc import Callable

from playground.features.export.time_budget import TimeLimitedContext, clock, stopwatch
from playground.features.offline.archive import Archive
from playground.features.offline.recorded_scene import RecordedScene
from playground.scene.outcome import Outcome
from playground.session.state import Session
from playground.views.tabs import TABS

SECONDS = 6.0
WORK_SECONDS = 1.0  # for one piece of a view's slow work
SOLVE_AGAIN = ("Compare", "Path")  # so on a large scene these tabs would use up all the time
FULL = 0.8  # of the archive; the rest is for the item that crosses this line, and the contents
SWEEPS = 0.55  # of the allowance, for the canvas at each C


def record(pages: list[tuple[Session, Outcome]], archive: Archive) -> bytes:
    """Each session stands at a scene, or at a page of a lesson."""
    context, leaves = TimeLimitedContext(WORK_SECONDS), list[RecordedScene]()
    for session, outcome in pages:
        leaves.append(
            RecordedScene(session, outcome, archive, context, leaves[-1] if leaves else None)
        )
    timed = stopwatch(SECONDS)

    def used() -> float:
        return max(timed(), archive.used / FULL)

    sliding = [leaf for leaf in leaves if leaf.offers_C]
    for done, leaf in enumerate(sliding):
        leaf.add_sweep(used, until=used() + (SWEEPS - used()) / (len(sliding) - done))
    for leaf in leaves:
        leaf.follow_C(leaf.opening_place, used)
        leaf.add_dial(used)
    for place in _add_views(leaves, used):
        for leaf in leaves:
            leaf.follow_C(place, used)
    archive.add([leaf.contents() for leaf in leaves])
    return archive.closed()


def _add_views(leaves: list[RecordedScene], used: Callable[[], float]) -> list[tuple[str, str]]:
    """Each at the scene's own C. Returns their places, the quickest first."""
    places = [(name, panel) for name, tab in TABS.items() for panel in tab.panels]
    seconds = dict.fromkeys(sorted(places, key=lambda place: place[0] in SOLVE_AGAIN), 0.0)
    for leaf in leaves:
        for place in sorted(seconds, key=seconds.__getitem__):
            began = clock()
            if used() < 1:
                leaf.add_view(place)
            seconds[place] += clock() - began
    return sorted(seconds, key=seconds.__getitem__)
