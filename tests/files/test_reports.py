from fractions import Fraction

import pytest

from playground import Polynomial, tables
from playground.scene.edits import Configure
from playground.scene.model import Problem, Settings
from playground.scene.outcome import solve
from playground.scene.presets import PRESETS
from playground.share.datasets import csv_of, scene_of
from playground.text import latex
from playground.working.formulas import feature_formulas
from playground.working.report import Worked, explain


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
    assert r"b \approx" in text and r"y(x) \approx" in text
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
    ],
)
def test_roots_are_simplified(factor, radicand, text):
    assert latex.surd(Fraction(factor), Fraction(radicand)) == text


@pytest.mark.parametrize("name", ["iris", "rings"])
def test_the_csv_loads_back_in(name):
    scene = PRESETS[name].scene()
    table = tables.read_table(csv_of(solve(scene.problem), scene.view))
    assert table.names[-4:] == ("y", "lambda", "xi", "category")
    again = scene_of(tables.extract(table, tables.propose(table)), scene.problem.settings)
    assert again.problem == scene.problem
    assert again.view.axis_names == scene.view.axis_names
