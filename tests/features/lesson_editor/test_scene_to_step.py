"""Whatever a teacher sets up and types comes back from the file."""

import random
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.features.lesson_editor.draft import Draft, DraftStep
from playground.features.lesson_editor.scene_to_step import asking, revealing
from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.format.model import Lesson, Step
from playground.features.lessons.format.upload_limits import read_uploaded
from playground.features.lessons.format.writing import to_toml
from playground.scene import edits
from playground.scene.edits import Add, Configure, Erase, Flip, Move, Pin, Select, SetView, Target
from playground.scene.model import Scene
from playground.scene.presets.loading import preset_scene
from playground.text.language import Locale, writing_for

BLANK = Step("?", "!")
HAND = preset_scene("by-hand").viewed(tab="Multipliers", panel="Bars")


def through_the_file(*steps):
    return read_uploaded(to_toml(Lesson("T", steps)).encode()).lesson.steps


def target(scene, index):
    return Target(index, scene.problem.points[index])


def fiddled(scene, rng):
    for _ in range(rng.randrange(6)):
        spot, count = (rng.uniform(-3, 3), rng.uniform(-3, 3)), len(scene.problem.points)
        some = target(scene, rng.randrange(count)) if count else Target(0, spot)
        choices = [
            *(Add(spot, 1), Move(some, spot), Flip(some), Erase(some), Select(some), Select()),
            *(Pin(), edits.Swap(), edits.Zoom(1.5), edits.Clear(), edits.Regenerate({"seed": 3})),
            Configure({"standardize": rng.random() < 0.5, "C": 10 ** rng.uniform(-9, 20)}),
            SetView({"probe": rng.choice([None, spot]), "camera.azimuth": spot[0]}),
            SetView({"tab": "Kernel", "panel": "Pair", "hidden": True}),
            *(edits.ToggleMark(some), SetView({"attempt.task": rng.choice([None, "marks"])})),
            SetView({"tests": rng.choice([None, HAND.problem])}),
            lambda _scene: preset_scene("rings", 10).viewed(tab="Path", panel=""),
        ]
        scene = rng.choice(choices)(scene)
    return scene


def test_any_two_scenes_come_back_exactly():
    for seed in range(120):
        rng = random.Random(seed)
        question = fiddled(HAND, rng)
        answer = fiddled(question, rng)
        (step,) = through_the_file(revealing(asking(BLANK, question), answer))
        assert step.scene() == question, seed
        assert step.scene(revealed=True) == answer.viewed(hidden=False), seed


def test_a_reveal_is_written_as_the_few_edits_that_make_it():
    made = (Pin(), Erase(target(HAND, 1)), Configure({"C": 3.0}))
    answer = HAND
    for edit in made:
        answer = edit(answer)
    step = revealing(asking(BLANK, HAND), answer)
    assert (step.preset, step.points, step.reveal) == ("by-hand", (), made)


@pytest.mark.parametrize("name", catalogue()[0])
def test_a_copy_of_a_shipped_lesson_poses_the_same_problems(name):
    lesson = catalogue()[0][name]
    for old, new in zip(
        lesson.steps, through_the_file(*Draft.of_lesson(lesson).lesson().steps), strict=True
    ):
        for revealed in (False, True):
            was = old.scene(revealed)
            assert new.scene(revealed).viewed(panel=was.view.panel) == was
        assert new.after == {} and new.controls == old.controls


def test_a_copy_of_a_format_1_lesson_gains_no_notation_marks():
    old = read_uploaded(
        rb"title = 'T'" + b"\n" + rb"steps = [{question = '$\frac{y}{t}$', answer = '!'}]"
    )
    copy = Draft.of_lesson(old.lesson).lesson()
    with writing_for(Locale(notation="alpha")):
        assert copy.worded(copy.steps[0].question).replace(" ", "") == r"$\frac{y}{t}$"


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"'\"\\\n$#è ", "'''", '"""', r"\frac", r"\nu"])).map("".join))
def test_any_text_comes_back(text):
    source = to_toml(Draft("T", (DraftStep(Scene(), question=text),)).lesson())
    assert tomllib.loads(source)["steps"][0]["question"] == text.strip()
    assert read_uploaded(source.encode()).warnings == []
