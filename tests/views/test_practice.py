"""The panels "Try" and "Working", as functions of a scene."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import msgspec
import pytest

import playground
from playground.scene.attempt_values import Ascent
from playground.scene.edits import Add, Configure, Erase, SetMultiplier, SetView, Target, ToggleMark
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import PRACTICE
from playground.ui.blocks import Picture, Table
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import canvas_frame
from playground.views.practice.paper_work import PaperAnswer
from playground.views.practice.smo_step import SmoStep

TWO = Problem(((-1, 0), (1, 0)), (-1, 1), Settings(margin="hard"))
THREE = Problem(((-1, 0), (1, 0), (2, 1.5)), (-1, 1, 1))  # λ = (½, ½, 0)
TOUCHING = Problem(((-1, 0), (1, 0), (1, 1), (3, 0)), (-1, 1, 1, 1), Settings(C=10.0))


def trying(problem, hidden=False, **attempt):
    changes = {"tab": "Solution", "panel": "Try", "hidden": hidden, "attempt": attempt}
    return SetView(changes)(Scene(problem))


def shown(scene):
    return views.show(solve(scene.problem), scene.view)


def words(scene):
    texts = re.findall(r'"html":"(.*?)","', msgspec.json.encode(shown(scene)).decode())
    return re.sub("<.*?>", "", " ".join(texts)).replace("\u00a0", " ")


def trace(scene, picture, name):
    figure = next(b.figure for b in shown(scene) if isinstance(b, Picture) and b.name == picture)
    return next((t for t in figure["data"] if t.get("name") == name), None)


def target(scene, index):
    return Target(index, scene.problem.points[index])


def test_reveal_says_how_close_a_street_came():
    def street(edge, **more):
        return trying(TWO, street={"start": (0, 0), "end": (0, 1), "edge": edge}, **more)

    assert "Yours costs 300% more" in words(street((0.5, 0)))  # 2 against ½
    assert "You found the optimum" in words(street((1, 0)))
    assert "not feasible" in words(street((2, 0)))
    assert "found" not in words(street((1, 0), hidden=True))


def test_the_parabola_of_two_points_is_the_lectures():
    scene = trying(TWO, task="dual", multipliers=(0.25, 0.25))
    curve, top = trace(scene, "dual", "dual"), trace(scene, "dual", "optimum")
    assert curve["y"] == pytest.approx([2 * x - 2 * x * x for x in curve["x"]])
    assert top["x"] + top["y"] == pytest.approx([0.5, 0.5])
    assert "25% below" in words(scene)
    boxed = Configure({"margin": "soft", "C": 0.3})(scene)
    assert max(trace(boxed, "dual", "dual")["x"]) == 0.3
    assert "λ₁ ≤ C, λ₂ ≤ C" in words(boxed)


def test_three_points_show_the_bound_that_binds():
    scene = trying(THREE, task="dual", multipliers=(0.2, 0.1, 0.1))
    assert "Active there: λ₃ ≥ 0." in words(scene)
    assert {y for y in trace(scene, "dual", "binding")["y"] if y == y} == {0}
    assert trace(scene, "dual", "optimum")["x"] == pytest.approx([0.5])


@pytest.mark.parametrize("task", ["street", "marks", "dual", "weights", "multipliers"])
@pytest.mark.parametrize("problem", [TWO, THREE, TOUCHING])
def test_while_hidden_nothing_depends_on_the_solution(problem, task):
    paper = {"weights": ("1", "0"), "bias": "0", "multipliers": ("1/2", "1/2")}
    scene = trying(problem, hidden=True, task=task, marks=(0,), multipliers=(0.1, 0.1), paper=paper)
    outcome = solve(problem)
    swapped = replace(outcome, solution=solve(Problem(((0, 0), (0, 9)), (1, -1))).solution)
    real, other = (
        msgspec.json.encode([views.show(o, scene.view), canvas_frame(o, scene.view)])
        for o in (outcome, swapped)
    )
    assert real == other and b'"name":"optimum"' not in real


def test_a_marked_point_on_the_margin_need_not_be_a_support_vector():
    scene = trying(TOUCHING)
    for index in (0, 1, 2, 3, 1):  # the second click takes a mark off
        scene = ToggleMark(target(scene, index))(scene)
    said = words(scene)
    assert "missed point 2" in said
    assert "Point 3 lies on its margin" in said and "Point 4 lies beyond" in said
    assert "Right:" in words(trying(TOUCHING, task="marks", marks=(0, 1)))


@pytest.mark.parametrize(
    ("marks", "is_right"),
    [((0, 2), True), ((1, 3), True), ((0, 1, 2, 3), True), ((0, 3), False), ((0, 1, 2), False)],
)
def test_marks_are_right_if_some_optimal_multipliers_are_positive_on_just_those(marks, is_right):
    # w = (1, 0) needs λ₁ = λ₃ and λ₂ = λ₄, and any such λ that add up to 1 are optimal.
    square = Problem(((0, 0), (0, 1), (2, 0), (2, 1)), (-1, -1, 1, 1))
    scene = trying(square, task="marks", marks=marks)
    assert ("Right:" in words(scene)) == is_right and "missed" not in words(scene)
    assert b"missed" not in msgspec.json.encode(canvas_frame(solve(square), scene.view))


THIRDS = Problem(((-1, 0), (2, 0), (3, 1)), (-1, 1, 1), TWO.settings)  # w = (⅔, 0), b = −⅓
CURVED = Configure({"kernel": "polynomial"})(
    Scene(Problem(((1, 1), (1, -1)), (1, -1), TWO.settings))
).problem  # φ = (1, ±√2, 1), so w = (0, 1/√2, 0) and b = 0


@pytest.mark.parametrize(
    ("problem", "paper", "said"),
    [
        (THIRDS, {"weights": ("2/3", "0"), "bias": "−1/3"}, "Right"),
        (THIRDS, {"weights": ("0,67", "0"), "bias": "b = -0.333"}, "Right"),
        (THIRDS, {"weights": ("0.7", "0"), "bias": "-0.3"}, "wrong"),
        (THIRDS, {"weights": ("2", "0"), "bias": "-1"}, "wrong scale"),
        (THIRDS, {"weights": ("2/3", "0")}, "Fill in"),
        (THIRDS, {"weights": ("2/3", "zero"), "bias": "0"}, "w₂: "),
        (THIRDS, {"multipliers": ("2/9", "0.22")}, "Right"),
        (THIRDS, {"multipliers": ("2/9", "2/9"), "bias": "-1/3"}, "and b are optimal"),
        (CURVED, {"weights": ("0", "1/√2", "0"), "bias": "0"}, "Right"),
        (CURVED, {"weights": ("0", "sqrt(2)/2", "0"), "bias": "0"}, "Right"),
    ],
)
def test_paper_work_is_read_and_judged(problem, paper, said):
    task = "weights" if "weights" in paper else "multipliers"
    text = words(trying(problem, task=task, paper=paper))
    assert said in text and ("Right" in text) == (said in ("Right", "and b are optimal"))


@pytest.mark.parametrize(
    ("multipliers", "bias"), [("-2/9 2/9 0", None), ("1/9 1/9 0", None), ("2/9 2/9 0", "1/3")]
)
def test_paper_work_gets_the_diagnosis_that_check_gives(multipliers, bias):
    paper = {"multipliers": multipliers.split(), "bias": bias or ""}
    values, b = [float(Fraction(m)) for m in multipliers.split()], bias and float(Fraction(bias))
    report = playground.check(*THIRDS.arrays(), values, C=math.inf, bias=b)
    scene = trying(THIRDS, task="multipliers", paper=paper)
    sentences = (
        PaperAnswer.of(solve(THIRDS), scene.view).diagnosis(solve(THIRDS).solution).sentences
    )
    assert not report and len(sentences) > 1
    assert all(s in " ".join(str(report).split()) and s in words(scene) for s in sentences)


def test_typed_multipliers_stay_with_their_points():
    scene = trying(TOUCHING, task="multipliers")
    scene = SetView({"attempt.paper.multipliers.2": "1/2"})(scene)
    assert Erase(target(scene, 0))(scene).view.attempt.paper.multipliers[:3] == ("", "1/2", "")


def smo_rows(scene):
    table = next(block for block in shown(scene) if isinstance(block, Table))
    return {title: re.sub("<.*?>", "", line).replace("\u00a0", " ") for title, line in table.rows}


def test_a_step_of_smo_is_written_out_with_each_classs_c():
    # From λ = 0 with C = (0.2, 0.6, 0.6): E₂ − E₁ = −2 and η = 4, so λ₁ would rise to ½.
    weighted = {"C": 0.2, "weighting": "ratio", "class_weights": (1, 3)}
    scene = Configure(weighted)(trying(THREE, task="dual", shows_smo=True))
    rows = smo_rows(scene)
    assert rows["η"] == "K₁₁ + K₂₂ − 2K₁₂ = 1 + 1 − 2·(−1) = 4"
    assert rows["H"] == "min(C₁, C₂ + λ₁ − λ₂) = min(0.2, 0.6) = 0.2" and rows["L"].endswith("= 0")
    assert rows["○ unclipped"].endswith("/4 = 0.5") and rows["● clipped"] == "λ₁ = 0.2"
    assert trace(scene, "dual", "unclipped")["x"] == [0.5]


@pytest.mark.parametrize("margin", ["hard", "soft", "squared"])
def test_every_step_of_smo_adds_up_and_is_the_best_for_its_pair(margin):
    """Each line's numbers are worked out again, and the step is compared with a search."""
    points = ((-1, 0), (0.3, 1), (0.3, 1), (1, -0.7), (2, 1.5))
    settings = {"kernel": "rbf", "margin": margin, "C": 0.7, "weighting": "balanced"}
    scene = Configure(settings)(Scene(Problem(points, (-1, -1, -1, 1, 1))))
    for i, j in permutations(range(5), 2):
        fields = {"task": "dual", "shows_smo": True, "moved": i, "partner": j}
        scene = SetView(PRACTICE | {f"attempt.{k}": v for k, v in fields.items()})(scene)
        for title, line in smo_rows(scene).items():
            sides = re.split(" [=≈] ", line.replace("−", "-").replace("·", "*"))
            assert not re.search(r"nan|e-\d", line)
            if len(sides) == 3:
                assert eval(sides[1]) == pytest.approx(float(sides[2]), abs=2e-3), title
        outcome = solve(scene.problem)
        step = SmoStep.of(Ascent.of(outcome, scene.view), outcome)

        def dual(to, scene=scene, outcome=outcome):
            return Ascent.of(outcome, SetMultiplier({"multiplier": to})(scene).view).value

        assert dual(step.new) >= max(map(dual, (0, step.new - 0.01, step.new + 0.01, 9))) - 1e-12
        scene = SetMultiplier({"multiplier": 0.8 * step.new})(scene)


def test_the_dual_and_the_street_follow_a_c_for_each_class():
    weighted = Configure({"C": 0.1, "weighting": "ratio", "class_weights": (3, 2)})
    scene = weighted(trying(THREE, task="dual", moved=1, partner=0))
    assert "λ = (0.2, 0.2, 0)" in words(SetMultiplier({"multiplier": 7})(scene))
    feasible = trace(scene, "dual", "feasible")  # λ₂, λ₃ ≤ 0.2 and λ₂ + λ₃ ≤ 0.3
    corners = {
        (round(x, 9), round(y, 9)) for x, y in zip(feasible["x"], feasible["y"], strict=True)
    }
    assert corners == {(0, 0), (0.2, 0), (0.2, 0.1), (0.1, 0.2), (0, 0.2)}
    street = weighted(trying(THREE, street={"start": (0, 0), "end": (0, 1), "edge": (2, 0)}))
    assert "ΣCᵢξᵢ ≈ 0.125 + 0.25" in words(street)  # ξ = ½ at C = 0.3 and at C = 0.2


def test_rounding_error_is_not_shown():
    street = {"start": (0.1, 0.3), "end": (0.2, 0.6), "edge": (0.7, 0.1)}  # through the origin
    assert "b ≈ 0," in words(trying(TWO, street=street))


def test_marks_and_multipliers_stay_with_their_points():
    scene = trying(TOUCHING, task="dual", marks=(1, 3, 4), multipliers=(0.2, 0, 0.2), partner=2)
    attempt = Add((5, 5), 1)(Erase(target(scene, 1))(Add((4, 4), 1)(scene))).view.attempt
    assert (attempt.marks, attempt.multipliers, attempt.partner) == ((2,), (0.2, 0.2), 1)


def test_multipliers_that_leave_the_box_start_again():
    scene = SetMultiplier({"multiplier": 7})(trying(THREE, task="dual"))
    assert "λ = (1, 1, 0)" in words(scene)
    said = words(Configure({"C": 0.5})(scene))
    assert "λ = (0, 0, 0)" in said and "start again" in said


@pytest.mark.parametrize(
    "attempt",
    [
        {"task": "dual", "multipliers": (-1, -1)},
        {"task": "dual", "multipliers": (1, 2, 3, 4, 5), "moved": 99, "partner": 99},
        {"task": "dual", "multipliers": (1e100, 1e100), "moved": 1, "partner": 1},
        {"task": "dual", "multipliers": (1e100, 1e100), "shows_smo": True},
        {"task": "marks", "marks": (0, 0, 9999)},
        {"task": "weights", "paper": {"weights": ("1e100", "-1e-300"), "bias": "1e100"}},
        {"task": "weights", "paper": {"weights": ("1/0", "<b>"), "bias": "1e300"}},
        {"task": "multipliers", "paper": {"multipliers": ("1e100", "-1e100", "0")}},
        {"street": {"start": (1, 1), "end": (1, 1), "edge": (1, 1)}},
        {"street": {"start": (-1e100, 0), "end": (1e100, 0), "edge": (0, 1e-300)}},
    ],
)
def test_a_senseless_attempt_is_not_praised_and_does_not_raise(attempt):
    for problem in (TWO, THREE, Problem(), Problem(((0, 0), (0, 0)), (-1, 1), TWO.settings)):
        scene = SetMultiplier({"multiplier": 1e100})(trying(problem, **attempt))
        canvas_frame(solve(problem), scene.view)
        assert not re.search(r"\bnan\b|You (found the|reached)|Right", words(scene))


def test_the_working_is_shown_unless_the_solution_is_hidden():
    scene = Scene(THREE).viewed(tab="Solution", panel="Working")
    assert "The KKT check" in words(scene)
    assert "KKT" not in words(scene.viewed(hidden=True))
