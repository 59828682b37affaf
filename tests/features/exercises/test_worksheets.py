import html
import re
import shutil
import subprocess

import numpy as np
import pytest

from playground import InputError
from playground.features.exercises.generator import KINDS, exercise
from playground.features.exercises.worksheets import html_sheet, latex_sheet
from playground.features.exercises.worksheets.pages import pages
from playground.features.exercises.worksheets.tex import COMMANDS, NATIVE, of_text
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


def sections(scenes):
    return re.findall(r"(?s)<section>(.*?)</section>", html_sheet(scenes))


def test_the_questions_come_first_and_give_nothing_away():
    scenes = [exercise(kind, 0) for kind in KINDS]
    written = sections(scenes)
    for scene, question, answer in zip(scenes, written[:3], written[3:], strict=True):
        assert len(re.findall('class="(?:positive|negative)"', question)) == len(
            scene.problem.points
        )
        assert not re.search('class="(ring|boundary|margin)"', question)
        assert answer.count('class="ring"') == (solve(scene.problem).solution.multipliers > 0).sum()
        for title, _ in steps(solve(scene.problem)):
            assert f"<h2>{title}</h2>" in answer and title not in question


def test_the_question_lists_and_draws_the_points_even_if_the_window_cuts_them_off():
    question, _ = pages([BY_HAND.viewed(window=Window(0, 0, 0.5, 0.5))])
    _, first, second, labels = (row[1:] for row in table(question.below))
    assert tuple(zip(map(float, first), map(float, second), strict=True)) == BY_HAND.problem.points
    assert labels == ["−1"] * 3 + ["+1"] * 3
    assert all(((place > 0) & (place < 1)).all() for _, place in question.figure.marks)


def test_the_answers_boundary_is_the_line_worked_by_hand():
    # Midway between (1, 1) and the segment from (−1, 0) to (0, −1): x₁ + x₂ = ½.
    _, answer = pages([BY_HAND])
    (boundary,) = (places for style, places in answer.figure.lines if style == "boundary")
    assert (6 * boundary - 3).sum(axis=1) == pytest.approx(np.full(len(boundary), 0.5))


def test_the_html_needs_no_other_file_and_keeps_names_as_text():
    sheet = html_sheet([NAMED])
    assert all(
        url.startswith("data:") for url in re.findall(r'(?:href="|src="|url\()(.{5})', sheet)
    )
    assert "<b>" not in sheet and "<script" not in sheet and "svm-unset" not in sheet
    for name in (*NAMED.view.axis_names, *NAMED.view.class_names):
        assert name in html.unescape(sections([NAMED])[0].split("<svg")[0])


def test_a_large_or_inseparable_scene_gets_a_shorter_answer():
    scene = PRESETS["overlapping"].scene()
    *_, large, inseparable = pages([scene, XOR])
    support = np.flatnonzero(solve(scene.problem).solution.multipliers) + 1
    assert [int(row[0]) for row in table(large.below)[1:]] == support.tolist()
    assert "convex hulls" in inseparable.above


@pytest.mark.parametrize(
    ("scenes", "message"),
    [
        ([], "at least one"),
        ([Scene()], "both classes"),
        ([PRESETS["rings"].scene(101)], "at most 100"),
        ([Configure({"kernel": "log"})(BY_HAND)], "domain"),
    ],
)
def test_a_sheet_that_cannot_be_made_says_why(scenes, message):
    with pytest.raises(InputError, match=message):
        latex_sheet(scenes)


def test_names_are_escaped_for_latex():
    assert of_text("però 5% x₁ γ 中") == (
        r"però 5\% x\textsubscript{1} \ensuremath{\gamma} \allowbreak{[U+4E2D]}"
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_and_fits_the_page(tmp_path):
    typed = {"kernel": "formula", "formula": "exp(-norm(x - z)/2)", "margin": "squared"}
    scenes = [exercise("degree-2", 0), Configure(typed)(NAMED), PRESETS["overlapping"].scene(), XOR]
    with writing_for(Locale(languages()[-1], "alpha")):
        sheet = latex_sheet(scenes)
    characters = of_text(" ".join([*NATIVE, *COMMANDS, *map(chr, range(0, 0x3000, 7)), "😀"]))
    source = sheet.replace("\n\\end{document}", f"\n{characters}\n\\end{{document}}")
    (tmp_path / "sheet.tex").write_text(source, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "sheet.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1000:]
    assert not re.search(
        "Overfull|Missing character", (tmp_path / "sheet.log").read_text("latin-1")
    )
