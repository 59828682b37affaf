"""`fit` as a program meets it: bad input, limits, scales, threads and warm starts."""

import math
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cvxopt.solvers
import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.svm import SVC

import playground
from playground import RBF, InputError, Linear, Polynomial, SolverLimitError, fit
from playground.deadline import Deadline, pacer
from playground.maths.kernels import Log
from playground.solver.fit import PreparedProblem
from tests.support import oracle
from tests.support.properties import DISTORTIONS, FAMILIES, LAYOUTS, examine, random_case

POINTS, LABELS = [(0, 0), (1, 1), (2, 0)], [-1, 1, 1]


def moons(n):
    points, classes = make_moons(n, noise=0.25, random_state=1)
    return points, 2.0 * classes - 1


def is_well_within_precision(case):
    """docs/solver.md promises C·max K up to about 1e10. The hard margin's λ have no such bound."""
    if math.isfinite(case.C):
        return case.C * case.kernel(case.points, case.points).max() <= 1e8
    is_plain = np.abs(case.points).max() <= 3 and np.ptp(case.points) >= 0.1
    return case.kernel.is_linear or (is_plain and getattr(case.kernel, "degree", math.inf) <= 3)


@pytest.mark.parametrize("margin", ["soft", "squared", "hard"])
@pytest.mark.parametrize("layout", [*LAYOUTS, *DISTORTIONS])
def test_every_scene_within_precision_is_answered_and_every_answer_is_right(layout, margin):
    rng = np.random.default_rng([*layout.encode(), *margin.encode()])
    for family in FAMILIES * 2:
        case = random_case(rng, layout, family, margin, most_points=40)
        outcome, faults = examine(case, rng)
        assert faults == [], case
        if is_well_within_precision(case):
            assert outcome in ("certified", "not separable"), case


def test_the_oracle_notices_a_wrong_answer():
    points, labels = moons(30)
    right = fit(points, labels, RBF(), C=10)
    for wrong in (
        replace(right, bias=right.bias + 1e-4),
        replace(right, categories=right.categories[::-1]),
    ):
        assert oracle.faults(points, labels, RBF(), 10, "hinge", wrong)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"points": [(0, 0), (1, math.nan), (2, 0)]}, "Point 2 has x2 = nan"),
        ({"points": [(0, 0), (1, None), (2, 0)]}, "Point 2 .* NaN"),
        ({"points": [(0, 0), (1, 1), (math.inf, 0)]}, "Point 3 .* infinite"),
        ({"points": [(0, 0), (1,), (2, 0)]}, "same length"),
        ({"points": [("a", "b")] * 3}, "real numbers"),
        ({"points": [0, 1, 2]}, "n×d"),
        ({"points": [], "labels": []}, "no points"),
        ({"labels": [1, 1, 1]}, "one class"),
        ({"labels": [1, -1]}, "3 points but 2 labels"),
        ({"labels": [-1, 1, 2]}, "3 different labels: -1, 1, 2"),
        ({"labels": [0, math.nan, 0]}, "missing"),
        ({"labels": ["a", math.nan, "a"]}, "missing"),
        ({"labels": ["a", None, "b"]}, "missing"),
        ({"class_weight": "equal"}, "class_weight must"),
        ({"class_weight": {0: 2}}, "names the label 0"),
        ({"class_weight": {1: 0}}, "weight must"),
        ({"labels": [(-1, 1)] * 3}, "one column"),
        ({"C": 0}, "C must"),
        ({"C": -1}, "C must"),
        ({"C": math.nan}, "C must"),
        ({"C": "1"}, "C must"),
        ({"loss": "log"}, "loss must"),
        ({"kernel": "rbf"}, r"kernel=playground.RBF\(gamma=1.0\)"),
        ({"kernel": "sigmoid"}, "kernel must"),
        ({"kernel": RBF}, "kernel must"),
        ({"kernel": lambda x, z: x[:, :1] + 0 * z[:, 0]}, "not symmetric"),
        ({"kernel": lambda x, z: np.ones(3)}, "3×3 matrix"),
        ({"kernel": lambda x, z: 1 / (x @ z.T)}, "not finite"),
        ({"kernel": Log()}, "Point 1 is outside"),
        ({"start": 1}, "start must"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(InputError, match=cause):
        fit(**{"points": POINTS, "labels": LABELS} | change)


@pytest.mark.parametrize(
    ("kernel", "name", "value"),
    [(RBF, "gamma", value) for value in (0, -1, math.nan, math.inf, "1")]
    + [(Polynomial, "degree", value) for value in (0, 1.5, True, 10**6)]
    + [(Polynomial, "gamma", 0), (Polynomial, "coef0", -1)],
)
def test_bad_kernel_parameters_are_named(kernel, name, value):
    with pytest.raises(InputError, match=name):
        kernel(**{name: value})


@pytest.mark.parametrize("kernel", [Linear(), RBF(1), RBF(1e-4)])
@pytest.mark.parametrize(("scale", "shift"), [(250, 400), (1, 1e6)])
def test_pixel_scale_and_far_away_data_certify(kernel, scale, shift):
    points, labels = moons(200)
    solution = fit(points * scale + shift, labels, kernel, C=1)
    assert solution.certified
    assert oracle.faults(points * scale + shift, labels, kernel, 1, "hinge", solution) == []


def test_towards_the_precision_of_floats_an_answer_is_right_or_says_that_it_is_not():
    points, labels = moons(60)
    kernel, outcomes = Polynomial(6, 1, 1), set()
    for scale in (4, 12, 100, 1e60):
        try:
            solution = fit(points * scale, labels, kernel, C=1e6)
        except SolverLimitError as limit:
            assert "Standardise" in str(limit)
            outcomes.add("limit")
            continue
        if solution.certified:
            assert oracle.faults(points * scale, labels, kernel, 1e6, "hinge", solution) == []
            outcomes.add("certified")
    assert outcomes == {"certified", "limit"}


def test_an_answer_that_misses_the_tolerance_is_returned_uncertified():
    solution = fit(*moons(60), lambda x, z: (x @ z.T + 1) ** 2, C=1e9)
    assert not solution.certified and 1e-6 < solution.certificate.error < 0.05


@pytest.mark.parametrize("loss", ["hinge", "squared"])
@pytest.mark.parametrize("kernel", [Polynomial(2), Polynomial(2, 1, 1)])
def test_unscaled_measurements_certify_under_a_polynomial(kernel, loss):
    points, labels = moons(120)
    points = (points * (10, 700) + (200, 4_000)).round()  # lengths in mm and masses in g
    solution = fit(points, labels, kernel, loss=loss)
    assert solution.certified and not solution.has_ties
    assert oracle.faults(points, labels, kernel, 1, loss, solution) == []
    assert solution.primal_objective == approx(solution.dual_objective, rel=1e-9)
    wrong = replace(solution, multipliers=solution.multipliers * (1 - 1e-9 * (labels > 0)))
    assert any("from Σλtφ" in f for f in oracle.faults(points, labels, kernel, 1, loss, wrong))


@pytest.mark.parametrize("shift", [1e2, 1e4, 1e6])
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 1, 1)])
def test_far_from_the_origin_the_returned_weights_and_bias_give_the_certified_y(kernel, shift):
    points, labels = moons(40)
    try:
        solution = fit(points + shift, labels, kernel)
    except SolverLimitError:
        assert (shift, kernel.is_linear) == (1e6, False)
        return
    rebuilt = kernel.features(points + shift) @ solution.weights + solution.bias
    assert not solution.certified or rebuilt == approx(solution.values, abs=1e-6)
    assert solution.certified or not kernel.is_linear


def test_a_last_digit_of_imbalance_that_moves_y_is_not_certified_away():
    # One place has λ = C against three times C/3, which is not a float.
    points = np.array([(-2.06, -1.12)] * 4 + [(2.5, 1.37)] * 2 + [(0.42, 1.92)])
    labels, kernel = [-1, 1, 1, 1, 1, 1, 1], Polynomial(6)
    solution = fit(points, labels, kernel, C=1e6)
    assert not (
        solution.certified and oracle.faults(points, labels, kernel, 1e6, "hinge", solution)
    )


def test_a_solve_stops_at_its_deadline():
    with pytest.raises(SolverLimitError, match="time limit"):
        PreparedProblem(*moons(50), Linear(), Deadline(seconds=0)).solve(1.0, "hinge")


def test_a_solve_stops_before_it_needs_too_much_memory(monkeypatch):
    monkeypatch.setattr("playground.solver.linalg.cholesky.MAX_ENTRIES", 5_000)
    with pytest.raises(SolverLimitError, match="memory limit"):
        fit(*moons(400), RBF(1000))


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 1, 1), RBF(1)])
def test_ten_thousand_points_need_no_n_by_n_matrix(kernel):
    points, labels = moons(10_000)
    tracemalloc.start()
    certified = fit(points, labels, kernel, C=100).certified
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert certified
    assert peak < 10_000**2 * 8 / 3


def test_a_cold_solve_goes_through_cvxopt_and_a_warm_one_need_not(monkeypatch):
    results, coneqp = [], cvxopt.solvers.coneqp
    monkeypatch.setattr(
        cvxopt.solvers, "coneqp", lambda **problem: results.append(coneqp(**problem)) or results[-1]
    )
    points, labels = moons(150)
    cold = fit(points, labels, RBF(), C=10)
    assert [result["status"] for result in results] == ["optimal"]
    assert -10 * results[0]["primal objective"] == approx(cold.dual_objective, rel=1e-2)
    points[np.argmax(cold.multipliers)] += 0.05
    assert fit(points, labels, RBF(), C=10, start=cold).certified
    assert len(results) == 1


@pytest.mark.parametrize(
    "earlier",
    [
        lambda x, t: fit(x, -t, RBF(1), C=10),
        lambda x, t: fit(x[::-1], t[::-1], RBF(1), C=10),
        lambda x, t: fit(x, t, RBF(5), C=1e5, loss="squared"),
        lambda x, t: fit(x[:7], t[:7], Linear(), C=0.01),
        lambda x, t: fit(np.hstack((x, x)), t, RBF(1), C=10),
    ],
)
def test_any_start_gives_the_same_answer(earlier):
    points, labels = moons(60)
    warm = fit(points, labels, RBF(1), C=10, start=earlier(points, labels))
    assert warm.multipliers == approx(fit(points, labels, RBF(1), C=10).multipliers)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 1, 1), RBF(1), RBF(30)])
@pytest.mark.parametrize(("C", "loss"), [(1, "hinge"), (300, "hinge"), (1, "squared")])
def test_the_answer_does_not_depend_on_the_route(monkeypatch, kernel, C, loss):
    points, labels = moons(60)
    solves, qp = [], cvxopt.solvers.qp
    monkeypatch.setattr(cvxopt.solvers, "qp", lambda *a, **k: solves.append(a) or qp(*a, **k))
    dense = fit(points, labels, kernel, C, loss=loss)
    assert [problem[0].size for problem in solves] == [(60, 60)]
    monkeypatch.setattr("playground.solver.initial_guess.MAX_DENSE_POINTS", 0)
    for start in (None, fit(points[1:], labels[1:], kernel, C, loss=loss)):
        other = fit(points, labels, kernel, C, loss=loss, start=start)
        assert other.categories == dense.categories
        assert other.multipliers == approx(dense.multipliers, abs=1e-8 * C)
    assert len(solves) == 1


@pytest.mark.parametrize("earlier", [Linear(), RBF(300)])
def test_a_start_from_another_kernel_costs_little_more_than_none(earlier):
    half, _ = moons(300)
    points = np.vstack((half, -half))  # symmetric, so a line has w = 0 and hundreds of free λ
    labels = np.where(np.hypot(*points.T) < 0.8, 1, -1)
    start, steps = fit(points, labels, earlier), []
    for given in (None, start):
        steps.append(0)
        token = pacer.set(lambda: steps.append(steps.pop() + 1) or 0.0)
        assert fit(points, labels, RBF(1), start=given).certified
        pacer.reset(token)
    assert steps[1] < 1.2 * steps[0]


@pytest.mark.parametrize(("kernel", "C"), [(Linear(), 1), (RBF(1), 1), (RBF(1), 100)])
def test_a_working_set_gives_scikit_learns_answer_on_thousands_of_points(kernel, C):
    points, labels = moons(2_400)
    model = SVC(kernel="linear" if kernel.is_linear else "rbf", gamma=1, C=C, tol=1e-5)
    theirs = model.fit(points, labels).decision_function(points)
    assert fit(points, labels, kernel, C).values == approx(theirs, abs=2e-2)


def test_parallel_solves_do_not_disturb_each_other():
    points, labels = moons(150)
    start = fit(points, labels, RBF(), C=1)

    def solve(C):
        return fit(points, labels, RBF(), C, start=start if C < 10 else None).multipliers.tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, range(1, 25))) == list(map(solve, range(1, 25)))
    assert cvxopt.solvers.options == {}


def test_labels_may_be_a_column():
    column = fit(POINTS, np.array(LABELS)[:, None])
    assert column.multipliers.tolist() == fit(POINTS, LABELS).multipliers.tolist()


def test_a_solution_prints_as_a_summary():
    solution = fit([(-1, 0), (1, 0), (1, 1)], [-1, 1, 1], C=10)
    assert repr(solution) == (
        "<Solution: 3 points, 2 with λ > 0, 0 misclassified; b = 0, width 2; certified=True>"
    )


def test_the_log_kernel_recovers_newtons_law_in_four_dimensions():
    samples = np.exp(np.random.default_rng(0).uniform(-2, 2, (2_000, 4)))
    m1, m2, r, f = samples.T
    solution = fit(samples, np.sign(0.7 * m1 * m2 / r**2 - f), Log(), C=math.inf)
    assert solution.weights / solution.weights[0] == approx([1, 1, -2, -1], abs=0.02)
    assert solution.bias / solution.weights[0] == approx(math.log(0.7), abs=0.02)


def test_importing_the_package_does_not_import_streamlit():
    check = "import playground, sys; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_package_exports_only_its_public_names():
    errors = {"InputError", "NotSeparableError", "SolverLimitError"}
    public = {"fit", "Solution", "Linear", "Polynomial", "RBF"} | errors
    assert set(playground.__all__) == public | {"plot", "check", "Report", "widget"}
