import html
import re

import numpy as np
import pytest

from playground import InputError
from playground.features.exercises.codes import ExerciseCode
from playground.features.exercises.generator import KINDS, exercise_of
from playground.features.exercises.worksheets.as_html import html_document, html_section
from playground.features.exercises.worksheets.as_latex import latex_document
from playground.features.exercises.worksheets.latex_text import COMMANDS, NATIVE, of_text
from playground.features.exercises.worksheets.pages import scene_pages
from playground.scene.edits import Configure
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import Window
from playground.text.language import Locale, languages, writing_for
from playground.worked_solution.steps import steps
from tests.support.printed import table

BY_HAND = PRESETS["by-hand"].scene()
NAMED = BY_HAND.viewed(
    axis_names=("età (anni) 50% & $x_1$ {λ}", "<b>perché</b> m² 中"),
    class_names=(r"così_#1 \par", "**più** | [a](b)"),
)
XOR = Scene(Problem(((1, 1), (-1, -1), (1, -1), (-1, 1)), (1, 1, -1, -1), Settings(margin="hard")))


def exercise(kind):
    return exercise_of(ExerciseCode(kind, 6, "ABCDE")).scene


def sections(scene):
    return [html_section(page) for page in scene_pages(scene)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_question_comes_first_and_gives_nothing_away(kind):
    question, answer = sections(exercise(kind))
    assert len(re.findall('class="(?:positive|negative)"', question)) == 6
    assert not re.search('class="(ring|boundary|margin)"', question)
    assert answer.count('class="ring"') == 3
    for title, _ in steps(solve(exercise(kind).problem)):
        assert f"<h2>{title}</h2>" in answer and title not in question


def test_the_question_lists_and_draws_the_points_even_if_the_window_cuts_them_off():
    question, _ = scene_pages(BY_HAND.viewed(window=Window(0, 0, 0.5, 0.5)))
    _, first, second, labels = (row[1:] for row in table(question.below))
    assert tuple(zip(map(float, first), map(float, second), strict=True)) == BY_HAND.problem.points
    assert labels == ["−1"] * 3 + ["+1"] * 3
    assert all(((place > 0) & (place < 1)).all() for _, place in question.figure.marks)


def test_the_answers_boundary_is_the_line_worked_by_hand():
    # Midway between (1, 1) and the segment from (−1, 0) to (0, −1): x₁ + x₂ = ½.
    _, answer = scene_pages(BY_HAND)
    (boundary,) = (places for style, places in answer.figure.lines if style == "boundary")
    assert (6 * boundary - 3).sum(axis=1) == pytest.approx(np.full(len(boundary), 0.5))


def test_the_html_needs_no_other_file_and_keeps_names_as_text():
    worksheet = html_document("", sections(NAMED))
    assert all(
        url.startswith("data:") for url in re.findall(r'(?:href="|src="|url\()(.{5})', worksheet)
    )
    assert "<b>" not in worksheet and "<script" not in worksheet and "svm-unset" not in worksheet
    for name in (*NAMED.view.axis_names, *NAMED.view.class_names):
        assert name in html.unescape(sections(NAMED)[0].split("<svg")[0])


def test_a_large_or_inseparable_scene_gets_a_shorter_answer():
    scene = PRESETS["overlapping"].scene()
    large, inseparable = scene_pages(scene)[1], scene_pages(XOR)[1]
    support = np.flatnonzero(solve(scene.problem).solution.multipliers) + 1
    assert [int(row[0]) for row in table(large.below)[1:]] == support.tolist()
    assert "convex hulls" in inseparable.above


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (Scene(), "both classes"),
        (PRESETS["rings"].scene(101), "at most 100"),
        (Configure({"kernel": "log"})(BY_HAND), "domain"),
    ],
)
def test_a_worksheet_that_cannot_be_made_says_why(scene, message):
    with pytest.raises(InputError, match=message):
        scene_pages(scene)


def test_a_worksheet_states_the_c_of_each_class():
    problem = Problem(((0, 0), (1, 1), (2, 0), (3, 3)), (-1, -1, -1, 1), Settings(C=2.0))
    question, _ = scene_pages(Configure({"weighting": "balanced"})(Scene(problem)))
    assert r"\sum_i C_i\xi_i" in question.above  # 2 × 4/(2·3) and 2 × 4/(2·1)
    assert r"$C_i = \tfrac{4}{3}$ for class −1, $C_i = 4$ for class +1" in question.above


def test_names_are_escaped_for_latex():
    assert of_text("però 5% x₁ γ 中") == (
        r"però 5\% x\textsubscript{1} \ensuremath{\gamma} \allowbreak{[U+4E2D]}"
    )
    assert of_text("ğīễ") == r"\u{g}\={\i}\~{\^{e}}"


def test_the_latex_compiles_and_fits_the_page(compiled):
    typed = {"kernel": "formula", "formula": "exp(-norm(x - z)/2)", "margin": "squared"}
    scenes = [exercise("degree2"), Configure(typed)(NAMED), PRESETS["overlapping"].scene(), XOR]
    with writing_for(Locale(languages()[-1], "alpha")):
        worksheet = latex_document([page for scene in scenes for page in scene_pages(scene)])
    codes = [*range(0, 0x3000, 7), *range(0x100, 0x250), *range(0x1E00, 0x1F00)]
    characters = of_text(" ".join([*NATIVE, *COMMANDS, *map(chr, codes), "😀"]))
    assert (
        compiled(worksheet.replace("\n\\end{document}", f"\n{characters}\n\\end{{document}}")) > 8
    )
