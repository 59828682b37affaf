import math
from fractions import Fraction

import numpy as np
import pytest

from playground import RBF, Linear, Polynomial, fit
from playground.analysis.exact import ANSWER_DIGITS, is_short, is_singular, solve_exactly
from playground.maths.arrays import as_written
from playground.maths.kernels import Log
from tests.support.properties import random_case


def any_solution(matrix, targets):
    """Gauss–Jordan on a positive semidefinite matrix."""
    rows = np.column_stack((matrix, targets))
    for i in range(len(rows)):
        if rows[i, i] != 0:
            pivot_row = rows[i] / rows[i, i]
            rows = rows - np.outer(rows[:, i], pivot_row)
            rows[i] = pivot_row
    return np.array([row[-1] * row[i] for i, row in enumerate(rows)])


def rational_optimum(solution, kernel, loss):
    """λ and b, solved for in fractions. The solution says only which λ are free."""
    kernel = Polynomial(1) if kernel.is_linear else kernel
    x = np.array([[as_written(value) for value in point] for point in solution.points])
    t, C = solution.labels.astype(int).astype(object), as_written(solution.C)
    Q = (as_written(kernel.gamma) * (x @ x.T) + as_written(kernel.coef0)) ** kernel.degree
    upper = C if loss == "hinge" else math.inf
    Q = Q + np.eye(len(t), dtype=int) * (loss == "squared") / C
    at_upper = (solution.multipliers == solution.C) & (loss == "hinge")
    free = np.flatnonzero((solution.multipliers > 0) & ~at_upper)
    a = t * at_upper * C
    if len(free):  # Σa = 0, and every free point gives the same b as the first
        e = t - Q @ a
        rows = np.vstack((np.full(len(free), Fraction(1)), (Q[free[1:]] - Q[free[0]])[:, free]))
        a[free] = rows.T @ any_solution(rows @ rows.T, [-a.sum(), *(e[free[1:]] - e[free[0]])])
    multipliers, e = a * t, t - Q @ a
    low = max(e[np.where(t > 0, multipliers < upper, multipliers > 0)])
    high = min(e[np.where(t > 0, multipliers > 0, multipliers < upper)])
    assert low <= high and a.sum() == 0 and min(multipliers) >= 0 and max(multipliers) <= upper
    assert (multipliers > 0).tolist() == (solution.multipliers > 0).tolist()
    assert (low < high) == bool(solution.bias_interval)
    return [*multipliers, (low + high) / 2]


@pytest.mark.parametrize("margin", ["soft", "squared"])
@pytest.mark.parametrize("layout", ["grid", "collinear", "repeated"])
def test_fractions_are_found_exactly_when_the_rational_optimum_is_short(layout, margin):
    rng, found = np.random.default_rng(7), 0
    for family in ("linear", "degree 2") * 15:
        case = random_case(rng, layout, family, margin, most_points=10)
        C = float(f"{case.C:.1g}")
        solution = fit(case.points, case.labels, case.kernel, C, loss=case.loss)
        optimum = rational_optimum(solution, case.kernel, case.loss)
        assert solution.multipliers == pytest.approx(np.array(optimum[:-1], float), 1e-5, 1e-9)
        exact = solve_exactly(solution, case.kernel, case.loss)
        if all(is_short(value, ANSWER_DIGITS) for value in optimum):
            assert [*exact.multipliers, exact.bias] == optimum
            found += 1
        else:
            assert exact is None
    assert found >= 2


def test_xor_has_exact_multipliers_of_one_eighth():
    kernel = Polynomial(2, 1, 1)
    solution = fit([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1], kernel, C=math.inf)
    exact = solve_exactly(solution, kernel, "hinge")
    assert exact.multipliers.tolist() == [Fraction(1, 8)] * 4
    assert [weight.coefficient for weight in exact.weights] == [0, 1, 0, 0, 0]
    assert (exact.bias, exact.objective) == (0, Fraction(1, 4))
    assert (exact.embedding.gram() == 1 + 8 * np.eye(4)).all()


def test_a_wrong_guess_at_the_support_vectors_gives_no_fractions():
    solution = fit([(-1, 0), (1, 0), (2, 1)], [-1, 1, 1], Linear(), C=10)
    solution.multipliers[:] = [0.2, 0, 0.2]
    assert solve_exactly(solution, Linear(), "hinge") is None


@pytest.mark.parametrize("kernel", [RBF(), Log()])
def test_irrational_features_give_no_fractions_even_for_a_short_lambda(kernel):
    solution = fit([(1, 2), (2, 1)], [-1, 1], kernel, C=0.25)
    assert solution.multipliers.tolist() == [0.25, 0.25]
    assert solve_exactly(solution, kernel, "hinge") is None


def test_singular_is_judged_without_rounding():
    big = Fraction(10**20)
    assert is_singular(np.array([[big, big], [big, big]]))
    assert not is_singular(np.array([[big, big], [big, big + 1]]))
