"""Says when a polynomial kernel does badly only because its constant c is 0."""

from playground.scene.edits import Configure
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, solve
from playground.scene.problem import Problem
from playground.scene.view import View
from playground.text.language import _
from playground.ui.blocks import Button
from playground.ui.context import ViewContext
from playground.ui.layer import Layer

WITH_CONSTANT = Configure({"coef0": 1})
BADLY = 0.15  # of the points are errors
GAIN = 0.1  # of the points, which c = 1 must put right


def layer(outcome: Outcome, view: View, context: ViewContext) -> Layer:
    settings, solution = outcome.settings, outcome.solution
    if settings.arguments.get("coef0") != 0 or solution is None or not solution.certified:
        return Layer()
    if (errors := solution.errors.mean()) < BADLY or settings.arguments["degree"] == 1:
        return Layer()
    problem = WITH_CONSTANT(Scene(outcome.problem)).problem
    work = context.later("with constant", problem, lambda: _errors(problem))
    # In a gesture this is the value from before it, so that the line does not come and go.
    if work.value is None or work.value > errors - GAIN:
        return Layer()
    why = _(
        "With c = 0, the features have degree {degree} and none lower.",
        degree=settings.arguments["degree"],
    )
    return Layer(advice=(why, Button(_("Set c = 1"), WITH_CONSTANT)))


def _errors(problem: Problem) -> float | None:
    solution = solve(problem).solution
    return float(solution.errors.mean()) if solution and solution.certified else None
