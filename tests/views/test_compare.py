"""Compare, the unseen error in the status, Pin and Path, against scikit-learn."""

import re

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground import InputError, fit
from playground.analysis.validation import stratified_folds
from playground.scene import new_points, outcome
from playground.scene.edits import Configure, Pin, SetView, Swap
from playground.scene.files import from_link, to_link
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.session import protocol
from playground.session.commands import run
from playground.session.frames.jobs import Jobs
from playground.session.typed_number import TypedNumber
from playground.ui.blocks import Button, Group, Picture, Text
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import canvas_frame
from playground.views.compare import error_map
from tests.support.tab import new_session

NOISY = preset_scene("noisy", 30)
KNOWN, FRESH = NOISY.problem.arrays(), PRESETS["noisy"].fresh()
TABLE = NOISY.viewed(source=None)


def found(blocks, kind):
    for block in blocks:
        if isinstance(block, Group):
            yield from found(block.blocks, kind)
        elif isinstance(block, kind):
            yield block


def shown(scene, panel, kind=Picture, tab="Compare"):
    view = replace(scene.view, tab=tab, panel=panel)
    return list(found(views.show(solve(scene.problem), view), kind))


def drawn(scene, context=None):
    return canvas_frame(solve(scene.problem), scene.view, context)


def status(scene, context=None):
    return re.sub("<.*?>", "", next(found(drawn(scene, context).status, Text)).html).strip()


def percents(text):
    return [float(share) for share in re.findall(r"([\d.]+)%", text)]


def svc(settings):
    return SVC(kernel=settings.kernel_function(), C=settings.C, tol=1e-8)


def errors(model, *sets):
    return [100 * (1 - model.score(*points)) for points in sets]


def close(expected):
    return pytest.approx(expected, abs=0.11)  # as printed, and one point in 2,000


def test_the_status_gives_both_errors_and_the_source():
    expected = close(errors(svc(NOISY.problem.settings).fit(*KNOWN), KNOWN, FRESH))
    assert "on 2,000 new points" in status(NOISY)
    for scene in (NOISY, Swap()(NOISY), from_link(to_link(NOISY))):
        assert percents(status(scene)) == expected


def test_test_points_come_first_and_are_scaled_as_the_training_points_were():
    tests = (FRESH[0][:200] + 0.5, FRESH[1][:200])
    scene = Configure({"standardize": True})(NOISY).viewed(tests=Problem.of(*tests, Settings()))
    model = make_pipeline(StandardScaler(), SVC(gamma=1, tol=1e-8)).fit(*KNOWN)
    assert "on 200 test points" in status(scene)
    assert percents(status(scene)) == close(errors(model, KNOWN, tests))


@pytest.mark.parametrize(("size", "name"), [(30, "leave-one-out"), (301, "10-fold")])
def test_without_new_points_the_scenes_own_are_held_out_and_marked(size, name):
    scene = preset_scene("noisy", size).viewed(source=None, shows_new=True)
    points, labels = scene.problem.arrays()
    split = LeaveOneOut() if size == 30 else PredefinedSplit(stratified_folds(labels))
    failed = cross_val_predict(SVC(gamma=1, tol=1e-8), points, labels, cv=split) != labels
    assert name in status(scene) and percents(status(scene))[1] == close(100 * failed.mean())
    assert drawn(scene).figure["data"][-1]["x"] == points[failed, 0].tolist()
    assert ("at most" in drawn(scene).legend[-1].condition) == (size == 30)


def test_no_bound_is_stated_where_it_fails():
    scene = Scene(Problem(((0, 0), (0, 0), (2, 0)), (-1, 1, 1))).viewed(shows_new=True)
    key = drawn(scene).legend[-1]
    assert key.count == "3" and "no bound" in key.condition


def test_in_a_gesture_new_points_are_scored_and_leave_one_out_waits():
    context = Jobs(lambda: None)
    context.begin(in_gesture=True)
    assert status(NOISY, context) == status(NOISY)
    assert status(TABLE, context).endswith("leave-one-out …")


def test_the_wrong_new_points_are_the_ones_marked():
    wrong = SVC(gamma=1, tol=1e-8).fit(*KNOWN).predict(FRESH[0]) != FRESH[1]
    traces = drawn(NOISY.viewed(shows_new=True)).figure["data"]
    assert next(t for t in traces if t.get("name") == "wrong")["x"] == FRESH[0][wrong, 0].tolist()


@pytest.mark.parametrize(("panel", "count"), [("C", 6), ("Kernels", 8), ("Grid", 9)])
def test_each_small_canvas_gives_the_numbers_of_the_settings_that_it_adopts(panel, count):
    scene = SetView({"comparison.degree": (1, 2, 3)})(Configure({"coef0": 1, "C": 2})(NOISY))
    pictures = shown(scene, panel)
    assert len({picture.summary for picture in pictures}) == count
    for picture in pictures:
        model = svc(picture.targets[0].command(scene).problem.settings).fit(*KNOWN)
        assert percents(picture.summary) == close(errors(model, KNOWN, FRESH))
        assert f" {len(model.support_)} SVs" in picture.summary


def test_small_canvases_of_a_table_give_leave_one_out_and_mark_the_current_one():
    (current,) = (picture for picture in shown(TABLE, "C") if "current" in picture.style)
    assert percents(current.summary) == percents(status(TABLE))


def test_a_value_can_be_typed_and_a_bad_one_is_refused():
    session = new_session({})
    run(session, TypedNumber("look", "comparison.penalties.1", "0.25"))
    assert "C = 0.25" in shown(session.scene, "C")[1].summary
    with pytest.raises(InputError, match="greater than 0"):
        run(session, TypedNumber("look", "comparison.C.1", "-1"))


def test_a_small_canvas_without_a_solution_says_why():
    linear, *_, narrow = shown(Configure({"margin": "hard"})(preset_scene("xor", 20)), "Kernels")
    assert "classes overlap" in linear.summary and "errors 0%" in narrow.summary


@pytest.mark.parametrize("panel", ["C", "Kernels", "Grid", "Map"])
def test_a_hidden_solution_or_one_class_shows_no_picture(panel):
    one_class = Scene(Problem(((0, 0),), (1,), Settings("rbf")))
    assert shown(NOISY.viewed(hidden=True), panel) == shown(one_class, panel) == []


def test_a_kernel_without_a_parameter_offers_those_with_one():
    buttons = shown(preset_scene("by-hand"), "Grid", Button)
    assert [button.label for button in buttons] == ["Polynomial", "RBF"]


def test_the_map_holds_each_settings_error_and_frames_the_current_one(monkeypatch):
    monkeypatch.setattr(error_map, "_rows", lambda parameter: (0.3, 1.0))
    (picture,) = shown(NOISY, "Map")
    _, numbers, _, frame, _tips = picture.figure["data"]
    for spot, x, y, text in zip(
        picture.targets, numbers["x"], numbers["y"], numbers["text"], strict=True
    ):
        settings = spot.command(NOISY).problem.settings
        assert (spot.x, spot.y) == (x, y)
        assert float(text) == pytest.approx(errors(svc(settings).fit(*KNOWN), FRESH)[0], abs=0.6)
        is_framed = (np.mean(frame["x"][:4]), np.mean(frame["y"][:4])) == (x, y)
        assert is_framed == (settings == NOISY.problem.settings)


def test_the_path_has_both_errors_against_c():
    training, new, *_ = shown(NOISY, "", tab="Path")[0].figure["data"]
    for k in (2, 6, 10):
        model = SVC(gamma=1, C=10 ** new["x"][k], tol=1e-8).fit(*KNOWN)
        assert [training["y"][k], new["y"][k]] == close(errors(model, KNOWN, FRESH))


@pytest.mark.parametrize(
    ("changes", "label"),
    [
        ({}, "as now"),
        ({"degree": 5}, "as now"),
        ({"rbf_gamma": 3, "C": 2}, "γ = 1, C = 1"),
        ({"kernel": "linear"}, "RBF, γ = 1"),
        ({"margin": "squared", "standardize": True}, "soft margin, C = 1, not standardised"),
    ],
)
def test_a_pin_names_what_differs(changes, label):
    assert drawn(Configure(changes)(Pin()(NOISY))).legend[-1].name == f"pinned: {label}"


def test_a_pin_keeps_the_whole_street():
    def curves(scene, *names):
        traces = {trace.get("name"): trace for trace in drawn(scene).figure["data"]}
        return np.concatenate([traces[name]["x"] for name in names])

    later = Configure({"C": 100})(Pin()(NOISY))
    np.testing.assert_equal(
        curves(later, "pinned", "margins, pinned"), curves(NOISY, "y = 0", "y = ±1")
    )


def test_an_error_never_rounds_to_none_or_all():
    assert [*map(new_points.percent, (0, 1e-4, 0.9999, 1))] == ["0%", "0.01%", "99.9%", "100%"]


def test_a_closed_compare_solves_nothing(monkeypatch):
    solves = []
    monkeypatch.setattr(outcome, "fit", lambda *a, **k: solves.append(a) or fit(*a, **k))
    for tab, count in (("Multipliers", 1), ("Compare", 10)):
        session = new_session({})
        session.scene = NOISY.viewed(tab=tab)
        connection = protocol.Connection(session)
        while connection.answer().frame.is_busy:
            pass
        assert len(solves) == count
        solves.clear()
