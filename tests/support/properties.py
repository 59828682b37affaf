"""Seeded scenes of the kinds that break QP solvers, and what must hold on each."""

import math
import warnings
from dataclasses import dataclass, replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from playground import RBF, Linear, NotSeparableError, Polynomial, SolverLimitError, fit
from tests.support import oracle

LAYOUTS = ("random", "grid", "repeated", "collinear", "clusters")
DISTORTIONS = {"tiny": (1e-4, 0), "huge": (1e3, 0), "far": (1, 1e6)}
FAMILIES = ("linear", "rbf", *(f"degree {degree}" for degree in range(1, 7)))


@dataclass(frozen=True)
class Case:
    points: np.ndarray
    labels: np.ndarray
    kernel: object
    C: float
    loss: str
    class_weight: object = None

    def fit(self, start=None):
        options = {"loss": self.loss, "class_weight": self.class_weight, "start": start}
        return fit(self.points, self.labels, self.kernel, self.C, **options)

    def subset(self, rows):
        return replace(self, points=self.points[rows], labels=self.labels[rows])


def random_case(rng, layout, family, margin, most_points):
    n = round(math.exp(rng.uniform(math.log(2), math.log(most_points))))
    points = _points(rng, LAYOUTS[0] if layout in DISTORTIONS else layout, n)
    scores = [points @ rng.normal(size=2), (points**2).sum(axis=1) - 4, points.prod(axis=1)]
    noise = rng.choice([0, 0.5, 10]) * rng.normal(size=n)
    labels = np.where(scores[rng.integers(3)] + noise > 0, 1, -1)
    labels[0] = -labels[1] if abs(labels.sum()) == n else labels[0]
    scale, shift = DISTORTIONS.get(layout, (1, 0))
    C = math.inf if margin == "hard" else 10 ** (rng.integers(-6, 13) / 2)
    loss = "squared" if margin == "squared" else "hinge"
    return Case(points * scale + shift, labels, _kernel(rng, family), C, loss)


def weighted(case, rng):
    """The same scene with a C for each class. Short ratios make the most ties."""
    ratio = rng.choice([2, 3, 0.1, 1 / 3, 10 ** rng.uniform(-2, 2)])
    return replace(case, class_weight="balanced" if rng.random() < 0.5 else {-1: 1, 1: ratio})


def large_case(rng, layout, margin):
    """Enough points and a narrow enough RBF that K has high rank, and hundreds of λ are free."""
    n = int(rng.integers(300, 700))
    points = _points(rng, layout, n)
    if layout in ("grid", "collinear"):  # they have few places, so repeat them side by side
        points = points / 4 + rng.integers(-2, 3, (n, 2))
    labels = np.where(
        points.prod(axis=1) + rng.choice([0.1, 0.5, 10]) * rng.normal(size=n) > 0, 1, -1
    )
    if margin == "hard":
        points, first = np.unique(points, axis=0, return_index=True)
        labels = labels[first]
    C = math.inf if margin == "hard" else 10 ** (rng.integers(-4, 9) / 2)
    loss = "squared" if margin == "squared" else "hinge"
    return Case(points, labels, RBF(10 ** rng.uniform(0.7, 2.5)), C, loss)


def _points(rng, layout, n):
    if layout == "grid":
        return rng.integers(-3, 4, (n, 2)) * rng.choice([1, 0.5])
    if layout == "repeated":
        return rng.uniform(-3, 3, (n // 2 + 1, 2)).round(2)[rng.integers(n // 2 + 1, size=n)]
    if layout == "collinear":
        steps = rng.integers(-10, 11, (n, 1)) * rng.choice([-0.2, -0.1, 0, 0.1, 0.2], 2)
        return (steps + rng.integers(-1, 2, (n if rng.random() < 0.5 else 1, 1))).round(2)
    if layout == "clusters":
        centres = rng.uniform(-2, 2, (3, 2))[rng.integers(3, size=n)]
        return (centres + rng.normal(0, 0.4, (n, 2))).clip(-3, 3).round(2)
    return rng.uniform(-3, 3, (n, 2)).round(rng.choice([2, 15]))


def _kernel(rng, family):
    if family == "linear":
        return Linear()
    if family == "rbf":
        return RBF(10 ** rng.uniform(-2, 3))
    return Polynomial(int(family[-1]), 1.0, rng.choice([0, 0.5, 1]))


def examine(case, rng):
    """The outcome's name, and every property that failed. Other errors propagate."""
    try:
        solution = case.fit()
    except NotSeparableError as error:
        return "not separable", oracle.witness_faults(
            case.points, case.labels, case.kernel, error.witness
        )
    except SolverLimitError:
        return "limit", []
    if not solution.certified:
        return "uncertified", []
    found = oracle.faults(
        case.points, case.labels, case.kernel, case.C, case.loss, solution, case.class_weight
    )
    for check in (order, flip, warm, pruned, scikit_learn):
        try:
            if not check(case, solution, rng):
                found.append(f"property '{check.__name__}' fails")
        except SolverLimitError:
            continue  # a related scene may be past the precision that this one just met
    return "certified", found


def close(first, second, tolerance=1e-5):
    return bool(np.all(np.abs(first - second) <= tolerance * np.maximum(1, np.abs(second))))


def order(case, solution, rng):
    rows = rng.permutation(len(case.labels))
    shuffled = case.subset(rows).fit()
    return np.array_equal(shuffled.multipliers, solution.multipliers[rows]) and (
        shuffled.bias == solution.bias
    )


def flip(case, solution, rng):
    weights = case.class_weight
    if isinstance(weights, dict):
        weights = {-label: weight for label, weight in weights.items()}
    flipped = replace(case, labels=-case.labels, class_weight=weights).fit()
    return not flipped.certified or (
        close(-flipped.decision(case.points), solution.decision(case.points))
        and flipped.categories == solution.categories
    )


def warm(case, solution, rng):
    n = len(case.labels)
    moved = case.points.copy()
    moved[rng.choice(np.flatnonzero(solution.multipliers))] = case.points[rng.integers(n)] * 0.9
    earlier = [
        replace(case, points=moved, C=min(case.C, 1e6)),
        replace(case, C=min(case.C, 1e3) * rng.choice([0.5, 2])),
        replace(case.subset([*range(n), 0]), C=min(case.C, 1e6)),
        replace(case, class_weight={1: 1.5}, C=min(case.C, 1e6)),
    ][rng.integers(4)]
    again = case.fit(start=earlier.fit())
    return (
        again.certified
        and again.categories == solution.categories
        and close(again.decision(case.points), solution.decision(case.points))
    )


def pruned(case, solution, rng):
    """Without the other points w is the same, and so is b where it was unique."""
    support = case.subset(solution.multipliers > 0)
    costs = oracle.penalties(case.labels, 1, case.class_weight)  # balanced ones would change
    kept = replace(support, class_weight=dict(zip(case.labels, costs, strict=True))).fit()
    if not kept.certified:
        return True
    before, after = solution.decision(support.points), kept.decision(support.points)
    if solution.bias_interval or kept.bias_interval:
        before, after = before - before[0], after - after[0]
    return close(after, before, 1e-4)


def scikit_learn(case, solution, rng):
    """Where SVC converges its y is ours, to within what its own duality gap allows."""
    if case.loss == "squared" or math.isinf(case.C) or np.abs(case.points).max() > 3:
        return True
    gram = case.kernel(case.points, case.points)
    if solution.penalties.max() * gram.max() > 1e3:
        return True  # SVC holds K in single precision
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = SVC(
            kernel="precomputed",
            C=case.C,
            class_weight=case.class_weight,
            tol=1e-7,
            max_iter=50_000,
        )
        if model.fit(gram, case.labels).fit_status_:
            return True
    theirs, ours = model.decision_function(gram), solution.decision(case.points)
    return close(theirs - theirs.mean(), ours - ours.mean(), 1e-2)
