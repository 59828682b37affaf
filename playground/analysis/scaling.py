"""Standardising: the map between the user's coordinates and those that the SVM sees."""

from dataclasses import dataclass

import numpy as np

from playground.maths.arrays import EPS, Points, Vector

UNEVEN_SPREADS = 5  # the ratio of two columns' spreads from which one drowns the other
LARGE_COORDINATE = 20


@dataclass(frozen=True)
class Scaler:
    center: Vector
    scale: Vector

    def to_model(self, points: Points) -> Points:
        return (points - self.center) / self.scale

    def to_user(self, points: Points) -> Points:
        return points * self.scale + self.center


UNCHANGED = Scaler(np.zeros(2), np.ones(2))


def standardized(points: Points) -> Scaler:
    """Mean 0 and standard deviation 1. A constant column is only centred."""
    if len(points) == 0:
        return UNCHANGED
    center, spread = points.mean(axis=0), points.std(axis=0)
    return Scaler(center, np.where(spread > 4 * EPS * np.abs(center), spread, 1.0))


def needs_standardizing(points: Points) -> bool:
    spreads = standardized(points).scale
    uneven = spreads.max() > UNEVEN_SPREADS * spreads.min()
    return bool(uneven or np.abs(points).max() > LARGE_COORDINATE or spreads.max() < 0.05)
