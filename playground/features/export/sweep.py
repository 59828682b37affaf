"""Certified solutions for a series of values of C, evenly spaced in log C.

The values are numbered by steps: step k stands for C = 10^(k / STEPS_PER_DECADE).
"""

import math
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from playground.features.export.time_budget import BudgetUsed, time_limit
from playground.scene.outcome import Outcome, solve
from playground.scene.settings import C_POWERS

Result = TypeVar("Result")

STEPS_PER_DECADE = 4
FIRST_STEP, LAST_STEP = (STEPS_PER_DECADE * power for power in C_POWERS)
MAX_STEPS = LAST_STEP - FIRST_STEP + 1
SOLVE_SECONDS = 2.0


def can_sweep(outcome: Outcome) -> bool:
    return outcome.settings.rule.has_slack and _is_certified(outcome)


def nearest_step(C: float) -> int:
    return min(max(round(STEPS_PER_DECADE * math.log10(C)), FIRST_STEP), LAST_STEP)


def sweep(
    own: Outcome, make: Callable[[Outcome], Result], budget_used: BudgetUsed, until: float = 1.0
) -> dict[int, Result]:
    """Solve for each step, and return what `make` gives for each solution, in order of C.

    The scene's own C takes the place of its nearest step. Whole decades are solved first, outwards
    from there, and then the values between them, until `budget_used` reaches `until`. An
    uncertified solution ends the series on its side.
    """
    start, used_before = nearest_step(own.settings.C), budget_used()
    outcomes, results = {start: own}, {start: make(own)}

    def add(step: int, neighbour: int) -> bool:
        """Solve one step, starting from its neighbour's solution. Returns whether it was kept."""
        if budget_used() >= until or not FIRST_STEP <= step <= LAST_STEP:
            return False
        settings = replace(own.settings, C=float(f"{10 ** (step / STEPS_PER_DECADE):.2g}"))
        with time_limit(SOLVE_SECONDS):
            outcome = solve(replace(own.problem, settings=settings), outcomes[neighbour].solution)
        if _is_certified(outcome):
            outcomes[step], results[step] = outcome, make(outcome)
        return step in results

    def extend_ends(stride: int) -> None:
        ends = [(min(results), -stride), (max(results), stride)]
        while ends:
            ends = [(end + move, move) for end, move in ends if add(end + move, end)]

    extend_ends(STEPS_PER_DECADE)
    for stride in (STEPS_PER_DECADE // 2, 1):
        coarse = sorted(results)
        # Halving the gaps costs as much again. Only some of them halved would be unevenly spaced.
        is_affordable = 2 * budget_used() - used_before < until
        if not (is_affordable and all(add(step + stride, step) for step in coarse[:-1])):
            return {step: results[step] for step in coarse}
        extend_ends(stride)
    return dict(sorted(results.items()))


def _is_certified(outcome: Outcome) -> bool:
    return outcome.solution is not None and outcome.solution.certified
