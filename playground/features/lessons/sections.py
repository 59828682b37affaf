"""A long working, which a lesson reveals one section at a time."""

from functools import lru_cache

from playground.scene.model import Scene
from playground.scene.outcome import Outcome, posed, solve
from playground.scene.problem import Problem
from playground.views.tabs import TABS, open_tab
from playground.worked_solution.cvxopt_call import MAX_CALL_POINTS


def section_count(scene: Scene) -> int:
    """How many sections the open panel has. Most have one."""
    view, tab = scene.view, TABS[open_tab(scene.view)]
    sections = tab.panels[tab.panel_named(view.panel) or next(iter(tab.panels))].sections
    return sections(_outcome(scene.problem).seen_in(view), view) if sections else 1


@lru_cache(maxsize=8)
def _outcome(problem: Problem) -> Outcome:
    """No panel works through a larger scene, so none is solved here, where the page would wait."""
    return solve(problem) if len(problem.points) <= MAX_CALL_POINTS else posed(problem)
