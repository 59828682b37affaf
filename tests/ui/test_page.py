"""The page's Python, in every view and state. Its JavaScript is tested in `tests/browser`."""

import json

import pandas as pd
import plotly.graph_objects as go
import pytest

from playground import InputError
from playground.scene.edits import Clear, Configure
from playground.scene.model import Problem, Scene, Window
from playground.scene.presets import PRESETS
from playground.ui.point_editor import with_table
from playground.ui.share_menu import is_local
from tests.support.app import opened

PANELS = {
    "Lift": [""],
    "Multipliers": ["Bars", "KKT", "Table"],
    "Solution": ["Problem", "Numbers", "Bias", "Probe"],
    "Kernel": ["Gram matrix", "Pair", "Features"],
    "Path": [""],
    "Perceptron": [""],
}
THREE = Scene(Problem(((1.0, 1.0), (2.0, 0.5), (2.0, 3.0)), (-1, -1, 1)))
GRAVITY = PRESETS["gravity"].scene()
SCENES = {
    f"{kernel}, {margin}": Configure({"kernel": kernel, "margin": margin, "C": 1})(scene)
    for kernel in ("linear", "polynomial", "rbf", "log", "formula")
    for margin, scene in (("soft", GRAVITY), ("squared", THREE), ("hard", THREE))
} | {
    "empty": Clear()(THREE),
    "one class": Scene(Problem(((1.0, 1.0),), (1,))),
    "1,000 points": PRESETS["moons"].scene(1_000),
    "not separable": Configure({"margin": "hard"})(PRESETS["overlapping"].scene()),
    "w = 0": Scene(Problem(((1.0, 1.0), (1.0, 1.0)), (1, -1))),
    "outside the domain": Configure({"kernel": "log"})(PRESETS["rings"].scene()),
    "not a kernel": Configure({"kernel": "formula", "formula": "tanh(x·z - 1)"})(GRAVITY),
    "unreadable formula": Configure({"kernel": "formula", "formula": "x·"})(GRAVITY),
    "out of precision": Configure({"kernel": "polynomial", "degree": 6, "gamma": 1e60})(GRAVITY),
}


def parts(app, name):
    mounts = (json.loads(component.proto.json) for component in app.get("bidi_component"))
    return [json.loads(mount["json"]) for mount in mounts if mount["part"] == name]


@pytest.mark.parametrize("name", SCENES)
def test_every_view_has_something_to_say_in_every_state(name):
    app = opened(SCENES[name])
    session = app.session_state["session"]
    frame = parts(app, "canvas")[0]["frame"]
    assert frame["status"] or frame["sentence"]
    selection = 0 if session.scene.problem.points else None
    for tab, panels in PANELS.items():
        for panel in panels:
            session.scene = session.scene.viewed(
                tab=tab, panel=panel, selection=selection, probe=(1.5, 1.0), perceptron_step=3
            )
            app.run()
            assert not app.exception, (tab, panel)
            assert app.markdown or app.text, (tab, panel)
            for plot in parts(app, "plot"):
                assert plot["summary"]
                go.Figure(plot["figure"]["data"], plot["figure"]["layout"])  # raises if invalid


@pytest.mark.parametrize(
    ("name", "sentence", "remedy"),
    [
        ("empty", "Click the canvas", None),
        ("one class", "Choose class −1", None),
        ("not separable", "convex hulls overlap", "Use a soft margin"),
        ("w = 0", "no boundary", None),
        ("outside the domain", "must be positive", None),
        ("not a kernel", "No SVM is trained", None),
        ("out of precision", "precision ran out", "Standardise"),
    ],
)
def test_each_state_has_its_sentence_and_keeps_its_points(name, sentence, remedy):
    page = parts(opened(SCENES[name]), "canvas")[0]
    assert sentence in page["frame"]["sentence"]
    assert next((label for label, _ in page["frame"]["remedies"]), None) == remedy
    traces = page["frame"]["figure"]["data"]
    drawn = sum(len(trace["x"]) for trace in traces if trace.get("meta", {}).get("role") == "class")
    assert drawn == len(SCENES[name].problem.points)
    assert not any(trace.get("name", "").startswith("boundary") for trace in traces)


@pytest.mark.parametrize(
    ("tab", "runs"), [("Kernel", set()), ("Path", {"trace_path"}), ("Lift", {"lift_figure"})]
)
def test_a_closed_view_costs_nothing(monkeypatch, tab, runs):
    calls = set()
    for view, name in (("path", "trace_path"), ("perceptron", "train"), ("lift", "lift_figure")):

        def record(*_, name=name):
            calls.add(name)
            raise InputError("stop here")

        monkeypatch.setattr(f"playground.ui.views.{view}.{name}", record)
    assert not opened(THREE.viewed(tab=tab)).exception
    assert calls == runs


def test_only_the_controls_that_apply_are_shown():
    def fields(name):
        return {
            c["field"] for row in parts(opened(SCENES[name]), "canvas")[0]["controls"] for c in row
        }

    assert fields("linear, hard") == {"kernel", "margin", "standardize"}
    assert fields("rbf, soft") - fields("linear, hard") == {"rbf_gamma", "C"}


def test_typed_points_are_kept_exactly_and_brought_into_view():
    table = pd.DataFrame(
        {"x₁": [0.123456789, None, 40], "x₂": [1, None, 2], "t": ["−1", "+1", "+1"]}
    )
    scene = with_table(THREE.viewed(selection=2), table)
    assert scene.problem == Problem(((0.123456789, 1), (40, 2)), (-1, 1))
    assert scene.view.window == Window.around(scene.problem)
    with pytest.raises(InputError, match="Row 2 has an empty cell"):
        with_table(THREE, table.fillna({"x₁": 1}))


def test_only_this_machines_own_addresses_are_called_local():
    assert all(is_local(f"http://{host}:8501/") for host in ("localhost", "127.0.0.1", "[::1]"))
    assert not any(is_local(f"http://{host}/") for host in ("192.0.2.7", "svm.example"))
