"""What is on the screen agrees with `fit`."""

import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from playground import RBF, Polynomial, fit
from playground.scene.model import Scene
from playground.scene.presets import PRESETS, first_scene
from tests.support.board import PHONE, coordinates, drawn_categories, named

OUR_MARKUP = ".svm-canvas, .svm-controls, .st-key-status, .svm-plot, .svm-row, .st-key-lesson"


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
    assert solution.decision(coordinates(named(traces, "boundary"))) == approx(0, abs=0.01)
    assert abs(solution.decision(coordinates(named(traces, "margins")))) == approx(1, abs=0.01)
    assert drawn_categories(traces, 8) == solution.categories
    assert len(set(solution.categories)) >= 3
    for category in set(solution.categories):
        count = board.page.locator(f"[data-category={category}] b")
        expect(count).to_have_text(str(solution.categories.count(category)))
    expect(board.status).to_contain_text(f"margin {solution.margin_width:.3g}")
    expect(board.canvas).to_have_attribute("data-solved-points", "8")

    board.page.mouse.move(*board.pixel(problem.points[2]))
    tip = f"λ = {solution.multipliers[2]:.4g}, ξ = {solution.slacks[2]:.4g}"
    expect(board.page.locator(".svm-tip")).to_contain_text(tip)


def test_the_lifted_points_and_planes_agree_with_the_decision_function(visit):
    board = visit(PRESETS["overlapping"].scene())
    expect(board.view).to_contain_text("belongs to (x·z)²")
    board.press("Use (x·z)²")
    points, labels = board.scene().problem.arrays()
    solution, traces = fit(points, labels, Polynomial(2, 1, 0)), board.traces("lift")
    x1, x2 = points[labels > 0].T
    lifted = coordinates(named(traces, "+1"))
    assert lifted == approx(np.column_stack((x1**2, 2**0.5 * x1 * x2, x2**2)))
    assert lifted @ solution.weights + solution.bias == approx(
        solution.decision(points[labels > 0])
    )
    assert drawn_categories(traces, len(labels)) == solution.categories
    planes = [trace for trace in traces if trace.get("name", "").startswith("y = ")]
    assert len(planes) >= 2
    for plane in planes:
        assert coordinates(plane) @ solution.weights + solution.bias == approx(
            int(plane["name"][4:])
        )
    u1, u2, u3 = (curve := coordinates(named(traces, "boundary"))).T
    assert curve @ solution.weights + solution.bias == approx(0, abs=0.01)
    assert u2**2 == approx(2 * u1 * u3)


def test_the_camera_survives_edits_and_other_tabs(visit):
    board = visit()
    lift = board.page.get_by_test_id("lift")

    def eye():
        board.settle()
        live = "plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)"
        return lift.locator(".js-plotly-plot").evaluate(live)

    home, box = eye(), lift.bounding_box()
    board.page.mouse.move(box["x"] + 300, box["y"] + 200)
    board.page.mouse.down()
    board.page.mouse.move(box["x"] + 380, box["y"] + 230, steps=5)
    board.page.mouse.up()
    turned = eye()
    assert turned != approx(home, abs=0.1)
    board.click((2.6, 2.6))
    assert eye() == approx(turned, abs=0.05)
    board.tab("Kernel").tab("Lift")
    assert eye() == approx(turned, abs=0.05)
    board.press("Edge-on")
    weights = fit(*board.scene().problem.arrays(), Polynomial()).weights
    assert eye() @ weights == approx(0, abs=1e-3)


@pytest.mark.parametrize("name", ["by-hand", "moons"])
def test_the_painter_and_plotly_draw_the_same_picture(visit, name):
    board = visit(
        PRESETS[name].scene().viewed(selection=0, probe=(2, -2), axis_names=("<b>a", "&lt;"))
    )

    def picture():
        return np.asarray(Image.open(io.BytesIO(board.canvas.screenshot())).convert("L"), float)

    by_plotly = picture()
    board.canvas.locator("canvas").evaluate("overlay => overlay.hidden = false")
    differing = np.abs(picture() - by_plotly)
    assert differing.max() > 0
    assert (differing > 100).mean() < 0.002


def test_the_first_screen_fits_and_asks_nothing_of_the_outside(new_board, server):
    board, requests = new_board(), []
    board.page.on("request", lambda request: requests.append(request.url))
    board.open(server.url)
    assert board.scene() == first_scene()
    for part in (board.canvas, board.status, board.page.get_by_test_id("lift")):
        expect(part).to_be_in_viewport(ratio=1)
    board.tab("Solution")
    assert requests and all(url.startswith((server.url, "blob:", "data:")) for url in requests)


def test_on_a_phone_the_view_is_under_the_canvas_and_targets_are_large(visit):
    board = visit(screen=PHONE)
    canvas, view = board.canvas.bounding_box(), board.view.bounding_box()
    assert view["y"] > canvas["y"] + canvas["height"]
    for button in board.page.locator(".svm-button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44 and box["x"] + box["width"] <= 390


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_our_markup(new_board, server, theme):
    board = new_board(color_scheme=theme)
    for address in ("", "?lesson=is-it-a-kernel"):
        board.open(server.url + address).page.keyboard.press("PageDown")
        results = Axe().run(board.settle().page, context=OUR_MARKUP).response
        assert results["passes"]
        serious = [v for v in results["violations"] if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []
    assert board.page.evaluate("'svmDark' in document.documentElement.dataset") == (theme == "dark")
