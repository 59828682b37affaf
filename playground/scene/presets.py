"""Ready-made scenes. The same name, size, noise and seed always give the same points."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState  # unlike Generator, its streams are frozen for good

from playground.maths.arrays import Points, Vector
from playground.scene.model import Problem, Scene, Settings, View, Window

# Noise-free points for these labels.
Shape: TypeAlias = Callable[[Vector, RandomState], Points]

SQUARE = Settings(kernel="polynomial")
DEFAULT_SIZE = 60


@dataclass(frozen=True)
class Generated:
    title: str
    shape: Shape
    settings: Settings
    noise: float
    view: View = View()  # noqa: RUF009 (it is frozen)

    def scene(self, size: int = DEFAULT_SIZE, noise: float | None = None, seed: int = 0) -> Scene:
        random = RandomState(seed)
        labels = np.where(np.arange(size) % 2, 1.0, -1.0)
        points = self.shape(labels, random)
        points += (self.noise if noise is None else noise) * random.normal(size=(size, 2))
        low, high = self.view.window.corners
        if self.settings.kernel == "log":
            low = np.zeros(2)
        points = points.clip(low + 0.1, high - 0.1).round(2) + 0.0  # adding 0 turns −0 into 0
        return Scene(Problem.of(points, labels, self.settings), self.view)


@dataclass(frozen=True)
class Fixed:
    title: str
    scene: Callable[[], Scene]
    credit: str = ""


def _polar(radius: Vector, angle: Vector) -> Points:
    return np.column_stack((radius * np.cos(angle), radius * np.sin(angle)))


def _spread(labels: Vector, random: RandomState) -> Vector:
    """Values in [0, 1) that each class covers evenly."""
    pairs = (len(labels) + 1) // 2
    return (np.arange(len(labels)) // 2 + random.uniform(size=len(labels))) / pairs


def _discs(distance: float, radius: float) -> Shape:
    def shape(labels: Vector, random: RandomState) -> Points:
        radii, angles = random.uniform(size=(2, len(labels)))
        centers = np.outer(labels, (0.8 * distance, 0.6 * distance))
        return centers + _polar(radius * np.sqrt(radii), 2 * np.pi * angles)

    return shape


def _outlier(labels: Vector, random: RandomState) -> Points:
    points = _discs(1.9, 0.9)(labels, random)
    points[0] = (0.1, 1.3)
    return points


def _xor(labels: Vector, random: RandomState) -> Points:
    sides = np.where(np.arange(len(labels)) % 4 < 2, 1.4, -1.4)
    return np.column_stack((sides, sides * labels)) + _discs(0, 0.8)(labels, random)


def _rings(labels: Vector, random: RandomState) -> Points:
    return _polar(np.where(labels > 0, 1.25, 2.25), 2 * np.pi * _spread(labels, random))


def _off_centre_rings(labels: Vector, random: RandomState) -> Points:
    return 0.65 * _rings(labels, random) + (1.1, 0.8)


def _moons(labels: Vector, random: RandomState) -> Points:
    return _polar(1.5 * labels, np.pi * _spread(labels, random)) - np.outer(labels, (0.75, 0.35))


def _spirals(labels: Vector, random: RandomState) -> Points:
    turn = np.sqrt(0.02 + 0.98 * _spread(labels, random))
    return _polar(2.7 * turn * labels, 2.5 * np.pi * turn)


def _gravity(labels: Vector, random: RandomState) -> Points:
    """With m₂ and f fixed, the force wins (+1) above the parabola m₁ = r²/4."""
    border = 0.7 + 4 * _spread(labels, random)
    clearance = (
        0.12 + np.where(labels > 0, 1.0, 0.45 * border) * random.uniform(size=len(labels)) ** 2
    )
    return np.column_stack((border**2 / 4, border + labels * clearance))


def _by_hand() -> Scene:
    points = ((-1.0, 0.0), (0.0, -1.0), (-2.0, -2.0), (1.0, 1.0), (2.0, 1.0), (1.0, 2.0))
    return Scene(Problem(points, (-1, -1, -1, 1, 1, 1), Settings(margin="hard")))


def _iris() -> Scene:
    rows = np.loadtxt(
        (files("playground.scene") / "iris.csv").read_text("utf-8").splitlines(), delimiter=","
    )
    names = View(
        axis_names=("petal length (cm)", "petal width (cm)"),
        class_names=("versicolor", "virginica"),
    )
    return Scene(Problem.of(rows[:, :2], rows[:, 2], Settings()), names).fitted()


PRESETS: dict[str, Generated | Fixed] = {
    "by-hand": Fixed("By hand", _by_hand),
    "separable": Generated("Separable", _discs(1.8, 1.0), Settings(C=10.0), 0.1),
    "overlapping": Generated("Overlapping", _discs(0.9, 1.0), Settings(), 0.5),
    "outlier": Generated("One outlier", _outlier, Settings(), 0.05),
    "xor": Generated("XOR", _xor, SQUARE, 0.2),
    "rings": Generated("Rings", _rings, SQUARE, 0.3),
    "off-centre-rings": Generated(
        "Off-centre rings", _off_centre_rings, Settings("polynomial", coef0=1.0, C=10.0), 0.1
    ),
    "moons": Generated("Moons", _moons, Settings("rbf", C=10.0), 0.2),
    "spirals": Generated("Spirals", _spirals, Settings("rbf", rbf_gamma=2.0, C=10.0), 0.05),
    "gravity": Generated(
        "Gravity",
        _gravity,
        Settings("log", C=1000.0),
        0.0,
        View(Window(2.8, 2.8, 3.2, 3.2), ("mass m₁", "distance r"), ("held", "pulled free")),
    ),
    "iris": Fixed(
        "Iris petals",
        _iris,
        "Measured by Edgar Anderson; published by R. A. Fisher, Annals of Eugenics 7 (1936).",
    ),
}


def first_scene() -> Scene:
    return PRESETS["rings"].scene()
