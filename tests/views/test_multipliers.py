"""The charts of λ and of the loss."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import hinge_loss

from playground.scene.edits import Configure
from playground.scene.outcome import solve
from playground.scene.presets.loading import preset_scene
from playground.ui.blocks import Picture
from playground.views import tabs
from tests.support.tab import blocks_in, text_of

SCENE = preset_scene("overlapping")


def charts(panel, **settings):
    scene = Configure(settings)(SCENE).viewed(tab="Multipliers", panel=panel)
    outcome = solve(scene.problem)
    blocks = tabs.show(outcome, scene.view)
    figures = [block.figure for block in blocks_in(blocks) if isinstance(block, Picture)]
    return outcome.solution, figures, text_of(blocks)


def named(figure, name):
    return [trace for trace in figure["data"] if trace.get("name") == name]


def test_under_squared_slack_the_multipliers_are_seen_to_pass_the_line_at_c():
    solution, figures, _ = charts("Bars", margin="squared", C=1)
    assert solution.multipliers.max() > 1 and len(figures) == 2
    for figure in figures:
        assert [line["y"] for line in named(figure, "C")] == [[1, 1]]
        assert figure["layout"]["yaxis"]["range"][1] > solution.multipliers.max()


def test_each_class_has_a_line_at_its_own_c():
    solution, (bars, _), _ = charts("Bars", C=2, weighting="ratio", class_weights=(1, 3))
    ((negative,), (positive,)) = named(bars, "C₋"), named(bars, "C₊")
    assert (negative["y"], positive["y"]) == ([2, 2], [6, 6])
    assert negative["x"][1] == positive["x"][0] == np.count_nonzero(solution.labels < 0) - 0.5


@pytest.mark.parametrize(("margin", "curve"), [("soft", "hinge"), ("squared", "squared")])
def test_each_point_lies_on_the_curve_of_its_loss_and_pays_what_the_primal_charges(margin, curve):
    solution, (figure,), words = charts("Loss", margin=margin, C=2)
    (line,) = named(figure, curve)
    classes = [trace for trace in figure["data"] if trace.get("meta", {}).get("role") == "class"]
    x, y = (np.concatenate([trace[axis] for trace in classes]) for axis in "xy")
    assert len(x) == len(solution.labels)
    assert np.interp(x, line["x"], line["y"]) == approx(y, abs=2e-3)
    assert 2 / solution.margin_width**2 + 2 * y.sum() == approx(solution.primal_objective)
    if margin == "soft":
        assert y.mean() == approx(hinge_loss(solution.labels, solution.values))
    assert f"add up to {y.sum():.3g}" in words


def test_the_hinge_lies_above_the_zero_one_loss_and_the_halved_square_does_not():
    (figure,) = charts("Loss")[1]
    hinge, squared, errors = (
        np.array(named(figure, n)[0]["y"]) for n in ("hinge", "squared", "0–1")
    )
    assert (hinge >= errors).all() and (squared < errors).any()


@pytest.mark.parametrize("panel", ["Bars", "Loss"])
def test_each_tip_names_the_point_under_it(panel):
    solution, figures, _ = charts(panel, C=2)
    for figure in figures:
        (tips,) = (trace for trace in figure["data"] if "hovertext" in trace)
        said = {
            text.partition(",")[0]: (x, y, text)
            for x, y, text in zip(tips["x"], tips["y"], tips["hovertext"], strict=True)
        }
        classes = [t for t in figure["data"] if t.get("meta", {}).get("role") == "class"]
        assert len(said) == len(solution.labels) and len(classes) == 2
        for trace in classes:
            for i, x, y in zip(trace["meta"]["indices"], trace["x"], trace["y"], strict=True):
                *place, text = said[f"point {i + 1}"]
                assert place == [x, y] and f"λ = {solution.multipliers[i]:.4g}," in text


def test_the_kkt_table_shows_tolerances_only_when_asked():
    scene = Configure({"weighting": "ratio", "class_weights": (1, 3)})(SCENE)
    calm, full = (
        text_of(tabs.show(solve(scene.problem), scene.viewed(**view).view))
        for view in (
            {"tab": "Multipliers", "panel": "KKT", "residuals": on} for on in (False, True)
        )
    )
    assert calm.count("✓") == 7 and "e−" not in calm and "λi+μi=Ci" in calm
    assert "✓" not in full and "within 1e−6" in full
