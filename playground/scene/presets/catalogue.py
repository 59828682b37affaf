"""Ready-made scenes. The same name, size, noise and seed always give the same points."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState  # unlike Generator, its streams are frozen for good

from playground.maths.arrays import Points, Vector
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import Point, changed
from playground.scene.settings import Settings
from playground.scene.view import View, Window
from playground.text.language import N_, _

# Noise-free points for these labels.
Shape: TypeAlias = Callable[[Vector, RandomState], Points]

SQUARE = Settings(kernel="polynomial")
DEFAULT_SIZE = 60
FRESH_SIZE = 2_000


@dataclass(frozen=True)
class Generated:
    title: str
    shape: Shape
    settings: Settings
    noise: float
    view: Callable[[], View] = View  # made when it is needed, in the reader's language
    outlier: Point | None = None  # planted in place of the first point
    period: int = 2  # one point in so many has the label +1

    def scene(self, size: int = DEFAULT_SIZE, noise: float | None = None, seed: int = 0) -> Scene:
        points, labels = self._drawn(size, noise, RandomState(seed), self.outlier)
        return Scene(Problem.of(points, labels, self.settings), self.view())

    def fresh(self, noise: float | None = None, seed: int = 0) -> tuple[Points, Vector]:
        """New points from the source of this seed's scenes, whatever their size."""
        return self._drawn(FRESH_SIZE, noise, RandomState([seed, 1]), outlier=None)

    def _drawn(
        self, size: int, noise: float | None, random: RandomState, outlier: Point | None
    ) -> tuple[Points, Vector]:
        labels = np.where(np.arange(size) % self.period == 1, 1.0, -1.0)
        points = self.shape(labels, random)
        if outlier:
            points[0] = outlier
        points += (self.noise if noise is None else noise) * random.normal(size=(size, 2))
        low, high = self.view().window.corners
        low = np.maximum(low, self.settings.kernel_function().lower_bound)
        return points.clip(low + 0.1, high - 0.1).round(2) + 0.0, labels  # adding 0 turns −0 into 0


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


def _gravity_view() -> View:
    axes, classes = (_("mass m₁"), _("distance r")), (_("held"), _("pulled free"))
    return View(axes, classes, window=Window(2.8, 2.8, 3.2, 3.2))


def _parabola() -> Scene:
    """Lifted, the classes are split by w = (0, 2/3), b = −5/3."""
    points = tuple((x1, 0.0) for x1 in (-3.0, -2.0, 0.0, 1.0, 2.0, 3.0))
    settings = changed(Settings("formula", margin="hard"), {"formula": "φ(x) = (x1, x1^2)"})
    return Scene(
        Problem(points, (1, 1, -1, -1, 1, 1), settings), View(window=Window(0.0, 0.0, 4.0, 4.0))
    )


def _by_hand() -> Scene:
    points = ((-1.0, 0.0), (0.0, -1.0), (-2.0, -2.0), (1.0, 1.0), (2.0, 1.0), (1.0, 2.0))
    return Scene(Problem(points, (-1, -1, -1, 1, 1, 1), Settings(margin="hard")))


def _iris() -> Scene:
    rows = np.loadtxt(
        (files(__package__) / "iris.csv").read_text("utf-8").splitlines(), delimiter=","
    )
    names = View(
        axis_names=(_("petal length (cm)"), _("petal width (cm)")),
        class_names=("versicolor", "virginica"),
    )
    return Scene(Problem.of(rows[:, :2], rows[:, 2], Settings()), names).fitted()


PRESETS: dict[str, Generated | Fixed] = {
    "by-hand": Fixed(N_("Six points"), _by_hand),
    "separable": Generated(N_("Separable"), _discs(1.8, 1.0), Settings(C=10.0), 0.1),
    "overlapping": Generated(N_("Overlapping"), _discs(0.9, 1.0), Settings(), 0.5),
    "outlier": Generated(N_("One outlier"), _discs(1.9, 0.9), Settings(), 0.05, outlier=(0.1, 1.3)),
    "noisy": Generated(N_("Noisy"), _discs(1.0, 0.0), Settings("rbf"), 0.9),
    "unbalanced": Generated(N_("Unbalanced"), _discs(0.55, 0.0), Settings(), 0.75, period=12),
    "parabola": Fixed(N_("Parabola"), _parabola),
    "xor": Generated(N_("XOR"), _xor, SQUARE, 0.2),
    "rings": Generated(N_("Rings"), _rings, SQUARE, 0.3),
    "off-centre-rings": Generated(
        N_("Off-centre rings"), _off_centre_rings, changed(SQUARE, {"coef0": 1, "C": 10}), 0.1
    ),
    "moons": Generated(N_("Moons"), _moons, Settings("rbf", C=10.0), 0.2),
    "spirals": Generated(
        N_("Spirals"), _spirals, changed(Settings("rbf"), {"rbf_gamma": 2, "C": 10}), 0.05
    ),
    "gravity": Generated(N_("Gravity"), _gravity, Settings("log", C=1000.0), 0.0, _gravity_view),
    "iris": Fixed(
        N_("Iris petals"),
        _iris,
        N_("Measured by Edgar Anderson; published by R. A. Fisher, Annals of Eugenics 7 (1936)."),
    ),
}
