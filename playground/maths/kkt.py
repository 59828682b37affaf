"""The KKT conditions, which hold at the optimum and nowhere else.

One form covers the three margins: λ ≤ `upper` (C under the hinge loss, otherwise ∞), and the dual
has K + `ridge`·I (1/C under the squared loss, otherwise 0). A point's margin is tᵢy(xᵢ).
"""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from playground.maths.arrays import Vector

TOLERANCE = 1e-6  # in units of y, where the margins are at ±1

Loss: TypeAlias = Literal["hinge", "squared"]


def upper_and_ridge(C: float, loss: Loss) -> tuple[float, float]:
    """The hard margin is the hinge loss with C = ∞."""
    return (C, 0.0) if loss == "hinge" else (math.inf, 1 / C)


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


def slacks_of(multipliers: Vector, margins: Vector, upper: float, ridge: float) -> Vector:
    """μξ = 0 with μ = C − λ, so only λ = C allows slack. Under the squared loss ξ = λ/C."""
    return np.where(multipliers == upper, np.maximum(0, 1 - margins), ridge * multipliers)


def certify(
    multipliers: Vector,
    labels: Vector,
    margins: Vector,
    upper: float,
    ridge: float = 0.0,
    rounding: float = 0.0,
) -> Certificate:
    surplus = margins - (1 - slacks_of(multipliers, margins, upper, ridge))
    support, largest = multipliers != 0, float(multipliers.max())
    return Certificate(
        balance=abs(math.fsum((multipliers * labels)[support].tolist())) / (largest or 1),
        bounds=max(0.0, -float(multipliers.min()), float(largest - upper)),
        feasibility=float(np.maximum(0, -surplus.min())),
        slackness=float(np.abs(surplus[support]).max(initial=0)),
        rounding=rounding,
    )
