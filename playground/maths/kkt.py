"""The KKT conditions, which hold at the optimum and nowhere else.

One form covers the three margins: λᵢ ≤ `upper` (Cᵢ under the hinge loss, otherwise ∞), and the dual
adds `ridge` to Kᵢᵢ (1/Cᵢ under the squared loss, otherwise 0). A point's margin is tᵢy(xᵢ).
"""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

import numpy as np

from playground.maths.arrays import Vector

TOLERANCE = 1e-6  # in units of y, where the margins are at ±1

Loss: TypeAlias = Literal["hinge", "squared"]
Penalty = TypeVar("Penalty", float, Vector)  # one C, or a Cᵢ for each point


def upper_and_ridge(C: Penalty, loss: Loss) -> tuple[Penalty, Penalty]:
    """The bound on λ, and what is added to K's diagonal. The hard margin has C = ∞."""
    return (C, 0 / C) if loss == "hinge" else (math.inf * C, 1 / C)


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


def slacks_of(
    multipliers: Vector, margins: Vector, upper: Vector | float, ridge: Vector | float
) -> Vector:
    """μξ = 0 with μ = C − λ, so only λ = C allows slack. Under the squared loss ξ = λ/C."""
    return np.where(multipliers == upper, np.maximum(0, 1 - margins), ridge * multipliers)


def certify(
    multipliers: Vector,
    labels: Vector,
    margins: Vector,
    upper: Vector | float,
    ridge: Vector | float = 0.0,
    rounding: float = 0.0,
) -> Certificate:
    """Measure each KKT condition, for these λ and the margins tᵢy(xᵢ) that they give."""
    surplus = margins - (1 - slacks_of(multipliers, margins, upper, ridge))
    support, largest = multipliers != 0, float(multipliers.max())
    return Certificate(
        balance=abs(math.fsum((multipliers * labels)[support].tolist())) / (abs(largest) or 1),
        bounds=max(0.0, -float(multipliers.min()), float((multipliers - upper).max())),
        feasibility=float(np.maximum(0, -surplus.min())),
        slackness=float(np.abs(surplus[support]).max(initial=0)),
        rounding=rounding,
    )
