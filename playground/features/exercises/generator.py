"""Exercises to do by hand: whole-number points whose one answer is in tidy fractions.

They are made backwards. A few support vectors are drawn until their KKT equations have a tidy
solution, and the other points are then put beyond the margins. The solver takes no part, so a seed
gives the same exercise for good.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState  # unlike Generator, its streams are frozen for good

from playground.errors import InputError
from playground.maths.arrays import Matrix, Points, Vector
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import changed
from playground.scene.settings import Settings
from playground.text.language import N_, _

DENOMINATORS = (1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20)  # that λ and b have in common
MULTIPLIER_LIMIT = 3  # a larger λ comes with a street too narrow to draw
BATCH = 256


@dataclass(frozen=True)
class Recipe:
    title: str
    settings: tuple[Settings, ...]  # one is drawn
    on_margin: tuple[int, ...]  # likewise: how many points have 0 < λ < C
    reach: int  # of the coordinates
    violators: int = 0


SQUARE = Settings("polynomial", margin="hard")
RECIPES = {
    "hard": Recipe(N_("Hard margin"), (Settings(margin="hard"),), (2, 3, 3), reach=3),
    "soft": Recipe(
        N_("Soft margin with a violator"),
        tuple(Settings(C=C) for C in (0.5, 1.0, 2.0)),
        on_margin=(2, 3),
        reach=3,
        violators=1,
    ),
    "degree-2": Recipe(N_("Degree 2"), (SQUARE, changed(SQUARE, {"coef0": 1})), (2, 3, 3), reach=2),
}
KINDS = {name: recipe.title for name, recipe in RECIPES.items()}


class Support(NamedTuple):
    """Support vectors with whole numbers a and b: y(x) = (Σ aⱼκ(xⱼ,x) + b) / denominator."""

    points: Points
    a: Vector
    b: float
    denominator: float


def exercise(kind: str, seed: int) -> Scene:
    if kind not in RECIPES:
        raise InputError(
            _("Choose one of these kinds of exercise: {kinds}.", kinds=", ".join(KINDS))
        )
    recipe, random = RECIPES[kind], RandomState(seed % 2**32)
    settings = recipe.settings[random.randint(len(recipe.settings))]
    on_margin = random.choice(recipe.on_margin)
    kernel, grid = settings.kernel_function(), _grid(recipe.reach)
    while True:
        for support in _tidy_supports(grid, settings, on_margin, recipe.violators, random):
            # Far from the margin a point is too easy to rule out; on it, λ might not be unique.
            y = (support.a @ kernel(support.points, grid) + support.b) / support.denominator
            is_taken = (grid[:, None] == support.points).all(axis=2).any(axis=1)
            room = np.flatnonzero((np.abs(y) > 1) & (np.abs(y) <= 4) & ~is_taken)
            size = random.randint(max(4, len(support.a) + 1), 9)
            others = random.permutation(room)[: size - len(support.a)]
            points = np.vstack((support.points, grid[others]))
            labels = np.sign([*support.a, *y[others]])
            is_balanced = len(points) == size and abs(labels.sum()) <= min(2, size - 4)
            if is_balanced and (kernel.is_linear or _needs_a_curve(points, labels)):
                order = np.lexsort((points[:, 1], points[:, 0], labels))
                return Scene(Problem.of(points[order], labels[order], settings)).fitted()


def _tidy_supports(
    grid: Points, settings: Settings, free: int, violators: int, random: RandomState
) -> list[Support]:
    """From a batch of draws. In each, the first `free` points are on their margins."""
    picks = random.randint(len(grid), size=(BATCH, free + violators))
    K = settings.kernel_function()(grid, grid)[picks[:, :, None], picks[:, None, :]]
    t = random.choice((-1.0, 1.0), picks.shape)
    bounded = settings.C * t[:, free:]  # a = λt of the violators

    # y(xᵢ) = tᵢ for each free point, and Σa = 0.
    system = np.ones((BATCH, free + 1, free + 1))
    system[:, :free, :free], system[:, free, free] = K[:, :free, :free], 0
    shortfalls = t[:, :free] - np.vecdot(K[:, :free, free:], bounded[:, None])
    unknowns, denominators = _solved(system, np.column_stack((shortfalls, -bounded.sum(axis=1))))
    a, b = np.hstack((unknowns[:, :free], bounded * denominators)), unknowns[:, free:]

    multipliers = (a * t / denominators)[:, :free]
    margins = (t * (np.vecdot(K, a[:, None]) + b) / denominators)[:, free:]
    is_good = (
        ((multipliers > 0) & (multipliers < min(settings.penalty, MULTIPLIER_LIMIT))).all(axis=1)
        & ((margins < 1) & (margins != 0) & (margins >= -2)).all(axis=1)
        & (np.diff(np.sort(picks)) > 0).all(axis=1)
        & np.isin(denominators[:, 0], DENOMINATORS)
    )
    return [
        Support(grid[picks[k]], a[k], b[k, 0], denominators[k, 0]) for k in is_good.nonzero()[0]
    ]


def _solved(systems: Matrix, targets: Matrix) -> tuple[Matrix, Matrix]:
    """Whole numerators over their least denominator; 0 where a system is singular.

    By Cramer's rule the determinant clears the fractions, and doubling it allows for C = ½.
    """
    denominators = 2 * np.abs(np.linalg.det(systems)).round()[:, None]
    regular = denominators[:, 0] > 0
    numerators = np.zeros_like(targets)
    numerators[regular] = np.linalg.solve(systems[regular], targets[regular, :, None])[..., 0]
    whole = np.hstack((numerators * denominators, np.maximum(denominators, 1))).round().astype(int)
    reduced = whole / np.gcd.reduce(whole, axis=1, keepdims=True)
    return reduced[:, :-1], reduced[:, -1:]


def _needs_a_curve(points: Points, labels: Vector) -> bool:
    """If any line separates whole-number points, so does one with a short whole-number normal."""
    heights = points @ _grid(2 * int(np.ptp(points))).T
    return not (heights[labels < 0].max(axis=0) < heights[labels > 0].min(axis=0)).any()


def _grid(reach: int) -> Points:
    return np.array(list(product(range(-reach, reach + 1), repeat=2)), dtype=float)
