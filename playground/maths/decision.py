"""The decision function y(x), in its primal and its dual form."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.deadline import checkpoint
from playground.maths.arrays import Points, Vector
from playground.maths.kernels import FeatureKernel, KernelFunction

BAND_ENTRIES = 2**15  # small enough to stay in the processor's cache


@dataclass(frozen=True)
class Hyperplane:
    """y(x) = w·(φ(x) − center) + offset, in extended precision."""

    kernel: FeatureKernel
    weights: Vector
    center: Vector
    offset: float

    @property
    def bias(self) -> float:
        return float(self.offset - self.weights @ self.center)

    def __call__(self, points: Points) -> Vector:
        values = np.empty(len(points))
        for part in bands(len(points), len(self.weights)):
            features = self.kernel.features(points[part].astype(np.longdouble))
            values[part] = np.dot(features - self.center, self.weights) + self.offset
        return values


@dataclass(frozen=True)
class Expansion:
    """y(x) = Σ aⱼκ(xⱼ,x) + b over the support vectors, where aⱼ = λⱼtⱼ."""

    kernel: KernelFunction
    support: Points
    coefficients: Vector
    bias: float

    def __call__(self, points: Points) -> Vector:
        values = np.full(len(points), self.bias)
        if len(self.support):
            for part in bands(len(points), len(self.support)):
                checkpoint()
                values[part] += self.coefficients @ self.kernel(self.support, points[part])
        return values


def bands(rows: int, width: int) -> Iterator[slice]:
    """Cut a rows×width computation into bands of a few rows."""
    step = max(1, BAND_ENTRIES // max(1, width))
    return (slice(first, first + step) for first in range(0, rows, step))
