"""What can be claimed of a scene in a lesson's `before` and `after`, measured with the solver."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from playground.drawing.regions import regions
from playground.maths import perceptron
from playground.maths.mercer import judge
from playground.numerics import terms
from playground.scene.outcome import solve


class Facts:
    def __init__(self, scene, earlier=None):
        self.scene, self.earlier = scene, earlier
        self.outcome = solve(scene.problem)
        self.solution = self.outcome.solution

    def __getitem__(self, name):
        """Such as "width", or "λ 3" for the third point's multiplier."""
        column, _, number = name.partition(" ")
        fact = FACTS[column](self)
        return fact[int(number) - 1] if number else fact

    @cached_property
    def gram(self):
        return self.outcome.kernel(self.outcome.points, self.outcome.points)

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


def separable(facts):
    problem = facts.scene.problem
    return bool(solve(replace(problem, settings=replace(problem.settings, margin="hard"))).solution)


def first_gram_entry(facts):
    return facts.gram[0, 0] + (facts.outcome.settings.margin == "squared") / facts.solution.C


FACTS = {
    "state": lambda f: f.outcome.state.name.lower(),
    "n": lambda f: len(f.outcome.labels),
    "witness": lambda f: f.outcome.witness,
    "width": lambda f: f.solution.margin_width,
    "weights": lambda f: f.solution.weights,
    "slope": lambda f: -f.solution.weights[0] / f.solution.weights[1],
    "bias": lambda f: f.solution.bias,
    "bias_interval": lambda f: f.solution.bias_interval,
    "mean_estimate": lambda f: terms.bias_estimates(f.solution, False)[f["λ"] > 0].mean(),
    "multipliers": lambda f: f.solution.multipliers,
    "largest_multiplier": lambda f: f["λ"].max(),
    "λ": lambda f: f.solution.multipliers,
    "ξ": lambda f: f.solution.slacks,
    "ty": lambda f: terms.margins(f.solution),
    "dual": lambda f: f.solution.dual_objective,
    "primal": lambda f: f.solution.primal_objective,
    "support_vectors": lambda f: np.count_nonzero(f["λ"]),
    "on_margin": lambda f: f.solution.categories.count("on_margin"),
    "misclassified": lambda f: f.solution.categories.count("misclassified"),
    "violators_at_C": lambda f: set(f["λ"][f["ty"] < 0.999]) == {f.solution.C},
    "multipliers_are_C_slacks": lambda f: np.allclose(f["λ"], f.solution.C * (1 - f["ty"]).clip(0)),
    "features": lambda f: len(f.solution.weights),
    "primal_variables": lambda f: f["features"] + 1,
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
        separable,
        first_gram_entry,
    )
}
