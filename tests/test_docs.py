"""The manual's examples work."""

import re

from pytest import approx

from playground.features.lessons.format.upload_limits import read_uploaded
from playground.scene.files import from_json
from playground.scene.outcome import solve
from tests.support.course import shipped
from tests.support.server import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_example():
    printed = []
    exec(example("interface.md", "python"), {"print": printed.append})
    assert printed[0] == approx([0.125] * 4)


def test_the_scene_example():
    assert from_json(example("data.md", "json").encode()).problem.settings.C == 10


def test_the_lesson_example():
    lesson, warnings = read_uploaded(example("teaching.md", "toml").encode())
    (step,) = lesson.steps
    solution = solve(step.scene(revealed=True).problem).solution
    assert solution.margin_width == approx(step.after["width"])
    assert solution.multipliers == approx([0.25, 0.25])
    assert warnings == [] and "<mfrac>" in lesson.html(step.answer)


def test_the_list_of_lessons():
    listed = re.findall(r"(\d+)\. [^|\n]+\| `(.+?)`", page("teaching.md"))
    assert [name for _, name in sorted(listed, key=lambda row: int(row[0]))] == [*shipped()]
