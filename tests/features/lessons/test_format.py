"""Lesson files: each version's fixture, translation, and what is said of a faulty file."""

import os
import re
from pathlib import Path

import pytest

from playground import InputError
from playground.features.lessons import catalogue as lessons
from playground.features.lessons.catalogue import read_lesson
from playground.features.lessons.format.model import sentences
from playground.features.lessons.format.upload_limits import looks_like_lesson, read_uploaded
from playground.scene.outcome import solve
from playground.text import language
from playground.text.language import Locale, writing_for

FIXTURES = Path(__file__).parents[2] / "fixtures"
ALPHA = Locale(notation="alpha")


def file(*lines, question="'?'", version=2, title="'Mine'", steps=1):
    step = "\n".join(["[[steps]]", f"question = {question}", "answer = '!'", *lines, ""])
    return f"version = {version}\ntitle = {title}\n{step * steps}".encode()


def visible(text):
    return re.sub("[ \N{WORD JOINER}]", "", text)


def width(scene):
    return solve(scene.problem).solution.margin_width


def test_format_1_runs_whole_and_its_braces_are_only_braces():
    lesson = read_lesson(FIXTURES / "lesson-v1.toml")
    first, edited, preset, linked = lesson.steps
    widths = [width(first.scene()), width(first.scene(True)), width(edited.scene(True))]
    assert widths == pytest.approx([2, 4, 3])
    assert len(preset.scene().problem.points) == 20 and linked.scene().problem.points
    with writing_for(ALPHA):
        assert visible(lesson.worded(first.question)).endswith(r"{y},$\frac{y}{t}$.")


def test_format_2_follows_the_notation_and_reveals_a_hidden_solution():
    lesson = read_lesson(FIXTURES / "lesson-v2.toml")
    step, other = lesson.steps
    with writing_for(ALPHA):
        assert lesson.worded(step.question).startswith(r"What is α for each point")
        assert r"{{\alpha}}_i {{y}}_i" in lesson.worded(step.question)
    assert step.scene().view.hidden and not step.scene(revealed=True).view.hidden
    assert step.tools == ("positive", "erase") and lesson.notation == "alpha"
    assert width(other.scene(revealed=True)) == pytest.approx(6)


def test_format_3_has_class_weights_an_attempt_and_sections():
    lesson = read_lesson(FIXTURES / "lesson-v3.toml")
    weighted, derived = lesson.steps
    view = weighted.scene(revealed=True).view
    assert width(weighted.scene()) == pytest.approx(5)  # both λ stop at 0.2, so w = (0.4, 0)
    assert view.enlarged and view.hulls and view.attempt.shows_smo
    assert view.attempt.multipliers == (0.1, 0.1) and weighted.controls == ("weights",)
    assert [derived.scene(revealed).view.sections_shown for revealed in (False, True)] == [1, 2]


@pytest.mark.parametrize(
    "typed", [r"$\hat{y}$", r"$\frac{t}{y}$", r"$$\mathbf{\hat{K}}$$", r"$x_{t}^{{y}+1}$"]
)
def test_no_notation_rewrites_a_teachers_latex(typed):
    lesson = read_lesson(FIXTURES / "lesson-v2.toml")
    with writing_for(ALPHA):
        assert lesson.html(f"{{t}} {typed}") == lesson.html(f"y {typed}")
        assert lesson.worded(typed).replace(" ", "") == typed


@pytest.mark.parametrize(
    ("version", "shown"), [(1, "{y} and {λ}"), (2, "y and λ"), (3, "{y} and {λ}")]
)
def test_a_title_is_plain_text_but_for_the_marks_of_format_2(version, shown):
    lesson = read_uploaded(file(title="'{y} and {λ}'", version=version)).lesson
    assert lesson.heading(lesson.title) == shown


def test_an_attempt_opens_under_its_former_name():
    lines = (
        "view = { trial = { task = 'dual' } }",
        "reveal = [{ kind = 'look', changes = { 'trial.task' = 'marks' } }]",
    )
    (step,) = read_uploaded(file(*lines)).lesson.steps
    assert [scene.view.attempt.task for scene in step.scenes()] == ["dual", "marks"]


def test_only_the_owners_lessons_have_links_and_pictures():
    path = FIXTURES / "lesson-v1.toml"
    text = "[a](https://example.org) ![b](https://example.org/b.png) <script>c</script>"
    own, visitors = read_lesson(path).html(text), read_uploaded(path.read_bytes()).lesson.html(text)
    assert re.findall(r"<(\w+)", own) == ["p", "a", "img"]
    assert re.findall(r"<(\w+)", visitors) == ["p"]


def test_only_the_owners_lessons_are_translated(tmp_path, monkeypatch):
    (tmp_path / "eo.po").write_text('msgid "What is {λ} here?"\nmsgstr "Kio estas {λ}?"\n', "utf-8")
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    (path := tmp_path / "a.toml").write_bytes(file(question="'''\nWhat is\n  {λ} here?\n'''"))
    own, visitors = read_lesson(path), read_uploaded(path.read_bytes()).lesson
    assert sentences(own) == ["Mine", "What is {λ} here?", "!"]
    with writing_for(Locale("eo", "alpha")):
        assert own.worded(own.steps[0].question) == "Kio estas α?"
        assert visitors.worded(own.steps[0].question) == "What is\n  α here?\n"
        assert own.worded("- a\n- b") == "- a\n- b" and own.worded("") == ""


@pytest.mark.parametrize(
    "command",
    [r"\frac", r"\times", r"\beta", r"\nu", r"\neq", r"\rho", r"\lambda", r"\,", r"\uplus"],
)
@pytest.mark.parametrize("quote", ['"', '"""'])
def test_a_backslash_between_double_quotes_is_explained(command, quote):
    with pytest.raises(InputError, match=rf"Line 4.*{re.escape(command)} .*single quotes"):
        read_uploaded(file(question=f"{quote}Is $a {command} 2$?{quote}"))


@pytest.mark.parametrize(
    "question",
    [
        r"'$\frac12\times\beta$'",
        r"'''it's " + '"' + r"$\beta$" + '"' + "'''",
        r'"$\\frac12\\nu$ \"so\" \u03bb"',
        r'"$a$\nu is next,\tand\r\n$$\nx = 1\n$$"',
        '"""wrapped \\\n  line"""',
        r"""'?'  # not "$\beta$" """,
    ],
)
def test_escapes_that_are_meant_pass(question):
    assert read_uploaded(file(question=question)).warnings == []


def test_what_format_1_let_pass_still_runs_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "FOLDER", tmp_path)
    (tmp_path / "a.toml").write_bytes(file(question=r'"$\frac12$"', version=1))
    (tmp_path / "b.toml").write_bytes(file("view = { panel = 'Nope' }", version=1))
    (tmp_path / "c.toml").write_bytes(b"\xff")
    found, faults = lessons.catalogue()
    assert list(found) == ["a", "b"]
    assert re.fullmatch(
        r".*a\.toml.*frac.*\n.*b\.toml.*Nope.*\n.*c\.toml.*UTF-8.*", "\n".join(faults)
    )
    (tmp_path / "c.toml").write_bytes(file())
    os.utime(tmp_path / "c.toml", (1, 1))
    assert "c" in lessons.catalogue()[0]


FAULTY = {
    "newer version": file("colour = 1", version=4),
    "`colour`": file("colour = 1"),
    "no tab Lifts": file("view = { tab = 'Lifts' }", version=1),
    "no panel Bars": file("reveal = [{ kind = 'look', changes = { panel = 'Bars' } }]"),
    "Step 1: C must": file("settings = { C = nan }"),
    "not valid TOML": file("points = " + "[" * 5_000),
    "not a lesson": file("view" + ".a" * 5_000 + " = 1"),
    "ends in .toml": b"x1,x2,label\n1,2,1\n",
    "not a lesson file": b"<!doctype html>" + b"<p>A saved page</p>" * 20_000,
    "200 kB": file("#" * 200_000),
    "30 steps": file(steps=31),
    "200 characters": file(title=repr("a" * 201)),
    "2,000 characters": file(question=repr("a" * 2_001)),
    "20 edits": file("reveal = [" + "{ kind = 'pin' }," * 21 + "]"),
    "one “vary”": file("reveal = [" + "{ kind = 'vary', changes = {} }," * 2 + "]"),
    "size": file("preset = 'rings'", "size = 1_000_000_000"),
    "2,000 points": file("preset = 'rings'", "reveal = [{kind='vary', changes={size=2001}}]"),
    "damaged": file("link = 'abc'"),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_visitors_faulty_lesson_is_refused_with_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_uploaded(FAULTY[cause])


def test_a_lesson_is_told_from_a_table_and_a_scene():
    assert all(looks_like_lesson(path.read_bytes()) for path in lessons.FOLDER.glob("*.toml"))
    assert not looks_like_lesson(b"steps,title\n1,2\n")
    assert not looks_like_lesson((FIXTURES / "scene-v1.json").read_bytes())


def nested(form, depth=12):
    return form % nested(form, depth - 1) if depth else "x"


@pytest.mark.parametrize(
    "text",
    [
        r"$\def\a#1{#1#1}" + nested(r"\a{%s}") + "$",
        r"$\newcommand{\a}[1]{#1#1}" + nested(r"\a{%s}") + "$",
        "$" + nested(r"\sideset{_a}{_b}{%s}") + "$",
        "|a" * 100 + "\n" + "|-" * 100 + "\n" + "a\n" * 200,
    ],
    ids=["def", "newcommand", "sideset", "table"],
)
def test_a_little_text_cannot_ask_for_a_great_deal(text):
    assert len(read_uploaded(file()).lesson.html(text)) < 3 * len(text)
