"""The Gram matrix, as the Kernel tab writes it."""

from playground.scene.edits import Configure
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.ui.blocks import Picture, Table
from playground.views import tabs
from tests.support.tab import blocks_in


def diagonal(**settings):
    scene = Scene(Problem(((1, 1), (2, 0), (2, 3)), (-1, -1, 1), Settings(**settings)))
    blocks = tabs.show(solve(scene.problem), scene.viewed(tab="Kernel", panel="Gram matrix").view)
    (table,) = (block for block in blocks_in(blocks) if isinstance(block, Table))
    return [row[k] for k, row in enumerate(table.rows, 1)]


def test_a_large_entry_keeps_all_its_digits():
    assert diagonal(kernel="polynomial", degree=3, coef0=1) == ["27", "125", "2744"]
    assert diagonal(kernel="polynomial", degree=4, coef0=1) == ["81", "625", "38416"]


def test_squared_slack_adds_each_classs_own_ridge():
    weights = {"weighting": "ratio", "class_weights": (1, 4)}
    assert diagonal(margin="squared", C=0.5, **weights) == ["4", "6", "13.5"]


def test_the_heat_maps_tips_give_each_entry_in_full():
    scene = Scene(Problem(tuple((k, 1) for k in range(9)), (1, -1) * 4 + (1,), Settings("linear")))
    scene = Configure({"kernel": "polynomial", "degree": 3, "coef0": 1})(scene)
    blocks = tabs.show(solve(scene.problem), scene.viewed(tab="Kernel").view)
    heatmap = next(b for b in blocks_in(blocks) if isinstance(b, Picture)).figure["data"][0]
    assert {tip for row in heatmap["hovertext"] for tip in row} == {
        f"K({i + 1}, {j + 1}) = {(i * j + 2) ** 3}" for i in range(9) for j in range(9)
    }
