"""Each printed equation of the derivation is evaluated at random values."""

import numpy as np
import pytest
from pytest import approx

from playground.scene.outcome import posed
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.worked_solution.derivation import derivation
from playground.worked_solution.formulas import problems
from tests.support.printed import bullets, formulas, summed

POINTS, LABELS = np.array([(1, 2), (0.5, -1), (3, 1), (-2, 0.3)]), np.array([-1, 1, 1, 1])


def posed_with(**settings):
    return posed(Problem.of(POINTS, LABELS, Settings(**settings)))


@pytest.mark.parametrize("weighting", ["equal", "balanced"])
@pytest.mark.parametrize("margin", ["hard", "soft", "squared"])
def test_every_step_from_the_lagrangian_to_the_dual_holds(margin, weighting):
    sections = [s.text for s in derivation(posed_with(margin=margin, C=3, weighting=weighting))]
    rng = np.random.default_rng(0)
    C = 3 * np.array([2, 2 / 3, 2 / 3, 2 / 3]) if weighting == "balanced" else np.full(4, 3)
    given = {"x": POINTS, "t": LABELS, "K": POINTS @ POINTS.T, "delta": np.eye(4), "C": C}
    anywhere = given | {name: rng.random(4) for name in ("lam", "mu", "xi")}
    anywhere |= {"w": rng.random(2), "b": 0.7}
    lagrangian = next(f for f in formulas(sections[0]) if f.startswith("L = "))[4:]
    assert summed(formulas(sections[2])[0][4:], **anywhere) == approx(
        summed(lagrangian, **anywhere)
    )

    # The printed derivatives are those of the printed Lagrangian.
    for derivative in formulas(sections[1])[::2]:
        name = {"w": "w", "b": "b", r"\xi_i": "xi"}[derivative.split()[2]]
        step = 1e-6 * (1 if name == "b" else np.eye(len(anywhere[name]))[0])
        moved = summed(lagrangian, **anywhere | {name: anywhere[name] + step})
        slope = np.ravel(summed(derivative.split(" = ")[1], i=0, **anywhere))[0]
        assert (moved - summed(lagrangian, **anywhere)) / 1e-6 == approx(slope, abs=1e-4)

    lam = np.array([0.9, 0.2, 0.3, 0.4])
    stationary = anywhere | {"lam": lam, "mu": C - lam, "w": (lam * LABELS) @ POINTS}
    stationary |= {"xi": lam / C} if margin == "squared" else {}
    *_, rest, norm = formulas(sections[2])
    equations = [*bullets(sections[1]), *bullets(sections[2]), norm]
    equations += formulas(sections[3])[3:4] * (margin == "squared")
    for equation in equations:
        first, *others = (summed(side, i=1, **stationary) for side in equation.split(" = "))
        assert others and all(side == approx(first) for side in others), equation
    dual = formulas(sections[-1])[0].removeprefix(r"\max\ ")
    for reduced in (rest[4:], dual):
        assert summed(reduced, **stationary) == approx(summed(lagrangian, **stationary))


def test_the_problem_uses_the_symbol_c_with_its_value_beside_it():
    text = problems(posed_with(C=1))
    assert r"+ C\sum_i \xi_i" in text and r"{\lambda}_i \le C," in text and "$C = 1$" in text
    weighted = problems(posed_with(C=2, weighting="balanced"))
    assert r"\le C_i" in weighted and r"$C_i = 2\,C$ in class −1" in weighted
    assert "C" not in problems(posed_with(margin="hard"))
