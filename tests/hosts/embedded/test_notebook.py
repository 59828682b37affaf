"""The widget's Python side, driven by the messages that its front end sends."""

import gc
import json
import math
import weakref

import msgspec
import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import playground
from playground import RBF, InputError, Linear, Polynomial
from playground.hosts.embedded import notebook
from playground.scene.edits import Add, Clear, Configure, Swap
from playground.scene.presets.loading import LoadPreset
from playground.session.actions import Undo

POINTS, LABELS = [(-2, -2), (-1, 1), (1, -1), (2, 2)], ["cat", "cat", "dog", "dog"]


class Display:
    """One view of a widget in a browser."""

    def __init__(self, widget, name="a"):
        self.widget, self.name, self.count = widget, name, 0
        widget.send = lambda content, buffers=None: setattr(widget, "sent", content)
        self.secret = self.request(None)["secret"]

    def request(self, message):
        text = msgspec.json.encode({"display": self.name, "message": message}).decode()
        self.post({"kind": "request", "text": text, "language": "en"})
        return json.loads(self.widget.sent["text"])["patch"][0]

    def post(self, content):
        self.widget._handle_custom_msg(content, [])

    def send(self, *commands, first=None, preview=None):
        first = first or self.count + 1
        message = {"secret": self.secret, "revision": 1, "first": first}
        entries = [{"command": command} for command in commands]
        held = preview and {"command": preview, "scene_id": 0}
        reply = self.request(message | {"entries": entries, "preview": held})
        self.count = reply["acknowledged"]
        while reply["frame"]["is_busy"]:  # the front end polls
            reply = self.request(message | {"preview": held})
        return reply


@pytest.mark.parametrize(
    "arguments",
    [
        ([(0, 0), (1, math.nan)], [0, 1]),
        ([1, 2], [0, 1]),
        ([], []),
        (POINTS, LABELS[:3]),
        (POINTS, [1, 1, 1, 1]),
        (POINTS, [1, 2, 3, 3]),
        (POINTS, LABELS, "rbf"),
        (POINTS, LABELS, RBF),
        (POINTS, LABELS, lambda x, z: -x @ z.T),
        (POINTS, LABELS, Linear(), 0),
        (POINTS, LABELS, Linear(), "1"),
    ],
)
def test_bad_arguments_get_the_errors_of_fit(arguments):
    with pytest.raises(InputError) as expected:
        playground.fit(*arguments)
    with pytest.raises(InputError) as raised:
        playground.widget(*arguments)
    assert str(raised.value) == str(expected.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"points": [(0, 0, 0), (1, 1, 1)], "labels": [0, 1]}, "two coordinates"),
        ({"points": POINTS}, "both"),
        ({"kernel": lambda x, z: x @ z.T}, "Python function"),
        ({"views": ["Lift", "Gram"]}, "Multipliers"),
        ({"points": np.zeros((10_002, 2)), "labels": [0, 1] * 5_001}, "10,000"),
    ],
)
def test_what_a_canvas_cannot_show_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        playground.widget(**arguments)


@pytest.mark.parametrize(("kernel", "C"), [(Polynomial(3, 0.5, 1), 7), (RBF(2), math.inf)])
def test_the_solution_is_that_of_fit_before_anything_is_displayed(kernel, C):
    solution = playground.widget(POINTS, LABELS, kernel, C).solution
    expected = playground.fit(POINTS, LABELS, kernel, C)
    assert solution.multipliers == pytest.approx(expected.multipliers)
    assert solution.predict(POINTS).tolist() == LABELS


def test_there_is_no_solution_without_two_separable_classes():
    widget = playground.widget()
    assert (widget.points.shape, widget.solution) == ((0, 2), None)
    display = Display(widget)
    display.send(Add((0, 0), 1))
    assert (widget.labels.tolist(), widget.solution) == ([1], None)
    display.send(Add((2, 0), -1))
    assert widget.solution.weights == pytest.approx([-1, 0])
    assert playground.widget(POINTS, [0, 1, 1, 0], C=math.inf).solution is None


def test_observers_hear_of_finished_edits_and_only_of_what_changed():
    widget, heard = playground.widget(POINTS, LABELS), []
    widget.observe(lambda change: heard.append(change.name), ["points", "labels", "solution"])
    display = Display(widget)
    display.send(preview=Add((0, 2), 1))
    assert heard == []
    display.send(Configure({"C": 3}))
    assert heard == ["solution"]
    display.send(Add((0, 2), 1))
    assert heard == ["solution", "points", "labels", "solution"]


def test_labels_stay_the_callers_own_through_swap_and_clear_but_not_other_data():
    widget = playground.widget(POINTS, LABELS)
    display = Display(widget)
    display.send(Swap())
    assert widget.labels.tolist() == widget.solution.predict(POINTS).tolist() == LABELS
    display.send(Clear(), Add((0, 0), -1), Add((1, 0), 1))
    assert widget.labels.tolist() == ["cat", "dog"]
    display.send(LoadPreset("iris"))
    assert set(widget.labels) == {"versicolor", "virginica"}


@pytest.mark.parametrize(("kernel", "name"), [(Linear(), "linear"), (RBF(1), "rbf")])
def test_a_standardised_solution_takes_points_in_the_callers_units(kernel, name):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal((170, 0.5), (10, 0.1), (30, 2)), columns=["cm", "share"])
    labels = table.cm / 10 + table.share * 10 + rng.normal(size=30) > 22
    widget = playground.widget(table, labels, kernel)
    Display(widget).send(Configure({"standardize": True}))
    svc = make_pipeline(StandardScaler(), SVC(kernel=name, gamma=1, tol=1e-8)).fit(table, labels)
    expected = svc.decision_function(table)
    assert widget.solution.decision(table[["share", "cm"]]) == pytest.approx(expected, abs=1e-4)
    assert widget.solution.points.tolist() == table.to_numpy().tolist()
    for view in ("canvas", "lift"):
        assert playground.plot(widget.solution, view).data


def test_setting_points_solves_at_once_redraws_and_can_be_undone():
    widget = playground.widget(POINTS, LABELS, C=math.inf)
    display, width = Display(widget), widget.solution.margin_width
    widget.points = widget.points * 10
    assert widget.solution.margin_width == pytest.approx(10 * width)
    scene = json.loads(widget.sent["text"])["patch"][0]["frame"]["saved"]["scene"]
    assert (
        scene["problem"]["points"][0] == [-20, -20] and scene["view"]["window"]["half_width"] > 20
    )
    display.send(Undo())
    assert widget.points.tolist() == np.array(POINTS).tolist()
    with pytest.raises(InputError, match="NaN"):
        widget.points = [(0, math.nan)] * 4
    with pytest.raises(InputError, match="3 different labels"):
        widget.labels = [1, 2, 3, 3]
    with pytest.raises(ValueError, match="read-only"):
        widget.points[0] = 0
    assert widget.solution.margin_width == pytest.approx(width)


def test_another_number_of_points_waits_for_its_labels():
    widget = playground.widget(POINTS, LABELS)
    Display(widget)
    widget.points = [(0, 0), (2, 0)]
    assert widget.solution is None and "2 points but 4 labels" in widget.sent["text"]
    widget.labels = [7, 5]
    assert widget.solution.predict([(-1, 0), (3, 0)]).tolist() == [7, 5]
    assert "4 labels" not in widget.sent["text"]
    widget.labels = [5, 5]
    assert widget.solution is None
    widget.points, widget.labels = [], []
    assert widget.points.shape == (0, 2)


def test_each_display_counts_its_own_commands_and_none_is_applied_twice():
    widget = playground.widget(POINTS, LABELS)
    one, other = Display(widget, "one"), Display(widget, "other")
    one.send(Add((0, 1), 1))
    other.send(Add((0, 2), 1))
    assert one.send(Add((0, 1), 1), Add((0, 3), 1), first=1)["acknowledged"] == 2
    assert other.send(Add((0, 9), 1), first=3)["acknowledged"] == 1  # the second was lost
    assert widget.points[4:, 1].tolist() == [1, 2, 3]


def test_a_cell_that_runs_again_frees_its_widget_once_nothing_shows_it(monkeypatch):
    monkeypatch.setattr(notebook, "_running_cell", lambda: ("cell", "run 1"))
    kept, dropped = playground.widget(POINTS, LABELS), weakref.ref(playground.widget())
    display = Display(kept)
    monkeypatch.setattr(notebook, "_running_cell", lambda: ("cell", "run 2"))
    playground.widget()
    gc.collect()
    assert dropped() is None and kept.comm is not None
    display.post({"kind": "removed", "display": display.name})
    assert kept.comm is None
    assert kept._repr_mimebundle_() and kept.comm is not None  # the user shows it again
    Display(kept, "new").send(Add((0, 1), 1))
    assert len(kept.points) == 5
