"""The steps are read back from what is printed, and must hold as printed."""

import re
from fractions import Fraction

import numpy as np
import pytest

from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.text.markup import to_html
from playground.worked_solution.report import explain
from playground.worked_solution.steps import steps
from tests.support.printed import bullets, formulas, sides, table, value

KERNELS = {
    "linear": {},
    "square": {"kernel": "polynomial"},
    "conic": {"kernel": "polynomial", "gamma": 0.5, "coef0": 1.0},
    "typed map": {"kernel": "formula", "formula": "φ(x) = (x1 + 1, sqrt(3) x1^2, x2)"},
    "typed kernel": {"kernel": "formula", "formula": "exp(-norm(x - z))"},
    "rbf": {"kernel": "rbf", "rbf_gamma": 0.3},
    "log": {"kernel": "log"},
    "standardised": {"standardize": True},
    "balanced": {"weighting": "balanced"},
    "ratio": {"kernel": "rbf", "weighting": "ratio", "class_weights": (0.5, 3.0)},
    "typed polynomial": {"kernel": "formula", "formula": "(xᵀz + 1)²"},
    "typed matrix": {"kernel": "formula", "formula": "xᵀMz, M = [2 1; 1 2]"},
}
SQUARE = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def texts(points, labels, **settings):
    return [section.text for section in steps(solve(Problem(points, labels, Settings(**settings))))]


def numbered(name, values):
    return {f"{name}{i}": v for i, v in enumerate(values, 1)}


def verify(outcome):
    """Returns whether the working claims to be exact."""
    parts = [section.text for section in steps(outcome)]
    primal, lagrangian, gram, dual, active, equations, classifier, check = parts
    assert "svm-unset" not in to_html("\n\n".join(parts))
    is_exact, rule = "approx" not in "".join(parts), outcome.settings.rule

    def same(a, b):
        if is_exact and not isinstance(a - b, float):
            return a == b
        return float(a) == pytest.approx(float(b), *[1e-9 if is_exact else 0.01] * 2)

    head, *rows = table(check)
    column = {name: [value(row[k]) for row in rows] for k, name in enumerate(head)}
    multipliers, margins = column[r"{\lambda}_i"], column["{t}_i {y}(x_i)"]
    slacks, prices = (column.get(name, [0] * len(rows)) for name in (r"\xi_i", r"\mu_i"))
    *_, norm = sides(formulas(classifier)[1])
    b = value(sides(formulas(classifier)[-2])[1])
    names = numbered("lambda", multipliers) | numbered("xi", slacks) | numbered("mu", prices)
    names |= {"b": b, "norm": value(norm), "slacks": sum(slacks), "squares": np.dot(slacks, slacks)}
    C = Fraction(str(outcome.settings.C))
    penalties = column.get("C_i", [C] * len(rows))
    names |= {"C": C, "pricedslacks": np.dot(penalties, slacks)}
    names |= {"pricedsquares": np.dot(penalties, np.square(slacks))}
    assert not rule.has_slack or all(map(same, penalties, map(float, outcome.solution.penalties)))

    # The Gram matrix is the kernel's, and with λ and b it gives the last table.
    K = np.array([[value(cell) for cell in row[1:]] for row in table(gram)[1:]])
    assert K.astype(float) == pytest.approx(outcome.kernel(outcome.points, outcome.points), 1e-3)
    t = outcome.labels.astype(int)
    a = t * np.array(multipliers)
    assert all(map(same, t * (K @ a + b), margins)) and same(a @ K @ a, names["norm"])
    for m, ty, xi, mu, spare, upper in zip(
        multipliers, margins, slacks, prices, column["s_i"], penalties, strict=True
    ):
        assert same(ty - 1 + xi, spare) and min(m, xi, mu, spare) >= 0 == m * spare == mu * xi
        assert not rule.is_boxed or same(m + mu, upper)

    # The printed dual at the printed λ gives the printed objective, which is the primal's too.
    *_, P, D = bullets(check)
    objective = value(sides(D)[-1])
    assert same(value(sides(formulas(dual)[2])[1], **names), objective)
    assert all(same(value(side), objective) for side in sides(P)[2:] + sides(D)[2:])
    assert float(objective) == pytest.approx(outcome.solution.dual_objective, 1e-3)
    assert same(value(sides(formulas(dual)[-1])[0], **names), 0)

    for line in bullets(equations):
        left, right = (value(side, **names) for side in sides(line))
        assert same(left, right) or (r"\ge" if left > right else r"\le") in line
    if solved := re.search(r"is \$(\{\\lambda.*)\$", equations):
        for part in solved[1].split(r",\ \ "):
            assert len({value(side, **names) for side in sides(part)}) == 1
    for who, bound, _ in table(active)[1:]:
        assert all((multipliers[int(i) - 1] == 0) == bound.endswith("= 0") for i in who.split(","))

    # y(x), the constraints and the Lagrangian agree with all that.
    def kernel(x, z):
        return outcome.kernel(np.array([x], float), np.array([z], float))[0, 0]

    for x, label, ty in zip(outcome.points, t, margins, strict=True):
        at = numbered("x", x) | numbered("ln", np.log(np.maximum(x, 1e-9))) | {"x": x}
        assert same(label * value(sides(formulas(classifier)[-1])[1], kernel=kernel, **at), ty)
    if r"\varphi(" not in formulas(classifier)[0].split("approx")[-1].split("=")[-1]:
        w = value(sides(formulas(classifier)[0])[-1])
        names |= numbered("w", w) | {"dot": lambda *phi, w=w: np.dot(w, phi)}
        for row, spare in zip(table(primal)[1:], column["s_i"], strict=True):
            left, right = (value(side, **names) for side in sides(row[-1]))
            assert same(left, right + spare)
        assert same(value(sides(formulas(lagrangian)[0])[1], **names), objective)
        for line in bullets(lagrangian)[: 3 * outcome.kernel.is_linear]:
            assert same(*(value(side, **names) for side in sides(line)))
    if names["norm"]:
        width = value(sides(formulas(classifier)[2])[1])
        assert float(width) == pytest.approx(2 / float(names["norm"]) ** 0.5, 1e-3)
    return is_exact


@pytest.mark.parametrize("margin", ["hard", "soft", "squared"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_printed_steps_hold(kernel, margin):
    rng, exact = np.random.default_rng(1), []
    while len(exact) < 4:
        n = rng.integers(2, 7)
        points = rng.integers(-2, 3, (n, 2)) / rng.choice([1, 1, 2]) + 3 * (kernel == "log")
        settings = Settings(margin=margin, C=float(rng.choice([0.1, 1, 3])), **KERNELS[kernel])
        outcome = solve(Problem.of(points, rng.choice([-1, 1], n), settings))
        if outcome.solution:
            exact.append(verify(outcome))
    is_rounded = kernel in ("typed kernel", "rbf", "log", "standardised", "ratio")
    assert any(exact) != is_rounded


def test_points_far_from_the_origin_get_enough_digits_for_the_equations_to_hold():
    points = ((1000.123, 500.7), (1001.9, 502.31), (1000.4, 503.77))
    assert not verify(solve(Problem(points, (-1, 1, 1), Settings(margin="hard"))))


def test_large_multipliers_get_enough_digits_for_the_norm_to_hold():
    points = ((3.5, 2.5), (2.5, 1.5), (3.5, 1.0), (1.5, 2.5), (1.5, 2.0))
    settings = Settings("log", margin="squared", C=100.0)
    assert not verify(solve(Problem(points, (1, -1, 1, 1, 1), settings)))


def test_the_dual_of_xor_is_the_textbooks():
    # Haykin, Neural Networks, the XOR problem: 9 on the diagonal, 1 elsewhere, and λ = 1/8.
    working = texts(SQUARE, (-1, 1, 1, -1), kernel="polynomial", coef0=1, margin="hard")
    l1, l2, l3, l4 = at = (2, 3, 5, 7)
    cross = -l1 * l2 - l1 * l3 + l1 * l4 + l2 * l3 - l2 * l4 - l3 * l4
    expected = sum(at) - Fraction(9, 2) * sum(v * v for v in at) - cross
    assert value(sides(formulas(working[3])[2])[1], **numbered("lambda", at)) == expected
    assert working[5].count(r"= \tfrac{1}{8}") == 4


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("points", [SQUARE, ((0, 0), (0, 0), (1, 1), (3, 3))])
def test_dependent_equations_are_not_said_to_have_one_solution(points, standardize):
    equations = texts(points, (-1, -1, 1, 1), margin="hard", standardize=standardize)[5]
    assert "dependent" in equations and "Their solution" not in equations


def test_a_point_on_the_margin_with_no_multiplier_is_pointed_out():
    working = texts(((-1, 0), (1, 0), (1, 1)), (-1, 1, 1), margin="hard")
    assert "Point 3 lies on its margin" in working[4] and "Their solution" in working[5]


def test_without_a_free_multiplier_b_is_bounded_by_each_point():
    bounds = texts(((-1, 0), (1, 0), (3, 0)), (-1, 1, 1), C=0.1)[5]
    assert bullets(bounds) == [r"b \ge -\tfrac{4}{5}", r"b \le \tfrac{4}{5}", r"b \ge \tfrac{2}{5}"]
    assert r"[\tfrac{2}{5},\ \tfrac{4}{5}]" in bounds and r"b = \tfrac{3}{5}" in bounds


@pytest.mark.parametrize("standardize", [False, True])
def test_zero_weights_get_no_width(standardize):
    outcome = solve(Problem(SQUARE, (-1, 1, 1, -1), Settings(standardize=standardize)))
    assert verify(outcome) != standardize
    assert "no boundary" in steps(outcome)[6].text and "width" not in steps(outcome)[6].text


def test_a_large_or_unsolved_scene_gets_one_section_that_says_why():
    (large,) = steps(solve(PRESETS["rings"].scene().problem))
    assert "up to 10 points" in large.text
    (unsolved,) = texts(SQUARE, (-1, 1, 1, -1), margin="hard")
    assert "separates" in unsolved


def test_explain_includes_every_step():
    outcome = solve(PRESETS["by-hand"].scene().problem)
    for title, text in steps(outcome):
        assert f"### {title}\n\n{text}".replace("&ensp;", " ") in explain(outcome)
