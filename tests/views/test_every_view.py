"""Every part of every tab, in every state, as a function."""

import math
from collections import Counter
from copy import deepcopy
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest
from msgspec.structs import replace
from sklearn.svm import SVC

from playground.scene.edits import Clear, Configure
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.session.frames.json_patch import to_text
from playground.text.language import Locale, writing_for
from playground.ui.blocks import Button, Picture, Table, Text
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import canvas_frame
from tests.support.tab import Tab, blocks_in, text_of

PANELS = [(name, panel) for name, tab in views.TABS.items() for panel in tab.panels]
THREE = Scene(Problem(((1.0, 1.0), (2.0, 0.5), (2.0, 3.0)), (-1, -1, 1)))
GRAVITY = preset_scene("gravity", 20)
SOLVED = {
    f"{kernel}, {margin}": Configure({"kernel": kernel, "margin": margin, "C": 1})(scene)
    for kernel in ("linear", "polynomial", "rbf", "log", "formula")
    for margin, scene in (("soft", GRAVITY), ("squared", THREE), ("hard", THREE))
} | {"a feature map": preset_scene("parabola"), "300 points": preset_scene("separable", 300)}
SCENES = SOLVED | {
    "empty": Clear()(THREE),
    "one class": Scene(Problem(((1.0, 1.0),), (1,))),
    "not separable": Configure({"margin": "hard"})(
        preset_scene("xor", 20).under(THREE.problem.settings)
    ),
    "w = 0": Scene(Problem(((1.0, 1.0), (1.0, 1.0)), (1, -1))),
    "outside the domain": Configure({"kernel": "log"})(preset_scene("rings", 20)),
    "not a kernel": Configure({"kernel": "formula", "formula": "tanh(x·z - 1)"})(GRAVITY),
    "unreadable formula": Configure({"kernel": "formula", "formula": "x·"})(GRAVITY),
    "out of precision": Configure({"kernel": "polynomial", "degree": 6, "gamma": 1e60})(GRAVITY),
}

# Under (x·z)², the support vectors are φ(1, 0) = (1, 0, 0) and φ(2, 0) = (4, 0, 0). So λ = 2/9 for
# both, w = (2/3, 0, 0) and b = −5/3. The other two points lie beyond their margins.
SQUARE = Settings("polynomial")
EXAMPLE = Scene(Problem(((1, 0), (2, 0), (0, 1), (3, 1)), (-1, 1, -1, 1), SQUARE))
CHANGED = Scene(
    Problem(((1.5, 1), (2, 0.5), (2.5, 2), (3, 1)), (-1, 1, -1, 1), replace(SQUARE, C=2, coef0=1))
)
# The panels without a figure, and what each must say of that scene. MathML's 2/9 reads as "29".
WRITTEN = {
    ("Multipliers", "KKT"): "same value, 0.2222",
    ("Multipliers", "Table"): "2 +1 0.2222 0 1 2 0 on the margin",
    ("Solution", "Problem"): "κ(x,z)=(x·z)2",
    ("Solution", "Numbers"): "y(x)=23x12−53",
    ("Solution", "Working"): "λ1=29,λ2=29,b=−53",
    ("Solution", "cvxopt"): "P=(1−4",
    ("Solution", "Try"): "click each point that you expect",
    ("Kernel", "Pair"): "φ(x)·φ(z) ≈ 4",
    ("Kernel", "Features"): "φ(x)=(x12,2x1x2,x22)",
}
DRAWN = [key for key in PANELS if key not in WRITTEN]
RINGED = [key for key in DRAWN if key[0] in ("Lift", "Multipliers")]
RELEASED_PANELS = {
    "Lift": ("Explicit map", "Space", "Surface"),
    "Compare": ("C", "Kernels", "Grid", "Map"),
    "Multipliers": ("Bars", "KKT", "Table"),
    "Solution": ("Problem", "Numbers", "Bias", "Probe", "Working", "Try"),
    "Kernel": ("Gram matrix", "Pair", "Features", "Expansion"),
}


def opened(scene, tab, panel, **changes):
    selection = 0 if scene.problem.points else None
    more = {"selection": selection, "probe": (1.5, 1.0), "perceptron_step": 3} | changes
    return scene.viewed(tab=tab, panel=panel, **more).view


solved = cache(solve)


@cache
def blocks_of(scene, tab, panel):
    return views.show(solved(scene.problem), opened(scene, tab, panel))


def pictures_in(blocks):
    return [block for block in blocks_in(blocks) if isinstance(block, Picture)]


def traces_of(picture, role):
    return [trace for trace in picture.figure["data"] if trace.get("meta", {}).get("role") == role]


@pytest.mark.parametrize("name", SCENES)
def test_every_view_has_something_to_say_and_a_solved_scene_gets_no_excuse(name):
    for tab, panel in PANELS:
        blocks = blocks_of(SCENES[name], tab, panel)
        words = text_of(blocks)
        assert words.strip() and "svm-unset" not in to_text(blocks), (tab, panel)
        assert not {"nan", "inf", "None"} & set(words.split()), (tab, panel)
        if name in SOLVED:
            assert "no SVM to show" not in words, (tab, panel)
            texts = [block for block in blocks if isinstance(block, Text)]
            assert all(text.style != "warning" for text in texts), (tab, panel)
        for picture in pictures_in(blocks):
            assert picture.summary
            layout = picture.figure["layout"]
            for low, high in (layout[axis]["range"] for axis in layout if "axis" in axis):
                assert math.isfinite(high - low) and low != high, (tab, panel)


@pytest.mark.parametrize(("tab", "panel"), DRAWN)
def test_a_drawn_panel_has_figures_that_plotly_accepts(tab, panel):
    pictures = pictures_in(blocks_of(EXAMPLE, tab, panel))
    assert pictures
    for picture in pictures[:3]:  # further tiles are made by the same code
        figure = deepcopy(picture.figure)
        lines = [trace for trace in figure["data"] if trace["type"] != "heatmap"]
        assert any(np.isfinite(np.array(trace["x"], float)).any() for trace in lines)
        for trace in lines:
            assert len({len(trace[axis]) for axis in ("xyz" if tab == "Lift" else "xy")}) == 1
            if trace["type"] == "scatter3d":  # the page projects it, and Plotly gets it in 2-D
                trace["type"] = "scatter"
                del trace["z"]
        go.Figure(figure)  # raises on any property or value that Plotly does not know


@pytest.mark.parametrize(("tab", "panel"), WRITTEN)
def test_a_written_panel_has_the_answer_that_is_worked_out_by_hand(tab, panel):
    blocks = blocks_of(EXAMPLE, tab, panel)
    assert "".join(WRITTEN[tab, panel].split()) in "".join(text_of(blocks).split())
    assert not pictures_in(blocks)


@pytest.mark.parametrize(("tab", "panel"), RINGED)
def test_a_figure_rings_the_support_vectors_that_scikit_learn_finds(tab, panel):
    points, labels = EXAMPLE.problem.arrays()
    svc = SVC(kernel="poly", degree=2, gamma=1, coef0=0, C=1, tol=1e-9).fit(points, labels)
    picture = pictures_in(blocks_of(EXAMPLE, tab, panel))[0]
    ringed = [i for trace in traces_of(picture, "ring") for i in trace["meta"]["indices"]]
    drawn = {trace["meta"]["label"]: len(trace["x"]) for trace in traces_of(picture, "class")}
    assert sorted(ringed) == sorted(svc.support_) and drawn == Counter(labels)


@pytest.mark.parametrize(("tab", "panel"), [key for key in PANELS if key[1] != "Try"])
def test_every_panel_and_each_of_its_figures_follows_the_scene(tab, panel):
    """Try is left out, since it says nothing of the scene until the student has answered."""
    before, after = (blocks_of(scene, tab, panel) for scene in (EXAMPLE, CHANGED))
    if (tab, panel) in WRITTEN:
        assert text_of(before) != text_of(after)
    for old, new in zip(pictures_in(before), pictures_in(after), strict=True):
        assert to_text(old.figure["data"]) != to_text(new.figure["data"]), old.name


@pytest.mark.parametrize(("tab", "panel"), PANELS)
def test_no_view_gives_a_hidden_solution_away(tab, panel):
    scene = SCENES["linear, soft"]
    view, outcome = opened(scene, tab, panel, hidden=True), solved(scene.problem)
    blocks = views.show(outcome, view)
    shown = to_text([blocks, canvas_frame(outcome, view)])
    assert '"role":"ring"' not in shown and "y = ±1" not in shown
    assert f"{outcome.solution.margin_width:.3g}" not in text_of(blocks)


@pytest.mark.parametrize(("tab", "panel"), PANELS)
def test_the_alpha_notation_has_no_lambda_and_no_kappa(tab, panel):
    with writing_for(Locale(notation="alpha")):
        for name in ("linear, soft", "polynomial, hard", "rbf, squared"):
            view, outcome = opened(SCENES[name], tab, panel), solved(SCENES[name].problem)
            shown = to_text([views.show(outcome, view), canvas_frame(outcome, view)])
            assert not [mark for mark in ("λ", "κ", "y(x)", "{t}", "{y}", "{K}") if mark in shown]


@pytest.mark.parametrize(("tab", "panel"), [p for p in PANELS if p[0] != "Compare"])
@pytest.mark.parametrize(("formula", "name"), [("xᵀz", "linear"), ("(x·z)²", "polynomial")])
def test_a_typed_kernel_gives_all_that_its_button_gives(formula, name, tab, panel):
    typed = Configure({"kernel": "formula", "formula": formula})(EXAMPLE)
    button = Configure({"kernel": name})(EXAMPLE)
    written, chosen = blocks_of(typed, tab, panel), blocks_of(button, tab, panel)
    assert text_of(written) == text_of(chosen)
    assert to_text(pictures_in(written)) == to_text(pictures_in(chosen))


def test_every_panel_that_a_released_link_can_name_still_opens_among_the_22():
    folded = {"Bias": "Numbers", "Expansion": "Features"}
    for tab, names in RELEASED_PANELS.items():
        for name in names:
            assert views.TABS[tab].panel_named(name) == folded.get(name, name)
    assert len(PANELS) <= 22


@pytest.mark.parametrize(
    ("name", "sentence", "remedy"),
    [
        ("empty", "Click the canvas", None),
        ("one class", "class −1", "Take the other class"),
        ("not separable", "convex hulls overlap", "Use a soft margin"),
        ("w = 0", "no point is classified", "KKT conditions hold"),
        ("outside the domain", "14 points lie outside", "Try the preset Gravity"),
        ("not a kernel", "No SVM is trained", None),
        ("out of precision", "precision ran out", "Standardise"),
    ],
)
def test_each_state_has_its_sentence_and_keeps_its_points(name, sentence, remedy):
    scene = SCENES[name]
    shown = canvas_frame(solve(scene.problem), scene.view)
    assert sentence in text_of(shown.status)
    buttons = (block.label for block in blocks_in(shown.status) if isinstance(block, Button))
    assert next(buttons, None) == remedy
    traces = shown.figure["data"]
    drawn = sum(len(trace["x"]) for trace in traces if trace.get("meta", {}).get("role") == "class")
    assert drawn == len(scene.problem.points)
    assert not any(trace.get("name") == "y = 0" and trace["x"] for trace in traces)


def shown_for(scene, tab, panel, **settings):
    scene = Configure(settings)(scene)
    return views.show(solve(scene.problem), opened(scene, tab, panel, selection=None))


def test_the_table_has_the_textbooks_multipliers_and_sorts_by_them():
    scene = preset_scene("by-hand").viewed(sort="-lambda")
    table = next(b for b in shown_for(scene, "Multipliers", "Table") if isinstance(b, Table))
    assert [row[2] for row in table.rows] == ["0.4444", "0.2222", "0.2222", "0", "0", "0"]
    assert table.rows[0][0] == "4"


def test_xors_gram_matrix_is_written_out():
    xor = Scene(Problem(((1, 1), (-1, -1), (1, -1), (-1, 1)), (1, 1, -1, -1)))
    blocks = shown_for(xor, "Kernel", "Gram matrix", kernel="polynomial", coef0=1)
    table = next(block for block in blocks_in(blocks) if isinstance(block, Table))
    assert [row[1:] for row in table.rows] == [
        list("1" * k + "9" + "1" * (3 - k)) for k in range(4)
    ]


@pytest.mark.parametrize(
    ("settings", "panel", "truth"),
    [
        ({"kernel": "formula", "formula": "x·z"}, "Pair", "Through the features"),
        ({"kernel": "formula", "formula": "tanh(x·z - 1)"}, "Pair", "is refused"),
        ({"kernel": "formula", "formula": "exp(-‖x - z‖)"}, "Features", "does not name them"),
        ({"kernel": "formula", "formula": "exp(-‖x - z‖^2)"}, "Features", "infinitely many"),
        ({"kernel": "rbf"}, "Features", "infinitely many"),
        ({"kernel": "polynomial", "coef0": 1}, "Features", "6 features"),
        ({"kernel": "log"}, "Features", "2 features"),
    ],
)
def test_the_kernel_view_tells_the_truth_about_each_kernel(settings, panel, truth):
    words = text_of(shown_for(GRAVITY, "Kernel", panel, **settings))
    assert truth in words
    assert ("dimension" in words) == (settings["kernel"] == "polynomial")


def test_the_square_expands_to_the_same_number_both_ways():
    words = text_of(shown_for(THREE, "Kernel", "Expansion"))
    assert "(2−2+3)2=9" in words and "4−8+12+4−12+9=9" in words


def test_the_perceptron_ends_with_its_bias():
    scene = Scene(Problem(((1.0, 0.0), (3.0, 0.0)), (-1, 1)))
    view = opened(scene, "Perceptron", "", perceptron_step=1_000)
    assert "so it stops, with b = −4." in text_of(views.show(solve(scene.problem), view))


def test_a_verdict_on_part_of_the_gram_matrix_says_so():
    tab = Tab(PRESETS["moons"].scene(100).viewed(tab="Kernel", panel="Gram matrix")).settle()
    assert "For the 60 points shown: K is symmetric" in text_of(tab.frame.pane)


def test_no_eigenvalues_are_drawn_for_a_matrix_that_is_not_symmetric():
    def pictures(formula):
        scene = Configure({"kernel": "formula", "formula": formula})(preset_scene("by-hand"))
        pane = Tab(scene.viewed(tab="Kernel", panel="Gram matrix")).settle().frame.pane
        return [block.name for block in blocks_in(pane) if isinstance(block, Picture)]

    assert (pictures("x·z + x1 z1"), pictures("x·z + x1 z2")) == (["eigenvalues"], [])
