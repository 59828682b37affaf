"""The drawing's oracle: seeded scenes, and what `regions` must show for y(x) in each.

y is summed from λ, with each kernel written out again here. Lengths are in pixels.
"""

import numpy as np
from scipy.spatial import cKDTree

from playground.drawing.regions import regions
from playground.scene.kernels import KERNELS
from playground.scene.margins import MARGINS
from playground.scene.model import Problem, Settings, Window
from playground.scene.outcome import solve

WITHIN = 2.0
TOLERANCE = 1e-6


def _dot(x, z):
    return x[0] * z[0] + x[1] * z[1]


def _apart(x, z):
    return (x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2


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
    "1 / ((x1 - 0.123) * (z1 - 0.123)) + x2 * z2": lambda x, z: (
        1 / ((x[0] - 0.123) * (z[0] - 0.123)) + x[1] * z[1]
    ),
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
    with np.errstate(all="ignore"):
        for a, z in zip(solution.multipliers * outcome.labels, placed, strict=True):
            if a:
                term = a * KAPPA[settings.kernel](settings, points.T, z)
                y, size = y + term, size + np.abs(term)
    return y, 1e-14 * size


def is_inside(outline, places):
    """By the even-odd rule, a row of places at a time."""
    inside, (x0, y0), (x1, y1) = np.zeros(len(places), bool), outline.T, np.roll(outline, 1, 0).T
    order = np.argsort(places[:, 1], kind="stable")
    heights, starts = np.unique(places[order, 1], return_index=True)
    for height, row in zip(heights, np.split(order, starts[1:]), strict=True):
        k = np.flatnonzero((y0 > height) != (y1 > height))
        crossings = np.sort(x0[k] + (height - y0[k]) / (y1[k] - y0[k]) * (x1[k] - x0[k]))
        inside[row] = crossings.searchsorted(places[row, 0]) % 2 == 1
    return inside


def along(curve, step):
    """Places on a curve, no more than a step apart."""
    moves = np.diff(curve, axis=0)
    is_drawn = ~np.isnan(moves).any(axis=1)
    starts, moves = curve[:-1][is_drawn], moves[is_drawn]
    counts = np.ceil(np.hypot(*moves.T) / step).astype(int).clip(1) + 1
    k = np.arange(len(counts)).repeat(counts)
    shares = (np.arange(len(k)) - (counts.cumsum() - counts)[k]) / (counts[k] - 1)
    return starts[k] + shares[:, None] * moves[k]


class Audit:
    """Compares one picture with y, on a shifted lattice and at the training points."""

    def __init__(self, outcome, window, rng, pixels=600, samples=150, drawn=None):
        self.outcome, self.pixels, self.rng = outcome, pixels, rng
        self.origin, self.pixel = window.corners[0], np.ptp(window.corners, axis=0) / pixels
        self.drawn = drawn or regions(outcome, window, pixels)
        lines = (np.arange(samples)[:, None] + rng.random(2)) * pixels / samples
        self.lattice = np.stack(np.meshgrid(*lines.T), axis=-1)
        points = self.in_pixels(outcome.placed)
        points = points[((points > 0) & (points < pixels)).all(axis=1)]
        self.places = np.vstack((self.lattice.reshape(-1, 2), points))
        self.values, self.rounding = self.y(self.places)

    def in_pixels(self, points):
        return (points - self.origin) / self.pixel

    def y(self, places):
        values, rounding = decision(self.outcome, places.reshape(-1, 2) * self.pixel + self.origin)
        return values.reshape(places.shape[:-1]), rounding.reshape(places.shape[:-1])

    def faults(self):
        drawn, found = self.drawn, {}
        for t in (-1, 1):
            side, beyond = sorted((t * TOLERANCE, t * np.inf)), sorted((t, t * np.inf))
            found[f"side {t}"] = self.wrongly_tinted(drawn.sides[t], *side, slack=0)
            found[f"beyond {t}"] = self.wrongly_tinted(drawn.beyond[t], *beyond, slack=TOLERANCE)
            found[f"missing margin {t}"] = self.missing(drawn.margins, t)
        found["undecided"] = self.wrongly_tinted(drawn.undecided, -TOLERANCE, TOLERANCE, slack=0)
        found["missing boundary"] = self.missing(drawn.boundary, 0)
        found["false boundary"] = self.false_boundary()
        found["false margin"] = self.false_margins()
        return [f"{name} at pixel {at[0].round(1)}" for name, at in found.items() if len(at)]

    def wrongly_tinted(self, outline, low, high, slack):
        """Places whose tint, or lack of it, is right for no y within two pixels."""
        tinted, doubt = is_inside(self.in_pixels(outline), self.places), self.rounding + slack
        may_be_in = (self.values >= low - doubt) & (self.values <= high + doubt)
        must_be_in = (self.values > low + doubt) & (self.values < high - doubt)
        suspects = self.some(self.places[np.where(tinted, ~may_be_in, must_be_in)])
        edges = [edge + by for edge in (low, high) for by in {-slack, slack} if np.isfinite(edge)]
        return self.far_from(suspects, edges, clearly=0, edge_counts=True)

    def false_boundary(self):
        """Places on it with no clear change of sign within two pixels."""
        places = self.some(along(self.in_pixels(self.drawn.boundary), 2))
        return self.far_from(places, [0], clearly=TOLERANCE / 2)

    def false_margins(self):
        """A margin may shrink to a support vector, and is drawn at any zoom."""
        outcome, places = self.outcome, self.some(along(self.in_pixels(self.drawn.margins), 2))
        sizes = np.abs(decision(outcome, outcome.placed)[0])
        on_margin = self.in_pixels(outcome.placed[np.abs(sizes - 1) <= TOLERANCE])
        places = places[cKDTree(on_margin).query(places)[0] > WITHIN]
        is_close_up = np.ptp(self.in_pixels(outcome.placed), axis=0).max() > 50 * self.pixels
        return self.far_from(places, [-1, 1], clearly=0 if is_close_up else TOLERANCE / 2)

    def missing(self, curve, level):
        """Clear crossings of the level, with no curve within two pixels."""
        shape = self.lattice.shape[:2]
        above = self.values[: np.prod(shape)].reshape(shape) - level
        starts, ends = [], []
        for sides, lattice in ((above, self.lattice), (above.T, self.lattice.swapaxes(0, 1))):
            crosses = np.sign(sides[1:]) * np.sign(sides[:-1]) < 0
            starts.append(lattice[:-1][crosses])
            ends.append(lattice[1:][crosses])
        near, far = np.hsplit(self.some(np.hstack((np.vstack(starts), np.vstack(ends)))), 2)
        start = self.y(near)[0] - level
        for _ in range(10):
            middle = (near + far) / 2
            is_before = (np.sign(self.y(middle)[0] - level) == np.sign(start))[:, None]
            near, far = np.where(is_before, middle, near), np.where(is_before, far, middle)
        values, rounding = self.y(middle[:, None] + _disc(0.5, 1))
        clear = 2 * TOLERANCE + rounding
        crosses = (values - level > clear).any(axis=1) & (level - values > clear).any(axis=1)
        places = middle[crosses & ~self.is_pole(middle, level)]
        drawn = along(self.in_pixels(curve), 0.25)
        return places[cKDTree(drawn).query(places)[0] > WITHIN]

    def is_pole(self, places, level):
        """|y| is far larger here than at some place a little way off, in every line through it."""
        sizes = np.abs(self.y(places[:, None] + _disc(0.5, 1))[0] - level)
        return sizes[:, len(sizes.T) // 2] > 4 * sizes.min(axis=1, initial=np.inf) + 4

    def far_from(self, places, levels, clearly, edge_counts=False):
        """Those places with none of the levels within two pixels, looking ever more closely."""
        for rings in (1, 4, 16, 90):
            places = places[:: 1 + len(places) * rings**2 // 20_000]
            values, rounding = self.y(places[:, None] + _disc(WITHIN, rings))
            is_near = edge_counts & np.isnan(values).any(axis=1) & ~np.isnan(values).all(axis=1)
            for level in levels:
                above, below = values + rounding - level, level - values + rounding
                is_near |= (above >= clearly).any(axis=1) & (below >= clearly).any(axis=1)
            places = places[~is_near]
        return np.array([p for p in places if not self.dips_to(p, levels)]).reshape(-1, 2)

    def dips_to(self, place, levels):
        """Whether a sliver or a speck, too thin for any lattice, passes a level near the place."""
        points = self.in_pixels(self.outcome.placed)
        seeds = np.vstack((place + _disc(WITHIN, 8), points))
        for level in levels:
            here = self.y(place[None])[0][0] - level
            tried, radius = seeds, WITHIN / 4
            for _ in range(12):
                tried = tried[np.hypot(*(tried - place).T) <= WITHIN + 1e-9]
                heights = np.nan_to_num(np.sign(here) * (self.y(tried)[0] - level), nan=np.inf)
                if heights.min() < -TOLERANCE:
                    return True
                tried, radius = tried[heights.argmin()] + _disc(radius, 4), radius / 3
        return False

    def some(self, rows, most=1_500):
        return rows if len(rows) <= most else rows[self.rng.choice(len(rows), most, replace=False)]


def _disc(radius, rings):
    steps = np.indices((2 * rings + 1,) * 2).reshape(2, -1).T / rings - 1
    return radius * steps[np.hypot(*steps.T) <= 1]


def examine(outcome, window, rng, **options):
    """What kind of picture it is, and every fault in it. A rough picture promises nothing."""
    if outcome.solution is None or not outcome.solution.certified:
        regions(outcome, window)
        return "no certified solution", []
    audit = Audit(outcome, window, rng, **options)
    return ("rough", []) if audit.drawn.is_rough else ("checked", audit.faults())
