import re
from fractions import Fraction

import pytest

from playground import Polynomial
from playground.scene.edits import Configure
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.text import latex
from playground.text.language import Locale, writing_for
from playground.worked_solution.formulas import feature_formulas, kernel_text
from playground.worked_solution.report import explain
from playground.worked_solution.solution_values import Worked


def solved(name, **settings):
    return solve(Configure(settings)(PRESETS[name].scene()).problem)


def test_a_small_scene_is_worked_in_fractions():
    # Manning, Raghavan and Schütze, example 15.1: w = (2/5, 4/5), b = −11/5, width √5.
    problem = Problem(((1, 1), (2, 0), (2, 3)), (-1, -1, 1), Settings(margin="hard"))
    text = explain(solve(problem))
    for exact in (r"x_1 + \tfrac{4}{5}\,x_2 - \tfrac{11}{5}", r"b = -\tfrac{11}{5}", r"= \sqrt{5}"):
        assert exact in text
    assert "approx" not in text


@pytest.mark.parametrize(
    "settings", [{"kernel": "rbf"}, {"standardize": True}, {"margin": "soft", "C": 0.1 / 3}]
)
def test_a_rounded_number_is_never_shown_as_exact(settings):
    text = Worked.of(solved("by-hand", **settings)).numbers()
    assert r"b \approx" in text and r"{y}(x) \approx" in text
    assert "tfrac" not in text


def test_standardised_formulas_say_what_x_means():
    problem = Problem(((10, -1), (20, -5)), (-1, 1), Settings(standardize=True))
    assert "$(x_1 - 15)/5$, and $x_2$ for $(x_2 + 3)/2$" in explain(solve(problem))


def test_features_are_written_with_their_exact_factors():
    expected = ["x_1^{2}", r"\sqrt{2}\,x_1 x_2", "x_2^{2}", r"2\,x_1", r"2\,x_2"]
    assert feature_formulas(Polynomial(2, 1, 2)) == expected


def test_an_interval_for_b_is_written_out():
    problem = Problem(((-1, 0), (1, 0), (3, 0)), (-1, 1, 1), Settings(C=0.1))
    assert r"[\tfrac{2}{5},\ \tfrac{4}{5}]" in Worked.of(solve(problem)).bias()


@pytest.mark.parametrize(
    ("factor", "radicand", "text"),
    [
        (1, 8, r"2\,\sqrt{2}"),
        (Fraction(1, 2), 4, "1"),
        (-2, Fraction(1, 2), r"-\sqrt{2}"),
        (0, 2, "0"),
        (1, 2 * Fraction("0.316228") ** 2, r"0.316228\,\sqrt{2}"),
        (1, 4 * 10**6000, r"2{\times}10^{3000}"),
    ],
    ids=range(6),
)
def test_roots_are_simplified(factor, radicand, text):
    assert latex.surd(Fraction(factor), Fraction(radicand)) == text


@pytest.mark.parametrize("selection", [None, 3, 40])
@pytest.mark.parametrize("name", ["overlapping", "moons", "rings", "gravity", "by-hand"])
def test_every_point_in_a_formula_is_in_the_table(name, selection):
    text = Worked.of(solved(name), selection).numbers()
    formulas, table = text.split("| $i$ |")
    used = re.findall(r"\(-?[\d.]+, -?[\d.]+\)", formulas)
    assert len(used) >= 2
    assert all(place in table for place in used)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (Settings("polynomial", 12, 0.5, 1), r"(0.5 x\cdot z + 1)^{12}"),
        (Settings("rbf", rbf_gamma=2e-7), r"\exp(-2{\times}10^{-7} \Vert x - z\Vert ^{2})"),
        (Settings("log"), r"\ln x_{1} \ln z_{1} + \ln x_{2} \ln z_{2}"),
    ],
)
def test_a_kernel_is_written_with_its_numbers(settings, expected):
    assert kernel_text(settings) == rf"${{\kappa}}(x, z) = {expected}$"


@pytest.mark.parametrize("margin", ["hard", "soft", "squared"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_alpha_notation_leaves_no_symbol_of_the_other(kernel, margin):
    with writing_for(Locale(notation="alpha")):
        text = explain(solved("by-hand", kernel=kernel, margin=margin)).split("##", 1)[1]
    assert r"{\alpha}_i {y}_i" in text and "{f}(x)" in text
    assert not re.search(r"λ|κ|lambda|kappa|\bt\}?_|y\}?\(x", text)
