"""Certified solutions for a run of values of C, evenly spaced in log C."""

import math
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from playground.features.export.time_budget import within
from playground.scene.outcome import Outcome, solve
from playground.scene.settings import C_POWERS

Made = TypeVar("Made")

NOTCHES = 4  # to a power of ten
LOWEST, HIGHEST = (NOTCHES * power for power in C_POWERS)
SOLVE_SECONDS = 2.0


def can_sweep(outcome: Outcome) -> bool:
    return outcome.settings.rule.has_slack and _is_certified(outcome)


def notch_of(C: float) -> int:
    return min(max(round(NOTCHES * math.log10(C)), LOWEST), HIGHEST)


def sweep(
    own: Outcome, make: Callable[[Outcome], Made], used: Callable[[], float], until: float = 1.0
) -> dict[int, Made]:
    """What `make` makes of each solution, by notch. The scene's own C takes the nearest one.

    First come powers of ten, outwards from there, and then the values between, until the share of
    the allowance that is `used` reaches `until`. An uncertified solution ends the run on its side.
    """
    start, began = notch_of(own.settings.C), used()
    outcomes, made = {start: own}, {start: make(own)}

    def add(notch: int, beside: int) -> bool:
        if used() >= until or not LOWEST <= notch <= HIGHEST:
            return False
        settings = replace(own.settings, C=float(f"{10 ** (notch / NOTCHES):.2g}"))
        with within(SOLVE_SECONDS):
            outcome = solve(replace(own.problem, settings=settings), outcomes[beside].solution)
        if _is_certified(outcome):
            outcomes[notch], made[notch] = outcome, make(outcome)
        return notch in made

    def extend(stride: int) -> None:
        ends = [(min(made), -stride), (max(made), stride)]
        while ends:
            ends = [(end + step, step) for end, step in ends if add(end + step, end)]

    extend(NOTCHES)
    for stride in (NOTCHES // 2, 1):
        coarse = sorted(made)
        is_affordable = 2 * used() - began < until  # halving the gaps costs as much again
        if not (is_affordable and all(add(notch + stride, notch) for notch in coarse[:-1])):
            return {notch: made[notch] for notch in coarse}
        extend(stride)
    return dict(sorted(made.items()))


def _is_certified(outcome: Outcome) -> bool:
    return outcome.solution is not None and outcome.solution.certified
