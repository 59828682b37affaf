"""The kernel perceptron: y(x) = Σ αⱼtⱼκ(xⱼ,x) + b, corrected one mistake at a time."""

from dataclasses import dataclass

import numpy as np

from playground.budget import Deadline
from playground.maths.arrays import Indices, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.mercer import gram_matrix

MAX_CORRECTIONS = 1_000


@dataclass(frozen=True)
class Run:
    points: Points
    labels: Vector
    kernel: Kernel
    mistakes: Indices  # the point corrected at each step
    converged: bool

    def counts(self, step: int) -> Indices:
        """α after this many corrections."""
        return np.bincount(self.mistakes[:step], minlength=len(self.labels))

    def function(self, step: int) -> Hyperplane | Expansion:
        coefficients = self.counts(step) * self.labels
        used, bias = coefficients != 0, float(coefficients.sum())
        if isinstance(self.kernel, FeatureKernel):
            weights = coefficients[used] @ self.kernel.features(self.points[used])
            return Hyperplane(self.kernel, weights, 0 * weights, bias)
        return Expansion(self.kernel, self.points[used], coefficients[used], bias)


def train(points: Points, labels: Vector, kernel: Kernel) -> Run:
    """Visit the points in order, round and round. If tᵢy(xᵢ) ≤ 0, add 1 to αᵢ and tᵢ to b."""
    values, mistakes, visited, deadline = np.zeros(len(labels)), list[int](), -1, Deadline()
    while len(wrong := np.flatnonzero(labels * values <= 0)) and len(mistakes) < MAX_CORRECTIONS:
        deadline.check()
        later = wrong[wrong > visited]
        visited = int(later[0] if len(later) else wrong[0])
        values += labels[visited] * (gram_matrix(kernel, points[[visited]], points)[0] + 1)
        mistakes.append(visited)
    return Run(points, labels, kernel, np.array(mistakes, np.intp), converged=len(wrong) == 0)
