"""Seeded scenes for the drawing's oracle, and y(x) with each kernel written out again."""

import numpy as np

from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS
from playground.scene.specs.margins import MARGINS
from playground.scene.view import Window

POLE = 0.123
WITH_POLE = f"1 / ((x1 - {POLE}) * (z1 - {POLE})) + x2 * z2"


def _dot(x, z):
    return x[0] * z[0] + x[1] * z[1]


def _apart(x, z):
    return (x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2


def _mapped(phi):
    return lambda x, z: sum(u * v for u, v in zip(phi(x), phi(z), strict=True))


FORMULAS = {
    "exp(-‖x - z‖)": lambda x, z: np.exp(-np.sqrt(_apart(x, z))),
    "exp(-100 * ‖x - z‖^2)": lambda x, z: np.exp(-100 * _apart(x, z)),
    "x·z + exp(-400 * ‖x - z‖^2)": lambda x, z: _dot(x, z) + np.exp(-400 * _apart(x, z)),
    "1 / (1 + 25 * ‖x - z‖^2)": lambda x, z: 1 / (1 + 25 * _apart(x, z)),
    "(x·z + 1)^3": lambda x, z: (_dot(x, z) + 1) ** 3,
    "cos(2 * (x1 - z1)) + x2 * z2": lambda x, z: np.cos(2 * (x[0] - z[0])) + x[1] * z[1],
    "sqrt(x1 + 4) * sqrt(z1 + 4) + x2 * z2": lambda x, z: (
        np.sqrt(x[0] + 4) * np.sqrt(z[0] + 4) + x[1] * z[1]
    ),
    "φ(x) = (x1, x2, x1^2 + x2^2)": _mapped(lambda x: (x[0], x[1], _dot(x, x))),
    "φ(x) = (ln(x1 + 4), abs(x2))": _mapped(lambda x: (np.log(x[0] + 4), np.abs(x[1]))),
    "φ(x) = (sin(3 * x1), x2)": _mapped(lambda x: (np.sin(3 * x[0]), x[1])),
    WITH_POLE: lambda x, z: 1 / ((x[0] - POLE) * (z[0] - POLE)) + x[1] * z[1],
}
KAPPA = {
    "linear": lambda s, x, z: _dot(x, z),
    "polynomial": lambda s, x, z: (s.gamma * _dot(x, z) + s.coef0) ** s.degree,
    "rbf": lambda s, x, z: np.exp(-s.rbf_gamma * _apart(x, z)),
    "log": lambda s, x, z: _dot(np.log(x), np.log(z)),
    "formula": lambda s, x, z: FORMULAS[s.formula](x, z),
}
LAYOUTS = ("random", "rings", "mirrored", "square", "line")
ZOOMS = (1, 1, 1, 3, 10, 100, 1e4, 0.1, 1e-3, 1e-5)


def random_scene(rng, kernel=None, most_points=60, **chosen):
    """An outcome, and a window onto it. Sliders are at an end as often as between."""

    def slider(low, high):
        return float(rng.choice([low, high, 1, low * (high / low) ** rng.random()]))

    kernel = kernel or str(rng.choice([*KERNELS, "polynomial", "rbf", "rbf"]))
    drawn = {
        "degree": int(rng.integers(1, 7)),
        "gamma": slider(0.01, 1000) if rng.random() < 0.4 else 1.0,
        "coef0": float(rng.choice([0, 1, 10])),
        "rbf_gamma": slider(0.01, 1000),
        "formula": str(rng.choice(list(FORMULAS))),
        "margin": str(rng.choice([*MARGINS, "soft", "soft"])),
        "C": slider(1e-3, 1e6),
        "standardize": kernel != "log" and bool(rng.random() < 0.25),
    }
    settings = Settings(kernel, **drawn | chosen)
    points, labels = _points(rng, rng.choice(LAYOUTS), round(2 * (most_points / 2) ** rng.random()))
    if settings.standardize:
        points = points * (40, 0.2) + (1000, -3)
    problem = Problem.of(np.exp(points / 2) if kernel == "log" else points, labels, settings)
    outcome, fitted, zoom = solve(problem), Window.around(problem), float(rng.choice(ZOOMS))
    halves = zoom * np.array([fitted.half_width, fitted.half_height])
    center = np.array([fitted.x, fitted.y])
    if zoom < 1 and outcome.solution:
        center = _on_a_curve(rng, outcome)
    center = center + halves * rng.uniform(-0.5, 0.5, 2) * rng.integers(2)
    return outcome, Window(*center.tolist(), *halves.tolist())


def _points(rng, layout, n):
    points = rng.uniform(-3, 3, (n, 2)).round(2)
    if layout == "mirrored":
        half = points[: n // 2]
        return np.vstack((half, half * (-1, rng.choice([-1, 1])))), np.repeat([1, -1], n // 2)
    if layout == "square":
        side = rng.choice([2, 4])
        cells = np.indices((side, side)).reshape(2, -1).T
        return cells - (side - 1) / 2, (-1) ** (cells @ (1, rng.integers(2)))
    if layout == "line":
        points = points[:, :1] * rng.choice([0, 0.5, 1], 2).clip((0.5, 0))
    scores = (points**2).sum(axis=1) - 4 if layout != "random" else points @ rng.normal(size=2)
    labels = np.where(scores + rng.choice([0, 3]) * rng.normal(size=n) > 0, 1, -1)
    labels[0] = -labels[1] if abs(labels.sum()) == n else labels[0]
    return points, labels


def _on_a_curve(rng, outcome):
    """A place worth zooming in on: where y passes a level, between its least and its most."""
    values, level = outcome.solution.values, rng.integers(-1, 2)
    low, high = outcome.placed[[values.argmin(), values.argmax()]]
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if decision(outcome, middle[None])[0][0] < level else (low, middle)
        )
    return middle


def decision(outcome, points):
    """y at points in the user's coordinates, and how far rounding may have moved it."""
    solution, settings, placed = outcome.solution, outcome.settings, outcome.placed
    if settings.standardize:
        mean, spread = placed.mean(axis=0), np.where(np.ptp(placed, axis=0), placed.std(axis=0), 1)
        points, placed = (points - mean) / spread, (placed - mean) / spread
    y, size = np.full(len(points), solution.bias), np.full(len(points), abs(solution.bias))
    # A kernel that is not written out above is taken at its word.
    kappa = KAPPA.get(settings.kernel, lambda _, x, z: outcome.kernel(x.T, z[None])[:, 0])
    with np.errstate(all="ignore"):
        for a, z in zip(solution.multipliers * outcome.labels, placed, strict=True):
            if a:
                # Where w = 0 is reported, what the terms leave over is not part of y.
                term = outcome.has_boundary * a * kappa(settings, points.T, z)
                y, size = y + term, size + np.abs(term)
    return y, 1e-14 * size
