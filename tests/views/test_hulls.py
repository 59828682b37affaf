"""The hulls on the canvas say only what holds."""

import numpy as np
import pytest

from playground.scene.edits import Configure, Move, Target
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.ui.context import ViewContext
from playground.views.canvas import hulls
from tests.support.board import coordinates, named
from tests.support.tab import Tab

HAND = preset_scene("by-hand").viewed(hulls=True)
XOR = Scene(Problem(((1, 1), (-1, -1), (1, -1), (-1, 1)), (1, 1, -1, -1), Settings()), HAND.view)


def legend(scene):
    outcome = solve(scene.problem).seen_in(scene.view)
    keys = hulls.layer(outcome, scene.view, ViewContext()).keys
    return "; ".join(f"{key.name} {key.condition}".strip() for key in keys)


def pair(tab):
    return coordinates(named(tab.frame.canvas.figure["data"], "closest pair"))


def test_the_pair_follows_a_drag():
    tab = Tab(HAND).settle()
    assert pair(tab) == pytest.approx(np.array([(-0.5, -0.5), (1, 1)]))
    tab.send(preview=Move(Target(3, (1, 1)), (1, 0.5))).settle()
    assert pair(tab) == pytest.approx(np.array([(-0.25, -0.75), (1, 0.5)]))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({}, "convex hulls; closest pair the boundary bisects it"),
        ({"margin": "soft", "C": 100}, "convex hulls; closest pair the boundary bisects it"),
        ({"margin": "soft", "C": 0.1}, "reduced hulls; closest pair along w"),
        ({"margin": "squared"}, "convex hulls no closest pair under squared slack"),
        (
            {"standardize": True},
            "convex hulls; closest pair, once standardised the boundary bisects it",
        ),
        ({"kernel": "rbf"}, ""),
    ],
)
def test_the_legend_follows_the_margin_and_the_kernel(settings, said):
    assert legend(Configure(settings)(HAND)) == said


def test_scenes_without_a_street():
    assert legend(HAND.viewed(hidden=True)) == "convex hulls"
    assert legend(XOR) == "reduced hulls; a point in both: w = 0"
    assert legend(Configure({"margin": "hard"})(XOR)) == ""  # the canvas has its own
    assert legend(HAND.with_points([(0, 0)], [1])) == "convex hulls"
    assert legend(HAND.with_points([], [])) == ""
