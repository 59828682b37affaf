"""What is on the screen agrees with `fit`."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from playground import RBF, Polynomial, fit
from playground.scene.model import Scene
from playground.scene.presets.loading import preset_scene
from tests.support.board import coordinates, drawn_categories, named


def test_clicked_points_give_the_boundary_and_colours_of_fit(visit):
    board = visit(Scene())
    points = [(-2, 1), (-1, -1), (0.5, 0.2), (-0.5, 2), (1, 1), (2, -1), (-0.8, -0.6), (0.8, 0.4)]
    labels = [1] * 4 + [-1] * 4
    for point, label in zip(points, labels, strict=True):
        board.press("+1" if label > 0 else "−1")
        board.click(point)
    board.press("RBF")
    board.type("γ", "0,5")
    board.type("C", "3")

    problem = board.scene().problem
    assert np.array(problem.points) == approx(np.array(points), abs=0.02)
    solution, traces = fit(problem.points, labels, RBF(0.5), C=3), board.traces()
    assert solution.decision(coordinates(named(traces, "y = 0"))) == approx(0, abs=0.02)
    assert abs(solution.decision(coordinates(named(traces, "y = ±1")))) == approx(1, abs=0.02)
    assert drawn_categories(traces, 8) == solution.categories
    assert len(set(solution.categories)) >= 3
    for category in set(solution.categories) - {"not_support"}:
        count = board.page.locator(f".svm-legend [data-category={category}] b")
        expect(count).to_have_text(str(solution.categories.count(category)))
    expect(board.status).to_contain_text(f"Width {solution.margin_width:.3g}")
    expect(board.canvas).to_have_attribute("data-solved-points", "8")

    board.page.mouse.move(*board.pixel(problem.points[2]))
    tip = f"λ = {solution.multipliers[2]:.4g}, ξ = {solution.slacks[2]:.4g}"
    expect(board.page.locator(".svm-tip")).to_contain_text(tip)
    board.press("KKT conditions hold")
    expect(board.view).to_contain_text("primal feasibility")


def test_seen_edge_on_the_lifted_points_are_as_far_from_a_line_as_y_says(visit):
    board = visit()
    board.press("Edge-on")
    points, labels = board.scene().problem.arrays()
    solution, traces = fit(points, labels, Polynomial(2, 1, 0)), board.traces("lift")
    seen = np.vstack([coordinates(named(traces, name)) for name in ("−1", "+1")])
    values = solution.values[np.argsort(labels, kind="stable")]
    design = np.column_stack((seen, np.ones(len(seen))))
    assert design @ np.linalg.lstsq(design, values)[0] == approx(values, abs=1e-3)
    assert drawn_categories(traces, len(labels)) == solution.categories


@pytest.mark.parametrize("name", ["by-hand", "moons"])
def test_the_canvas_renderer_and_plotly_draw_the_same_pictures(visit, name):
    scene = preset_scene(name).viewed(selection=0, probe=(2, -2), axis_names=("<b>a", "&lt;"))
    board = visit(scene)

    def picture():
        return np.asarray(Image.open(io.BytesIO(board.page.screenshot())).convert("L"), float)

    for tab in ("Lift", "Multipliers", "Kernel"):
        figures = board.tab(tab).drawn().page.locator(".svm-figure")
        by_plotly = picture()
        figures.evaluate_all("all => all.forEach(figure => figure.classList.add('svm-painted'))")
        differing = np.abs(picture() - by_plotly)
        figures.evaluate_all("all => all.forEach(figure => figure.classList.remove('svm-painted'))")
        assert differing.max() > 0
        assert (differing > 100).mean() < 0.002, tab
