"""What can be claimed of a scene in a lesson's `before` and `after`, measured with the solver."""

import tomllib
from functools import cached_property

import numpy as np

from playground.analysis import terms
from playground.analysis.hulls import closest_pair
from playground.analysis.path import PATH_VALUES
from playground.figures.regions import regions
from playground.maths import perceptron
from playground.maths.kkt import TOLERANCE
from playground.maths.mercer import judge
from playground.scene.attempt_values import Ascent
from playground.scene.edits import Configure, Erase, Target
from playground.scene.new_points import failures, new_points
from playground.scene.outcome import solve
from playground.scene.presets.loading import drawn
from playground.views.practice.smo_step import SmoStep


class Facts:
    def __init__(self, scene, earlier=None):
        self.scene, self.earlier = scene, earlier
        self.outcome = solve(scene.problem)
        self.solution = self.outcome.solution

    def __getitem__(self, name):
        """Such as "width", "λ 3" for the third point's multiplier, or "width if C = 10"."""
        name, _, changes = name.partition(" if ")
        if changes:
            return self.under(**tomllib.loads(f"changes = {{{changes}}}")["changes"])[name]
        column, _, number = name.partition(" ")
        fact = FACTS[column](self)
        return fact[int(number) - 1] if number else fact

    def under(self, **changes):
        return Facts(Configure(changes)(self.scene), self.earlier)

    @cached_property
    def failed(self):
        """Which unseen points are wrong. Those left out are counted by refitting from scratch."""
        if (new := new_points(self.scene.problem, self.scene.view)) is not None:
            return failures(self.outcome, new)
        problem, points, labels = self.scene.problem, self.outcome.points, self.outcome.labels
        if problem.settings.standardize:  # the page keeps the whole scene's scaling
            return failures(self.outcome, None)
        fewer = (Erase(Target(*target))(self.scene) for target in enumerate(problem.points))
        rest = (solve(scene.problem).solution for scene in fewer)
        values = [fit.decision(points[[i]])[0] if fit else 0 for i, fit in enumerate(rest)]
        return labels * values <= TOLERANCE

    @cached_property
    def gram(self):
        return self.outcome.kernel(self.outcome.points, self.outcome.points)

    @cached_property
    def smo(self):
        return SmoStep.of(Ascent.of(self.outcome, self.scene.view), self.outcome)

    @cached_property
    def closest(self):
        return closest_pair(self.solution, self.outcome.points)

    def by_class(self, values):
        """Those of the −1 points, then those of the +1 points."""
        return [values[self.outcome.labels == t] for t in (-1, 1)]

    @cached_property
    def perceptron(self):
        return perceptron.train(self.outcome.points, self.outcome.labels, self.outcome.kernel)


def same_boundary(facts):
    places = np.random.default_rng(0).uniform(-3, 3, (20, 2))
    return np.allclose(facts.solution.decision(places), facts.earlier.solution.decision(places))


def closed_curves(facts):
    curve = regions(facts.outcome, facts.scene.view.window).boundary
    pieces = np.split(curve, np.flatnonzero(np.isnan(curve[:, 0])))
    pieces = [piece[~np.isnan(piece[:, 0])] for piece in pieces]
    return sum(np.array_equal(piece[0], piece[-1]) for piece in pieces)


def pair(facts):
    view = facts.scene.view
    both = terms.pair(facts.outcome.kernel, *facts.outcome.points[[view.selection, view.partner]])
    return [both.direct, both.products.sum()]


def perceptron_is_narrower(facts):
    run = facts.perceptron
    a = run.counts(len(run.mistakes)) * run.labels
    nearest = (run.labels * (facts.gram @ a + a.sum())).min() / np.sqrt(a @ facts.gram @ a)
    return 2 * nearest < 0.9 * facts.solution.margin_width


def dual_parabola(facts):
    """The coefficients of λ and λ² in the dual, when all the multipliers are equal."""
    labels = facts.outcome.labels
    return [len(labels), -labels @ facts.gram @ labels / 2]


def support_heights(facts):
    """The support vectors' values of the last feature."""
    return np.unique(facts.outcome.kernel.features(facts.outcome.points)[facts["λ"] > 0, -1])


def least_unseen_percent(facts):
    """At any C of the map."""
    return min(facts.under(C=C)["unseen_percent"] for C in PATH_VALUES[2:15])


def is_best_of_grid(facts):
    grid = facts.scene.view.comparison
    cells = [facts.under(C=C, rbf_gamma=gamma) for C in grid.C for gamma in grid.rbf_gamma]
    errors = [
        failures(cell.outcome, new_points(cell.scene.problem, cell.scene.view)).sum()
        for cell in cells
    ]
    return [error for error in errors if error <= facts["failures"]] == [facts["failures"]]


def is_from_its_source(facts):
    problem, source = facts.scene.problem, drawn(facts.scene.view.source).problem
    return (problem.points, problem.labels) == (source.points, source.labels)


def first_gram_entry(facts):
    settings = facts.outcome.settings
    return facts.gram[0, 0] + settings.rule.has_ridge / settings.C


def is_stationary(facts):
    signed, weights = facts["λ"] * facts.outcome.labels, facts.solution.weights
    return np.allclose(signed @ facts.outcome.points, weights) and np.isclose(signed.sum(), 0)


def dual_has_the_ridge(facts):
    """Whether the primal's optimum is the hard margin's dual with K + I/C for K."""
    signed = facts["λ"] * facts.outcome.labels
    ridged = facts.gram + np.eye(facts["n"]) / facts["C"]
    return np.isclose(facts["λ"].sum() - signed @ ridged @ signed / 2, facts["primal"])


def bisects_the_pair(facts):
    """The pair's ends lie on the two margins, and are only the street's width apart."""
    ends = list(facts.closest.ends.values())
    is_across = np.isclose(facts["hull_distance"], facts["width"])
    return is_across and np.allclose(facts.solution.decision(ends), [-1, 1])


def hulls_shrink_with_C(facts):
    limits = [facts.under(C=facts["C"] * factor).closest.limits[1] for factor in (0.1, 0.3, 1, 10)]
    return limits == sorted(set(limits)) and limits[-1] < 1


FACTS = {
    "C": lambda f: f.outcome.settings.C,
    "class_sizes": lambda f: list(map(len, f.by_class(f.outcome.labels))),
    "class_errors": lambda f: list(map(sum, f.by_class(f["ty"] <= 0))),
    "class_percent": lambda f: 100 * np.divide(f["class_errors"], f["class_sizes"]),
    "class_penalties": lambda f: list(map(max, f.by_class(f.solution.penalties))),
    "hull_distance": lambda f: np.linalg.norm(f.closest.ends[1] - f.closest.ends[-1]),
    "total_slack": lambda f: f["ξ"].sum(),
    "smo_eta": lambda f: f.smo.eta,
    "smo_high": lambda f: f.smo.high,
    "smo_unclipped": lambda f: f.smo.unclipped,
    "smo_clipped": lambda f: f.smo.new,
    "state": lambda f: f.outcome.state.name.lower(),
    "n": lambda f: len(f.outcome.labels),
    "witness": lambda f: f.outcome.witness,
    "width": lambda f: f.solution.margin_width,
    "weights": lambda f: f.solution.weights,
    "slope": lambda f: -f.solution.weights[0] / f.solution.weights[1],
    "level": lambda f: -f.solution.bias / f.solution.weights[-1],
    "probed": lambda f: f.solution.decision(
        f.outcome.units.to_model(np.array([f.scene.view.probe]))
    )[0],
    "bias": lambda f: f.solution.bias,
    "bias_interval": lambda f: f.solution.bias_interval,
    "estimates": lambda f: terms.bias_estimates(f.solution, False)[f["λ"] > 0],
    "mean_estimate": lambda f: f["estimates"].mean(),
    "multipliers": lambda f: f.solution.multipliers,
    "largest_multiplier": lambda f: f["λ"].max(),
    "λ": lambda f: f.solution.multipliers,
    "ξ": lambda f: f.solution.slacks,
    "ty": lambda f: terms.margins(f.solution),
    "dual": lambda f: f.solution.dual_objective,
    "primal": lambda f: f.solution.primal_objective,
    "separable": lambda f: f.under(margin="hard").solution is not None,
    "training_percent": lambda f: 100 * f["misclassified"] / f["n"],
    "unseen_percent": lambda f: 100 * f.failed.mean(),
    "failures": lambda f: f.failed.sum(),
    "only_support_vectors_fail": lambda f: f["λ"][f.failed].all(),
    "support": lambda f: np.flatnonzero(f["λ"]) + 1,
    "support_vectors": lambda f: np.count_nonzero(f["λ"]),
    "on_margin": lambda f: f.solution.categories.count("on_margin"),
    "misclassified": lambda f: f.solution.categories.count("misclassified"),
    "violators_at_C": lambda f: set(f["λ"][f["ty"] < 0.999]) == {f.solution.C},
    "multipliers_are_C_slacks": lambda f: np.allclose(f["λ"], f.solution.C * (1 - f["ty"]).clip(0)),
    "features": lambda f: len(f.solution.weights),
    "primal_variables": lambda f: f["features"] + 1,
    "features_with_constant": lambda f: f["features"] + bool(f.outcome.kernel.constant_feature),
    "gram": lambda f: f.gram,
    "rank": lambda f: np.linalg.matrix_rank(f.gram),
    "gram_is_identity": lambda f: np.allclose(f.gram, np.eye(f["n"]), atol=1e-6),
    "symmetric": lambda f: judge(f.gram).symmetric,
    "positive_semidefinite": lambda f: judge(f.gram).positive_semidefinite,
    "smallest_eigenvalue": lambda f: np.linalg.eigvalsh(f.gram)[0],
    "signed_gram_sum_halved": lambda f: f.outcome.labels @ f.gram @ f.outcome.labels / 2,
    "same_gram": lambda f: np.array_equal(f.gram, f.earlier.gram),
    "same_multipliers": lambda f: np.allclose(f["λ"], f.earlier["λ"]),
    "corrections": lambda f: len(f.perceptron.mistakes),
    "perceptron_converges": lambda f: f.perceptron.converged,
} | {
    fact.__name__: fact
    for fact in (
        same_boundary,
        closed_curves,
        pair,
        perceptron_is_narrower,
        dual_parabola,
        support_heights,
        least_unseen_percent,
        is_best_of_grid,
        is_from_its_source,
        first_gram_entry,
        is_stationary,
        dual_has_the_ridge,
        bisects_the_pair,
        hulls_shrink_with_C,
    )
}
