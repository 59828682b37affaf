"""Step 4: check the KKT conditions on the very numbers that are returned."""

from dataclasses import dataclass

import numpy as np

from playground.maths.arrays import Vector
from playground.numerics.dual import Dual

TOLERANCE = 1e-6  # in units of y, where the margins are at ±1
USABLE = 0.05  # past this, even a picture of the boundary would mislead


@dataclass(frozen=True)
class Certificate:
    """How far each condition is from holding. All are 0 at the exact optimum.

    w = Σλtφ(x), ξ and μ = C − λ are computed from λ, so their equations hold by construction.
    """

    balance: float  # Σλᵢtᵢ = 0, relative to the largest λ
    bounds: float  # 0 ≤ λᵢ ≤ C
    feasibility: float  # tᵢy(xᵢ) ≥ 1 − ξᵢ
    slackness: float  # λᵢ > 0 only where tᵢy(xᵢ) = 1 − ξᵢ
    rounding: float  # what the check itself may have got wrong

    @property
    def error(self) -> float:
        residuals = [self.balance, self.bounds, self.feasibility, self.slackness]
        return float(np.max(residuals)) + self.rounding

    @property
    def holds(self) -> bool:
        return self.error <= TOLERANCE


def slacks_of(dual: Dual, multipliers: Vector, margins: Vector) -> Vector:
    """ξ, given each point's margin tᵢy(xᵢ)."""
    if dual.ridge:
        return multipliers / dual.C
    # μξ = 0 with μ = C − λ, so only a point with λ = C may have slack.
    return np.where((multipliers == dual.upper) & (margins < 1 - TOLERANCE), 1 - margins, 0.0)


def certify(dual: Dual, multipliers: Vector, margins: Vector, rounding: Vector) -> Certificate:
    # Slack is exact here, not rounded to 0 within the tolerance as it is for the categories.
    has_slack = multipliers == dual.upper
    slacks = np.where(has_slack, np.maximum(0, 1 - margins), dual.ridge * multipliers)
    surplus = margins - (1 - slacks)
    support = multipliers > 0
    # Rounding matters only where it could carry a point across its margin.
    near = np.abs(margins - 1 + dual.ridge * multipliers) <= TOLERANCE + 4 * rounding
    return Certificate(
        balance=abs(dual.imbalance(multipliers)) / float(multipliers.max() or 1),
        bounds=float(max(0, -multipliers.min(), multipliers.max() - dual.upper)),
        feasibility=float(np.maximum(0, -surplus.min())),
        slackness=float(np.abs(surplus[support]).max(initial=0)),
        rounding=4 * float(rounding[near | support].max(initial=0)),
    )
