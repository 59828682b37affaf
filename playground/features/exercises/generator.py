"""Exercises to do by hand: whole-number points whose one answer is in tidy fractions.

They are made backwards. Three support vectors are drawn until their KKT equations have a tidy
solution, and the other points are then put beyond the margins. All of it is exact arithmetic and
the solver takes no part, so a code gives the same exercise on any machine.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from playground.features.exercises.codes import Choices, ExerciseCode
from playground.scene.attempt import Attempt
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import changed
from playground.scene.settings import Settings
from playground.scene.view import PRACTICE, Window
from playground.text.language import N_

Node: TypeAlias = tuple[int, int]  # a point with whole-number coordinates

DEFAULT_SIZE = 6
REACH = 3  # the largest coordinate
DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20, 24, 25, 30, 32, 36, 40, 48, 50)
MULTIPLIER_LIMIT = 3  # a larger λ comes with a street too narrow to draw
WINDOW = Window(0.0, 0.0, REACH + 0.75, REACH + 0.75)


@dataclass(frozen=True)
class Recipe:
    """One kind of exercise. Its kernel is (x·z)^degree."""

    title: str
    degree: int = 1
    max_denominator: int = 20  # that λ and b have in common
    max_margin: int = 4  # a point with a larger t·y is too easy to rule out
    penalties: tuple[Fraction, ...] = ()  # C is one of these; with none, the margin is hard

    def kernel(self, x: Node, z: Node) -> int:
        return (x[0] * z[0] + x[1] * z[1]) ** self.degree

    def settings(self, C: Fraction | None) -> Settings:
        if self.degree > 1:
            return changed(Settings(kernel="polynomial", margin="hard"), {"degree": self.degree})
        return Settings(C=float(C)) if C else Settings(margin="hard")


RECIPES = {
    "hard": Recipe(N_("Hard margin")),
    "soft": Recipe(
        N_("Soft margin with a violator"),
        penalties=(Fraction(1, 2), Fraction(1), Fraction(2)),
    ),
    "degree2": Recipe(N_("Degree 2"), degree=2, max_denominator=50, max_margin=7),
}
KINDS = {name: recipe.title for name, recipe in RECIPES.items()}


class Exercise(NamedTuple):
    code: ExerciseCode
    scene: Scene  # with its solution hidden
    new_point: Node  # to classify; it is neither a training point nor on the boundary


class Support(NamedTuple):
    """Support vectors with whole numbers a and b: y(x) = (Σ aⱼκ(xⱼ,x) + b) / denominator."""

    points: list[Node]
    a: list[int]
    b: int
    denominator: int


def exercise_of(code: ExerciseCode) -> Exercise:
    """The exercise that has this code. It has three support vectors and only one optimal λ."""
    recipe, choices = RECIPES[code.kind], Choices(str(code))
    C = choices.one(recipe.penalties) if recipe.penalties else None
    grid = _grid(REACH)
    while True:
        support = _tidy_support(recipe, choices.several(grid, 3), choices, C)
        if support is None:
            continue
        one = support.denominator  # y = 1, in the units of `heights`
        heights = {x: _height(recipe, support, x) for x in grid if x not in support.points}
        # A fourth point on a margin could make λ ambiguous.
        room = [x for x in heights if one < abs(heights[x]) <= recipe.max_margin * one]
        if len(room) < code.size - 3:
            continue
        signs = dict(zip(support.points, support.a, strict=True))
        signs |= {x: heights[x] for x in choices.several(room, code.size - 3)}
        rows = sorted((1 if sign > 0 else -1, x) for x, sign in signs.items())
        labels, points = map(np.array, zip(*rows, strict=True))
        is_balanced = abs(labels.sum()) <= min(2, code.size - 4)
        unseen = [x for x in heights if 0 < abs(heights[x]) <= 2 * one and x not in signs]
        if is_balanced and unseen and (recipe.degree == 1 or _needs_a_curve(points, labels)):
            scene = Scene(Problem.of(points.astype(float), labels, recipe.settings(C)))
            attempt = Attempt(code=str(code))
            scene = scene.viewed(**PRACTICE, hidden=True, window=WINDOW, attempt=attempt)
            return Exercise(code, scene, choices.one(unseen))


def _tidy_support(
    recipe: Recipe, points: list[Node], choices: Choices, C: Fraction | None
) -> Support | None:
    """The solution with these three support vectors and random labels, if it exists and is tidy.

    All three lie on their margins, except that under a soft margin the last is a violator.
    """
    t = [choices.one((-1, 1)) for _point in points]
    K = [[recipe.kernel(x, z) for z in points] for x in points]

    # With a = λt and dᵢ = φ(xᵢ) − φ(x₀), Σa = 0 makes w = a₁d₁ + a₂d₂. G holds each dᵢ·dⱼ.
    # Point i is on its margin, as point 0 is, where w·dᵢ = tᵢ − t₀.
    G11, G12, G22 = (K[i][j] - K[i][0] - K[0][j] + K[0][0] for i, j in ((1, 1), (1, 2), (2, 2)))
    if (determinant := G11 * G22 - G12**2) == 0:
        return None
    a2 = C * t[2] if C else Fraction(G11 * (t[2] - t[0]) - G12 * (t[1] - t[0]), determinant)
    a1 = (t[1] - t[0] - G12 * a2) / G11
    a = [-a1 - a2, a1, a2]
    limit = C or MULTIPLIER_LIMIT
    if not all(0 < a[i] * t[i] < limit for i in range(2 if C else 3)):
        return None
    margin = t[2] * (t[0] + G12 * a1 + G22 * a2)  # t₂y(x₂)
    if C and not (-2 <= margin < 1 and margin != 0):
        return None
    b = t[0] - sum(a[j] * K[j][0] for j in range(3))
    denominator = math.lcm(*(value.denominator for value in (*a, b)))
    if denominator not in DENOMINATORS or denominator > recipe.max_denominator:
        return None
    return Support(points, [int(v * denominator) for v in a], int(b * denominator), denominator)


def _height(recipe: Recipe, support: Support, x: Node) -> int:
    """y(x) times the denominator."""
    terms = zip(support.a, support.points, strict=True)
    return sum(a * recipe.kernel(point, x) for a, point in terms) + support.b


def _needs_a_curve(points: np.ndarray, labels: np.ndarray) -> bool:
    """If any line separates whole-number points, so does one with a short whole-number normal."""
    heights = points @ np.array(_grid(2 * int(np.ptp(points)))).T
    return not (heights[labels < 0].max(axis=0) < heights[labels > 0].min(axis=0)).any()


def _grid(reach: int) -> list[Node]:
    return list(product(range(-reach, reach + 1), range(-reach, reach + 1)))
