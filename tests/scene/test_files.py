import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground import InputError
from playground.scene.files import VERSION, from_json, from_link, to_json, to_link
from playground.scene.model import Scene
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import first_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View, Window
from scripts.fuzz_inputs import fuzz

FIXTURES = Path(__file__).parents[1] / "fixtures"
coordinates = st.floats(-1e100, 1e100)
names = st.tuples(st.text(max_size=20), st.text(max_size=20))


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def holds(whole, part):
    """Whether every field of the part, however deep, has the same value in the whole."""
    if not isinstance(part, dict):
        return whole == part
    return all(holds(whole[name], value) for name, value in part.items())


def test_format_version_1_opens_whole():
    points, labels = ((0.1, -2.5), (1 / 3, 1e-7), (2, 1)), (-1, 1, 1)
    settings = Settings("polynomial", 3, 0.5, 2, 7, "x·z + 1", "squared", 12.5, True)
    view = View(
        ("länge", "width"),
        ("no", "yes"),
        window=Window(1, -0.5, 4, 2),
        tab="Kernel",
        panel="Pair",
        selection=2,
        partner=0,
        probe=(0.25, 0.75),
        pinned=Problem(points, labels),
        slack_segments=True,
        snap=True,
        bend=0.4,
        perceptron_step=5,
    )
    expected = Scene(Problem(points, labels, settings), view)
    assert from_json((FIXTURES / "scene-v1.json").read_bytes()) == expected
    assert from_link((FIXTURES / "link-v1.txt").read_text().strip()) == expected


def test_format_version_2_opens_whole():
    saved = (FIXTURES / "scene-v2.json").read_bytes()
    scene, written = from_json(saved), json.loads(saved)
    written["view"]["attempt"] = written["view"].pop("trial")
    assert holds(json.loads(to_json(scene)), written | {"version": VERSION})
    assert all(getattr(scene.view, name) != getattr(View(), name) for name in written["view"])
    assert from_link((FIXTURES / "link-v2.txt").read_text().strip()) == scene


def test_format_version_3_opens_whole():
    saved = (FIXTURES / "scene-v3.json").read_bytes()
    scene, written = from_json(saved), json.loads(saved)
    assert holds(json.loads(to_json(scene)), written | {"version": VERSION})
    assert all(getattr(scene.view, name) != getattr(View(), name) for name in written["view"])
    assert scene.problem.settings.class_weight == {-1: 2, 1: 3}
    assert from_link((FIXTURES / "link-v3.txt").read_text().strip()) == scene


@pytest.mark.parametrize(
    ("problem", "limit"),
    [
        ({"points": [[1e200, 0]], "labels": [1]}, "≤ 1e+100"),
        ({"settings": {"degree": 101}}, "degree must be ≤ 100"),
        ({"settings": {"formula": "x" * 501}}, "formula must be ≤ 500"),
        ({"points": [[0, 0]] * 10_001, "labels": [1] * 10_001}, "at most 10,000"),
    ],
)
def test_a_scene_past_a_limit_is_told_which_and_not_called_damaged(problem, limit):
    document = {"format": "svm-playground-scene", "version": 1, "problem": problem}
    with pytest.raises(InputError) as refusal:
        from_json(json.dumps(document).encode())
    assert limit in str(refusal.value) and "damaged" not in str(refusal.value)


@given(st.lists(st.tuples(coordinates, coordinates), max_size=30), names, names)
def test_a_link_gives_back_the_same_bits(points, axis_names, class_names):
    problem = Problem(tuple(points), tuple((-1) ** k for k in range(len(points))))
    scene = Scene(problem, View(axis_names=axis_names, class_names=class_names)).fitted()
    reopened = from_link(to_link(scene))
    assert reopened == scene
    assert np.array(reopened.problem.points).tobytes() == np.array(points).tobytes()


def test_a_link_cut_anywhere_is_called_damaged():
    link = to_link(first_scene())
    for length in range(len(link)):
        with pytest.raises(InputError, match="damaged or cut short"):
            from_link(link[:length])


def test_a_newer_version_is_named_even_with_unknown_fields():
    document = json.loads(to_json(first_scene())) | {"version": 99, "problem": "something new"}
    with pytest.raises(InputError, match="newer version"):
        from_link(packed(json.dumps(document).encode()))


@pytest.mark.parametrize(
    "link", ["A" * 8_000, packed(b" " * 5_000_000)], ids=["long", "unpacks large"]
)
def test_an_oversized_link_is_refused(link):
    with pytest.raises(InputError, match="too large"):
        from_link(link)


def test_a_large_scene_is_offered_as_a_file():
    scene = PRESETS["moons"].scene(10_000)
    with pytest.raises(InputError, match="scene file"):
        to_link(scene)
    assert from_json(to_json(scene)) == scene


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ({"points": [[0, 0]], "labels": []}, "1 points but 0 labels"),
        ({"points": [[0, 0]], "labels": [2]}, "labels"),
        ({"settings": {"C": 0}}, "settings.C"),
        ({"pionts": []}, "unknown field"),
    ],
)
def test_an_invalid_scene_names_its_fault(problem, cause):
    document = {"format": "svm-playground-scene", "version": 1, "problem": problem}
    with pytest.raises(InputError, match=cause):
        from_json(json.dumps(document).encode())


def test_a_short_fuzzing_run_meets_only_input_errors():
    assert fuzz(600).keys() >= {"not decoded", "limit", "solved"}
