"""The decision function y(x), in its primal and its dual form."""

from dataclasses import dataclass

import numpy as np

from playground.maths.arrays import Points, Vector
from playground.maths.kernels import FeatureKernel, KernelFunction
from playground.maths.row_bands import in_bands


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
        def y(x: Points) -> Vector:
            features = self.kernel.features(x.astype(np.longdouble))
            return np.dot(features - self.center, self.weights) + self.offset

        return in_bands(y, points, len(self.weights))


@dataclass(frozen=True)
class Expansion:
    """y(x) = Σ aⱼκ(xⱼ,x) + b over the support vectors, where aⱼ = λⱼtⱼ."""

    kernel: KernelFunction
    support: Points
    coefficients: Vector
    bias: float

    def __call__(self, points: Points) -> Vector:
        def y(x: Points) -> Vector:
            return self.coefficients @ self.kernel(self.support, x) + self.bias

        if len(self.support) == 0:
            return np.full(len(points), self.bias)
        return in_bands(y, points, len(self.support))
