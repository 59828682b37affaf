"""Chooses what an offline page holds: the most useful first, until time or space runs out."""

from playground.features.export.time_budget import (
    BudgetUsed,
    TimeLimitedContext,
    clock,
    time_budget,
)
from playground.features.offline.archive import Archive
from playground.features.offline.page_parts import PageToRecord
from playground.features.offline.recorded_scene import Place, RecordedScene
from playground.views.tabs import TABS

SECONDS = 6.0  # of processor time, for all that follows each scene's first frame
WORK_SECONDS = 1.0  # for one piece of a view's slow work
SLOW_TABS = ("Compare", "Path")  # they solve many problems, so they are recorded last
ARCHIVE_SHARE = 0.8  # the rest is kept for the item that crosses this line, and for the contents
SWEEP_SHARE = 0.55  # of the budget, for the canvas at each C


def record(pages: list[PageToRecord], archive: Archive) -> bytes:
    """Record as much of these pages as fits, and return the finished archive."""
    context, scenes = TimeLimitedContext(WORK_SECONDS), list[RecordedScene]()
    for page in pages:
        scenes.append(RecordedScene(page, archive, context, scenes[-1] if scenes else None))
    time_used = time_budget(SECONDS)

    def budget_used() -> float:
        return max(time_used(), archive.share_used / ARCHIVE_SHARE)

    with_slider = [scene for scene in scenes if scene.offers_C]
    for done, scene in enumerate(with_slider):
        fair_share = (SWEEP_SHARE - budget_used()) / (len(with_slider) - done)
        scene.add_sweep(budget_used, until=budget_used() + fair_share)
    for scene in scenes:
        scene.add_view_at_other_C(scene.opening_place, budget_used)
        scene.add_slider(budget_used)
    for place in _add_views(scenes, budget_used):
        for scene in scenes:
            scene.add_view_at_other_C(place, budget_used)
    archive.add([scene.contents() for scene in scenes])
    return archive.finish()


def _add_views(scenes: list[RecordedScene], budget_used: BudgetUsed) -> list[Place]:
    """Record every view at each scene's own C. Returns the views, the quickest first."""
    places = [Place(name, panel) for name, tab in TABS.items() for panel in tab.panels]
    seconds = dict.fromkeys(sorted(places, key=lambda place: place.tab in SLOW_TABS), 0.0)
    for scene in scenes:
        for place in sorted(seconds, key=seconds.__getitem__):
            began = clock()
            if budget_used() < 1:
                scene.add_view(place)
            seconds[place] += clock() - began
    return sorted(seconds, key=seconds.__getitem__)
