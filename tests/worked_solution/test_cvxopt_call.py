"""The copied code is run, and must give what the panel shows."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pytest
from pytest import approx

from playground import fit
from playground.maths.kernels import Kernel
from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS
from playground.text.markup import to_html
from playground.worked_solution.cvxopt_call import Call
from tests.support.printed import table, value

POINTS = np.array([(1, 1), (1.5, 0.5), (0.5, 1.2), (1.2, 1.9), (0.7, 0.4), (2.5, 2), (2, 3.1)])
LABELS = [-1, -1, -1, -1, -1, 1, 1]
CASES = {
    **{name: {"kernel": name} for name in KERNELS},
    "cubic": {"kernel": "polynomial", "degree": 3, "gamma": 1 / 3, "coef0": 0.5},
    "typed map": {"kernel": "formula", "formula": "φ(x) = (x1, √2 x1 x2, ln x2)"},
    "standardised": {"kernel": "rbf", "rbf_gamma": 0.3, "standardize": True},
    "balanced": {"weighting": "balanced"},
    "ratio": {"kernel": "rbf", "weighting": "ratio", "class_weights": (3.0, 0.5)},
}


def call(points, labels, **settings):
    outcome = solve(Problem.of(np.array(points, float), labels, Settings(**settings)))
    return Call.of(outcome, outcome.solution)


def run(script):
    names = {}
    exec(script, names)
    return names


@pytest.mark.parametrize("margin", ["hard", "soft", "squared"])
@pytest.mark.parametrize("case", CASES)
def test_the_script_makes_the_call_that_is_shown(case, margin):
    made = call(POINTS, LABELS, margin=margin, C=0.7, **CASES[case])
    ran = run(made.script())
    assert len(made.script().splitlines()) <= 14
    for name, matrix in made.qp._asdict().items():
        assert ran[name] == approx(matrix)
    assert -ran["result"]["primal objective"] == approx(made.solution.dual_objective, 1e-5)
    y = ran["gram"] @ (ran["multipliers"] * ran["labels"]) + ran["bias"]
    assert np.ptp(y - made.solution.values) < 0.01
    low, high = made.solution.bias_interval or [made.solution.bias] * 2
    assert low - 0.01 < ran["bias"] < high + 0.01
    for i, raw, exact, _ in table(made.answer())[1:]:
        assert value(raw) == approx(ran["multipliers"][int(i) - 1], 1e-4)
        assert value(exact) == approx(made.solution.multipliers[int(i) - 1], 1e-6)
    assert "svm-unset" not in to_html(made.matrices() + made.answer())


def test_a_kernel_without_code_is_written_as_its_gram_matrix():
    @dataclass(frozen=True)
    class Cauchy(Kernel):
        def __call__(self, x, z):
            return 1 / (1 + ((x[:, None] - z) ** 2).sum(axis=2))

    solution = fit(POINTS, LABELS, Cauchy())
    made = Call.of(replace(call(POINTS, LABELS).outcome, solution=solution), solution)
    assert run(made.script())["multipliers"] == approx(solution.multipliers, abs=1e-4)


def test_the_matrices_are_printed_with_the_scenes_numbers():
    shown = re.findall(
        r"(\w) = \\begin\{pmatrix\} (.*?) \\end", call([(1, 2), (3, 0)], [-1, 1], C=5).matrices()
    )
    assert dict(shown) == {
        "P": r"5 & -3 \\ -3 & 9",
        "q": r"-1 \\ -1",
        "G": r"-1 & 0 \\ 0 & -1 \\ 1 & 0 \\ 0 & 1",
        "h": r"0 \\ 0 \\ 5 \\ 5",
        "A": "-1 & 1",
        "b": "0",
    }


def test_the_threshold_takes_a_point_on_the_margin_for_a_support_vector():
    answer = call([(-1, 0), (1, 0), (1, 1)], [-1, 1, 1], C=10).answer()
    assert "counts **3** support vectors, where there are **2**" in answer
    assert table(answer)[3][2:] == ["0", "✗ false"]


def test_the_threshold_misses_every_support_vector_of_a_wide_scene():
    answer = call([(-1000, 0), (1000, 0)], [-1, 1], margin="hard").answer()
    assert "missed: 2" in answer and "no point to average" in answer


def test_the_mean_over_all_support_vectors_is_not_b():
    answer = call([(-1, 1), (-1, -1), (1, 1), (1, -1), (-2, 0)], [-1, -1, 1, 1, 1], C=10).answer()
    assert "gives $0.6$. In fact $b = 0$." in answer
