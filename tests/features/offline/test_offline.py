"""What an exported page holds. tests/browser/test_exports.py opens one."""

import base64
import gzip
import json
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from playground.cli.export import run_export
from playground.deadline import checkpoint
from playground.errors import InputError, SolverLimitError
from playground.features.export.sweep import sweep
from playground.features.export.time_budget import TimeLimitedContext
from playground.features.offline import page as offline
from playground.features.offline import recording
from playground.scene.edits import Configure
from playground.scene.files import to_json
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.views.tabs import TABS
from tests.support.students import blobs

XOR = "a,b,class\n1,1,yes\n-1,-1,yes\n1,-1,no\n-1,1,no\n"
OVERLAPPING = preset_scene("overlapping", 20).viewed(tab="Multipliers", source=None)


@pytest.fixture(autouse=True)
def few_tabs_and_no_hurry(monkeypatch):
    monkeypatch.setattr(recording, "TABS", {"Multipliers": TABS["Multipliers"]})
    monkeypatch.setattr(recording, "SECONDS", 600)


def patched(old, patch):
    if isinstance(patch, list):
        return patch[0]
    new = old.copy()
    for name, part in patch.items():
        key = int(name) if isinstance(old, list) else name
        new[key] = patched(old[key], part)
    return new


def items_of(page):
    """The last is the table of contents."""
    items, packed = [], re.search(b'id="frames"[^>]*>(.*?)<', page)[1]
    for like, patch in map(json.loads, gzip.decompress(base64.b64decode(packed)).splitlines()):
        items.append(patched(None if like is None else items[like], patch))
    return items


def page_of(scene):
    return offline.scene_page(solve(scene.problem), scene.view)


def test_each_step_shows_the_solution_for_the_C_that_it_names():
    items = items_of(page_of(Configure({"C": 0.3})(OVERLAPPING)))
    (contents,) = items[-1]
    values = [float(re.search("C = (.+?)<", str(k["controls"]))[1]) for k in contents["steps"]]
    assert (len(values), values[0], values[contents["own_step"]], values[-1]) == (
        37,
        1e-3,
        0.3,
        1e6,
    )
    for C, step in list(zip(values, contents["steps"], strict=True))[:22]:
        model = SVC(kernel="linear", C=C, tol=1e-8).fit(*OVERLAPPING.problem.arrays())
        status = str(items[step["frame"]]["canvas"]["status"])
        width = float(re.search("Width <strong>(.+?)<", status)[1])
        assert width == approx(2 / np.linalg.norm(model.coef_), rel=0.01)
        assert "KKT conditions hold" in status


@pytest.mark.parametrize(
    ("changes", "class_weight", "words"),
    [
        ({"weighting": "balanced"}, "balanced", "balanced"),
        ({"weighting": "ratio", "class_weights": (4, 1)}, {-1: 4, 1: 1}, "4 for −1"),
    ],
)
def test_class_weights_hold_at_each_C(changes, class_weight, words):
    points, labels = blobs(0, 30, apart=0.5)
    points, labels = points[8:], labels[8:].astype(int)  # 6 against 16
    problem = Problem(tuple(map(tuple, points.tolist())), tuple(labels.tolist()))
    items = items_of(page_of(Configure(changes)(Scene(problem).viewed(tab="Multipliers"))))
    for step in items[-1][0]["steps"][4:17:4]:
        model = SVC(kernel="linear", C=10 ** step["power"], class_weight=class_weight, tol=1e-8)
        status = str(items[step["frame"]]["canvas"]["status"])
        width = float(re.search("Width <strong>(.+?)<", status)[1])
        assert width == approx(2 / np.linalg.norm(model.fit(points, labels).coef_), rel=0.01)
        assert words in str(step["controls"])


def test_the_sweep_ends_before_the_first_uncertified_solution(monkeypatch):
    def imprecise_at_100(problem, start):
        outcome = solve(problem, start)
        certified = problem.settings.C != 100
        return replace(outcome, solution=replace(outcome.solution, certified=certified))

    monkeypatch.setattr("playground.features.export.sweep.solve", imprecise_at_100)
    run = sweep(solve(OVERLAPPING.problem), lambda outcome: outcome.settings.C, lambda: 0)
    assert list(run) == list(range(-12, 8)) and (run[-12], run[7]) == (0.001, 56)


def test_with_little_room_there_are_fewer_values_of_C_and_the_page_says_so(monkeypatch):
    bare = len(page_of(OVERLAPPING.viewed(hidden=True)))
    monkeypatch.setattr(offline, "MAX_BYTES", bare + offline.RESERVED_BYTES + 60_000)
    page = page_of(OVERLAPPING)
    steps = items_of(page)[-1][0]["steps"]
    assert len(page) < offline.MAX_BYTES and 1 < len(steps) < 37
    assert f"only {len(steps)} values of C" in str(steps[0]["controls"])
    with pytest.raises(InputError, match="too large for one page"):
        page_of(preset_scene("moons", 10_000).under(OVERLAPPING.problem.settings))


def test_slow_work_is_done_once_and_cut_short():
    def endless():
        while True:
            checkpoint()

    context, calls = TimeLimitedContext(0.02), []
    assert [context.later("quick", 1, lambda: calls.append(1) or 7).value for k in (0, 1)] == [7, 7]
    with pytest.raises(SolverLimitError, match="too long"):
        context.later("slow", 1, endless)
    assert (calls, context.overruns) == ([1], 1)


def test_a_hidden_solution_is_nowhere_in_the_file():
    secrets = ("Width", "'role': 'ring'", "ξ =", "'kind': 'slider'")
    shown, hidden = (str(items_of(page_of(OVERLAPPING.viewed(hidden=it)))) for it in (False, True))
    assert [(text in shown, text in hidden) for text in secrets] == [(True, False)] * 4


@pytest.fixture
def export(tmp_path, capsys):
    def export(content, flags="", name="data", output="out.html"):
        source, page = tmp_path / name, tmp_path / output
        if content:
            source.write_bytes(content if isinstance(content, bytes) else content.encode())
        code = run_export([str(source), "--output", str(page), *flags.split()])
        return code, page.exists() and page.read_bytes(), capsys.readouterr().err

    return export


def test_the_command_takes_the_flags_of_fit_and_a_notation(export):
    code, page, err = export(XOR, "--kernel polynomial --coef0 1 -C inf --notation alpha")
    assert code == 0 and "the label is" in err
    assert "K(x, z) = (x·z + 1)²; hard margin" in re.sub("<[^>]*>", "", str(items_of(page)[-1]))
    assert "α = 0.125" in str(items_of(page))


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ((XOR, "-C inf"), 3, "separates"),
        ((XOR, "-C -1"), 2, "greater than 0"),
        ((XOR, "--x1 nowhere"), 2, "no column"),
        ((None, "", "gone.toml"), 2, "Cannot read"),
        (("title = ", "", "broken.toml"), 2, "cannot be used"),
        (("title = ", "-C 2", "lesson.toml"), 2, "its own points"),
        ((XOR, "-C inf --kernel rbf", "data", "nowhere/out.html"), 2, "Cannot write"),
    ],
)
def test_the_command_refuses_as_fit_does_and_writes_nothing(export, arguments, code, cause):
    result = export(*arguments)
    assert result[:2] == (code, False) and cause in result[2]


def test_the_command_never_replaces_its_input(export):
    assert export(XOR, output="data")[:2] == (2, XOR.encode())


def test_the_command_needs_no_streamlit(tmp_path):
    (tmp_path / "scene.json").write_bytes(to_json(preset_scene("by-hand").viewed(hidden=True)))
    script = (
        "import sys; sys.modules['streamlit'] = None; import playground.__main__ as it; it.main()"
    )
    arguments = ["export", tmp_path / "scene.json", "--output", tmp_path / "out.html"]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assert 3e6 < (tmp_path / "out.html").stat().st_size < 1e7


def test_a_saved_copy_asks_for_no_attempt_that_it_cannot_take():
    scene = preset_scene("by-hand").viewed(tab="Solution", panel="Try", hidden=True)
    content = json.dumps(items_of(page_of(scene)))
    assert "make it on paper" in content
    assert "Drag the" not in content and "your line" not in content
