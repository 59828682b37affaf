"""The drawing's oracle: what `regions` must show for y(x). Lengths are in pixels."""

import numpy as np
from scipy.spatial import cKDTree

from playground.figures.regions import regions
from tests.support.picture_scenes import POLE, WITH_POLE, decision

WITHIN = 2.0
TOLERANCE = 1e-6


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
        lines = 0.5 + (np.arange(samples)[:, None] + rng.random(2)) * (pixels - 1) / samples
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
        on_margin = self.in_pixels(outcome.placed[np.abs(sizes - 1) <= 1e-3])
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
        is_by_blank = np.isnan(self.y(middle[:, None] + _disc(WITHIN, 1))[0]).any(axis=1)
        places = middle[crosses & ~is_by_blank & ~self.is_by_pole(middle)]
        if level:
            places = places[~self.is_speck(places, level)]
        drawn = along(self.in_pixels(curve), 0.25)
        return places[cKDTree(drawn).query(places)[0] > WITHIN]

    def is_speck(self, places, level):
        """A margin that has shrunk to under two pixels around a point, whose mark hides it."""
        around = self.y(places[:, None] + 1.5 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]))[0]
        distances = cKDTree(self.in_pixels(self.outcome.placed)).query(places)[0]
        return (distances < WITHIN) & (np.ptp(np.sign(around - level), axis=1) == 0)

    def is_by_pole(self, places):
        """y passes every level there without a curve, and may cross one closer than a pixel."""
        settings = self.outcome.settings
        if settings.kernel != "formula" or settings.formula != WITH_POLE:
            return np.zeros(len(places), bool)
        pole = self.in_pixels(self.outcome.units.to_user(np.array([POLE, 0])))
        return np.abs(places[:, 0] - pole[0]) < 2 * WITHIN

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
            around = self.y(seeds[np.hypot(*(seeds - place).T) <= WITHIN])[0] - level
            if (around > TOLERANCE).any() and (around < -TOLERANCE).any():
                return True
            tried, radius = seeds, WITHIN / 4
            for _ in range(12):
                tried = tried[np.hypot(*(tried - place).T) <= WITHIN + 1e-9]
                values, rounding = self.y(tried)
                heights = np.nan_to_num(np.sign(here) * (values - level) - rounding, nan=np.inf)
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
