"""All that follows the hand, as data for the browser. A preview and a rerun send the same."""

from typing import Any

from playground.drawing import axes
from playground.drawing.canvas import canvas_figure, legend
from playground.maths.solution import Solution
from playground.scene import words
from playground.scene.edits import Configure, Edit
from playground.scene.model import View
from playground.scene.outcome import Outcome, State
from playground.text import numbers

STANDARDIZE = ("Standardise", Configure({"standardize": True}))


def frame(outcome: Outcome, view: View) -> dict[str, Any]:
    solution, window = outcome.solution, view.window
    return {
        "key": str(hash(outcome.problem)),
        "solved": len(outcome.labels) if solution else 0,
        "figure": canvas_figure(outcome, view),
        "legend": legend(outcome, view),
        "status": words.status(solution) if solution else "",
        "sentence": words.caveat(solution) if solution else _sentence(outcome, view),
        "isWarning": not solution.certified if solution else outcome.state in WARNINGS,
        "remedies": _remedies(outcome, solution),
        "formula": f"κ(x, z) = {words.kernel_formula(outcome.settings)}",
        "margin": words.margin_name(outcome.settings),
        "rounding": [
            axes.rounding_step(half, view.snap) for half in (window.half_width, window.half_height)
        ],
    }


WARNINGS = (State.REFUSED, State.NOT_SEPARABLE, State.LIMIT)


def _sentence(outcome: Outcome, view: View) -> str:
    if outcome.state is State.EMPTY:
        return f"{outcome.reason} Click the canvas to place some, or choose a preset under Data."
    if outcome.state is State.ONE_CLASS:
        missing = words.class_name(view, -outcome.problem.labels[0])
        return f"{outcome.reason} Choose class {missing} in the toolbar and place a point."
    return outcome.reason


def _remedies(outcome: Outcome, solution: Solution | None) -> list[tuple[str, Edit]]:
    """The way forward that the sentence names, as buttons."""
    settings, remedies = outcome.settings, list[tuple[str, Edit]]()
    ran_out = outcome.state is State.LIMIT or (solution is not None and not solution.certified)
    if ran_out and not settings.standardize and settings.kernel != "log":
        remedies.append(STANDARDIZE)
    if settings.margin == "hard" and (ran_out or outcome.state is State.NOT_SEPARABLE):
        remedies.append(("Use a soft margin", Configure({"margin": "soft"})))
    elif ran_out:
        smaller = float(f"{settings.C / 100:.3g}")
        remedies.append((f"Set C = {numbers.number(smaller)}", Configure({"C": smaller})))
    return remedies
