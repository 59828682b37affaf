"""The manual's examples work."""

import re

from pytest import approx

from playground.lessons import catalogue, read_lesson
from playground.scene.files import from_json
from tests.support.facts import Facts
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


def test_the_lesson_example_and_the_list_of_lessons(tmp_path):
    (path := tmp_path / "mine.toml").write_text(example("teaching.md", "toml"), "utf-8")
    step = read_lesson(path).steps[0]
    assert Facts(step.scene(revealed=True))["width"] == approx(step.after["width"])
    listed = re.findall(r"\d\. [^|]+\| `(.+?)`", page("teaching.md"))
    assert len(listed) == 14 and set(listed) <= set(catalogue()[0])
