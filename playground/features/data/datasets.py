"""Between a scene and a table of its points."""

from playground import tables
from playground.scene.model import Scene
from playground.scene.outcome import Outcome
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View


def scene_of(dataset: tables.Dataset, settings: Settings) -> Scene:
    view = View(axis_names=dataset.axis_names, class_names=dataset.class_names)
    return Scene(Problem.of(dataset.points, dataset.labels, settings), view).fitted()


def results_of(outcome: Outcome) -> dict[str, list[float] | list[str]]:
    """What the solution says of each point, by column."""
    solution = outcome.solution
    if solution is None:
        return {}
    return {
        "y": solution.values.tolist(),
        "lambda": solution.multipliers.tolist(),
        "xi": solution.slacks.tolist(),
        "category": list(solution.categories),
    }


def csv_of(outcome: Outcome, view: View) -> bytes:
    """A CSV file cannot carry a warning, so it has the results only if they are certified."""
    results = results_of(outcome) if outcome.solution and outcome.solution.certified else {}
    points, labels = outcome.placed, outcome.labels
    return tables.points_csv(points, labels.astype(int), view.axis_names, view.class_names, results)
