"""The data that every benchmark uses, and the recipe that tutorials give."""

from sklearn.datasets import make_moons

from playground import RBF, Linear, Polynomial
from playground.maths.arrays import Points, Vector
from playground.maths.dual import bias, solve_dual
from playground.maths.kernels import Kernel

KERNELS: dict[str, Kernel] = {"linear": Linear(), "degree 2": Polynomial(2, 1, 1), "RBF": RBF(1)}


def moons(n: int) -> tuple[Points, Vector]:
    """Two noisy moons that fill the canvas's ±3."""
    points, classes = make_moons(n, noise=0.2, random_state=0)
    return (points - (0.5, 0.25)) * 1.4, 2.0 * classes - 1


def textbook(points: Points, labels: Vector, kernel: Kernel, C: float) -> tuple[Vector, float]:
    """The lectures' dense QP. Returns λ and b."""
    gram = kernel(points, points)
    multipliers = solve_dual(gram, labels, C)
    return multipliers, bias(gram, labels, C, multipliers)
