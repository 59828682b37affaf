"""What a student's attempt is judged against."""

import math

from playground.maths.solution import Solution
from playground.scene.outcome import Outcome, State
from playground.text.language import _


def optimum_of(outcome: Outcome) -> Solution | None:
    """The solution, if it is shown, is certified and has no duality gap."""
    if (solution := outcome.solution) is None or not solution.certified:
        return None
    primal, dual = solution.primal_objective, solution.dual_objective
    return solution if dual > 0 and math.isclose(primal, dual, rel_tol=1e-3) else None


def no_optimum(outcome: Outcome) -> str:
    """Why an attempt cannot be checked. Nothing, while the solution is only hidden."""
    if outcome.state is State.HIDDEN:
        return ""
    if outcome.state is State.SOLVING:
        return outcome.reason
    if outcome.state is State.NOT_SEPARABLE:
        return _("There is no optimum: no street is feasible, and the dual rises without limit.")
    return _("There is no certified optimum to check against.")
