"""The kernel perceptron: y(x) = Σ αⱼtⱼκ(xⱼ,x) + b, corrected one mistake at a time."""

from dataclasses import dataclass

import numpy as np

from playground.deadline import Deadline
from playground.maths.arrays import Indices, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.mercer import gram_matrix, lengths

MAX_CORRECTIONS = 1_000
ROUNDING = 1e-14  # of a sum of products, relative to the products
RADIAL_ROUNDING = 1e-12  # an exponential magnifies the rounding of its argument


@dataclass(frozen=True)
class PerceptronRun:
    """One training run, from which the perceptron after any step can be rebuilt."""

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
            constant = self.kernel.constant_feature**2 * bias  # κ has it, but `features` does not
            return Hyperplane(self.kernel, weights, 0 * weights, constant + bias)
        return Expansion(self.kernel, self.points[used], coefficients[used], bias)


def train(points: Points, labels: Vector, kernel: Kernel) -> PerceptronRun:
    """Visit the points in order, round and round. If tᵢy(xᵢ) ≤ 0, add 1 to αᵢ and tᵢ to b.

    On decimals an exact 0 comes out as ±1e-16, so a y within its own rounding of 0 is a tie.
    """
    # y = whole + rest, kept apart so that a tiny κ is not lost beside b.
    whole, rest, rounding = np.zeros((3, len(labels)))
    norms, mistakes, visited, deadline = lengths(kernel, points), list[int](), -1, Deadline()
    while len(wrong := np.flatnonzero(labels * (whole + rest) <= rounding)):
        if len(mistakes) == MAX_CORRECTIONS:
            break
        deadline.check()
        later = wrong[wrong > visited]
        visited = int(later[0] if len(later) else wrong[0])
        mistakes.append(visited)
        row = gram_matrix(kernel, points[[visited]], points)[0]
        whole += labels[visited] * (row.round() + 1)
        rest += labels[visited] * (row - row.round())
        if kernel.is_radial:
            rounding += RADIAL_ROUNDING * row * (row != 1)
        else:
            rounding += ROUNDING * norms[visited] * norms
    return PerceptronRun(
        points, labels, kernel, np.array(mistakes, np.intp), converged=len(wrong) == 0
    )
