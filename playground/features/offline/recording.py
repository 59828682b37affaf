"""Chooses what an exported page holds. The most wanted comes first, while time and room last."""

from collections.abc import Callable

from playground.features.export.time_budget import TimeLimitedContext, clock, stopwatch
from playground.features.offline.archive import Archive
from playground.features.offline.menus import PageToRecord
from playground.features.offline.recorded_scene import RecordedScene
from playground.views.tabs import TABS

SECONDS = 6.0
WORK_SECONDS = 1.0  # for one piece of a view's slow work
SOLVE_AGAIN = ("Compare", "Path")  # so on a large scene these tabs would use up all the time
FULL = 0.8  # of the archive; the rest is for the item that crosses this line, and the contents
SWEEPS = 0.55  # of the allowance, for the canvas at each C


def record(pages: list[PageToRecord], archive: Archive) -> bytes:
    """The closed archive, with as much of these pages as fits."""
    context, scenes = TimeLimitedContext(WORK_SECONDS), list[RecordedScene]()
    for page in pages:
        scenes.append(RecordedScene(page, archive, context, scenes[-1] if scenes else None))
    timed = stopwatch(SECONDS)

    def used() -> float:
        return max(timed(), archive.used / FULL)

    sliding = [scene for scene in scenes if scene.offers_C]
    for done, scene in enumerate(sliding):
        scene.add_sweep(used, until=used() + (SWEEPS - used()) / (len(sliding) - done))
    for scene in scenes:
        scene.follow_C(scene.opening_place, used)
        scene.add_dial(used)
    for place in _add_views(scenes, used):
        for scene in scenes:
            scene.follow_C(place, used)
    archive.add([scene.contents() for scene in scenes])
    return archive.closed()


def _add_views(scenes: list[RecordedScene], used: Callable[[], float]) -> list[tuple[str, str]]:
    """Each at the scene's own C. Returns their places, the quickest first."""
    places = [(name, panel) for name, tab in TABS.items() for panel in tab.panels]
    seconds = dict.fromkeys(sorted(places, key=lambda place: place[0] in SOLVE_AGAIN), 0.0)
    for scene in scenes:
        for place in sorted(seconds, key=seconds.__getitem__):
            began = clock()
            if used() < 1:
                scene.add_view(place)
            seconds[place] += clock() - began
    return sorted(seconds, key=seconds.__getitem__)
