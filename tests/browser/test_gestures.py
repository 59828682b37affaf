"""Each gesture, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from playground import fit
from playground.scene.edits import Configure
from playground.scene.model import Scene
from playground.scene.presets import PRESETS, first_scene
from tests.support.board import PHONE, HeldSocket, coordinates, named

HAND = Configure({"margin": "soft"})(PRESETS["by-hand"].scene()).viewed(tab="Solution")
POINTS = HAND.problem.points


def test_the_solution_follows_a_drag_which_is_one_undo_step(visit):
    board = visit(HAND)
    frames = board.frames()
    board.hold(POINTS[5], (-1.5, -1))
    expect(board.status).to_contain_text("1 misclassified")
    expect(board.page.locator("[data-category=misclassified] b")).to_have_text("1")
    assert board.frames() > frames
    assert board.saved()["problem"]["points"][5] == [1, 2]
    board.page.mouse.up()
    assert board.scene().problem.points[5] == approx((-1.5, -1), abs=0.02)
    board.press("Undo")
    assert board.scene().problem == HAND.problem
    board.press("Redo")
    assert board.scene().problem.points[5] == approx((-1.5, -1), abs=0.02)


def test_the_lift_follows_a_drag_and_is_exact_on_release(visit):
    board = visit(HAND.viewed(tab="Lift"))
    board.hold(POINTS[5], (0.5, 2.5))
    moved = "plot => plot.data.find(trace => trace.name === '+1').z[2] > 4.01"
    lift = board.page.get_by_test_id("lift").locator(".js-plotly-plot")
    board.page.wait_for_function(moved, arg=lift.element_handle())
    board.page.mouse.up()
    x1, x2 = board.scene().problem.points[5]
    assert coordinates(named(board.traces("lift"), "+1"))[2] == approx(
        (x1**2, 2**0.5 * x1 * x2, x2**2)
    )


@pytest.mark.parametrize(("label", "field"), [("C", "C"), ("γ", "gamma"), ("c", "coef0")])
def test_the_solution_follows_a_slider_which_is_one_undo_step(visit, label, field):
    board = visit(first_scene().viewed(tab="Solution"))
    before, status = board.scene().problem, board.status.inner_text()
    box = board.page.get_by_label(label, exact=True).bounding_box()
    board.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    board.page.mouse.down()
    board.page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2, steps=6)
    expect(board.status).not_to_have_text(status)
    assert board.saved()["problem"]["settings"][field] == getattr(before.settings, field)
    board.page.mouse.up()
    assert getattr(board.scene().problem.settings, field) > 5
    board.press("Undo")
    assert board.scene().problem == before


def test_flip_erase_snap_and_clear(visit):
    board = visit(HAND)
    board.press("Snap")
    board.click((2.4, -1.9))
    board.press("Flip")
    board.click(POINTS[0])
    board.press("Erase")
    board.click(POINTS[1])
    problem = board.scene().problem
    assert problem.points == (POINTS[0], *POINTS[2:], (2.5, -2))
    assert problem.labels == (1, -1, 1, 1, 1, 1)
    board.press("Clear")
    expect(board.status).to_contain_text("no points")
    expect(board.canvas).to_have_attribute("data-solved-points", "0")


def test_pan_zoom_and_fit_move_the_axes_and_nothing_else(visit):
    board = visit(HAND)
    board.drag((2, -2), (1, -2))
    assert board.scene().view.window.x == approx(1, abs=0.02)
    under_the_mouse = board.pixel((2, -2))
    board.page.mouse.wheel(0, -350)
    board.wait_for("scene.view.window.half_width < 2")
    assert board.pixel((2, -2)) == approx(under_the_mouse, abs=2)
    board.press("Fit")
    assert board.scene() == HAND.fitted()


def test_tap_drag_and_pinch_by_touch(visit):
    board = visit(HAND, PHONE)
    touch = board.page.context.new_cdp_session(board.page)

    def swipe(*paths):
        for kind, k in (("touchStart", 0), ("touchMove", 1)):
            fingers = [{"x": path[k][0], "y": path[k][1], "id": i} for i, path in enumerate(paths)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return board.scene()

    board.page.touchscreen.tap(*board.pixel((2, -2)))
    x, y = board.pixel(POINTS[2])
    board.page.touchscreen.tap(x + 19, y)  # beside the point, within a finger's reach
    expect(board.page.locator(".svm-tip")).to_contain_text("not a support vector")
    points = swipe([(x + 15, y), (x + 15, y - (y - board.pixel((0, 1))[1]))]).problem.points
    assert (*points[2], *points[6]) == approx((-2, 1, 2, -2), abs=0.04)
    left, right = [[board.pixel((side * k, 2.6)) for k in (1, 2)] for side in (-1, 1)]
    scene = swipe(left, right)
    assert (scene.view.window.half_width, len(scene.problem.points)) == (approx(1.5, abs=0.05), 7)


def test_everything_by_keyboard_alone(visit):
    board = visit(Scene().viewed(tab="Solution"))
    board.page.get_by_role("button", name="Help").focus()

    def keys(text):
        for key in text.split():
            board.page.keyboard.press(key)
        return board.scene().problem

    problem = keys("Tab Enter 2 ArrowRight ArrowRight Enter ArrowUp ArrowUp Enter")
    assert (problem.points, problem.labels) == (((0, 0), (0.2, 0), (0.2, 0.2)), (1, -1, -1))
    problem = keys("n ArrowLeft Shift+ArrowDown n f n Delete ]")
    assert (problem.points, problem.labels) == (((-0.1, -0.01), (0.2, 0)), (1, 1))
    assert problem.settings.C == 2
    assert len(keys("Control+z Control+z").points) == 3
    keys("Shift+Tab Enter")
    expect(board.page.get_by_role("dialog")).to_contain_text("halve or double C")


def test_the_tabs_and_the_pair_by_keyboard(visit):
    board = visit(HAND)
    board.page.get_by_role("tab", name="Solution").press("End")
    for _ in range(2):
        board.page.keyboard.press("ArrowLeft")
    expect(board.page.get_by_role("tab", name="Kernel", selected=True)).to_be_focused()
    panel = board.page.get_by_role("tabpanel", name="Kernel")
    panel.get_by_role("radio", name="Gram matrix", checked=True).press("ArrowRight")
    x, z = (panel.get_by_role("spinbutton").nth(k) for k in range(2))
    x.press("ArrowUp")
    z.fill("99")
    z.press("Enter")
    view = board.scene().view
    assert (view.selection, view.partner) == (1, 5)
    expect(z).to_have_value("6")
    expect(z).to_be_focused()
    expect(panel).to_contain_text("z = (1, 2)")


def test_a_slow_solve_does_not_block_the_hand_and_is_marked_out_of_date(new_board, server):
    board = new_board()
    previews = HeldSocket(board.page, "**/preview")
    board.open(server.link(HAND))
    previews.hold()
    board.hold(POINTS[5], (-2, 2))
    expect(board.status).to_contain_text("out of date")
    color = "o => [...o.getContext('2d').getImageData(o.width / 6, o.width / 6, 1, 1).data]"
    assert board.canvas.locator("canvas").evaluate(color)[:3] == [0xE8, 0x84, 0]  # class +1
    previews.release()
    expect(board.status).to_contain_text("KKT conditions hold")


def test_without_the_preview_channel_everything_works_on_release(new_board, server):
    board = new_board()
    board.page.route_web_socket("**/preview", lambda route: route.close())
    board.open(server.link(HAND)).drag(POINTS[3], (0.5, 0))
    solution = fit(*board.scene().problem.arrays())
    assert solution.points[3] == approx((0.5, 0), abs=0.02)
    assert solution.decision(coordinates(named(board.traces(), "boundary"))) == approx(0, abs=1e-9)


def test_a_bad_number_or_formula_is_explained_and_loses_nothing(visit):
    board = visit(HAND)
    board.type("C", "-3")
    expect(board.notice).to_contain_text("C must be a number greater than 0")
    expect(board.page.get_by_label("C, typed", exact=True)).to_have_value("1")
    board.press("Custom")
    formula = board.page.get_by_role("textbox", name="κ(x, z) =")
    formula.fill("sigmoid(x·z)")
    formula.press("Enter")
    expect(board.status).to_contain_text("unknown name")
    assert board.scene().problem.points == POINTS


def test_the_probe_the_path_and_the_perceptron_respond(visit):
    board = visit(HAND)
    board.press("Probe")
    board.click((2, -2))
    expect(board.view).to_contain_text("y(x) ≈ −0.3")
    board.tab("Path")
    box = board.page.get_by_test_id("path").locator(".nsewdrag").last.bounding_box()
    board.page.mouse.click(box["x"] + box["width"] * 5.2 / 9.4, box["y"] + 20, delay=100)
    board.wait_for("scene.problem.settings.C === 100")
    board.tab("Perceptron").press("Step")
    expect(board.view).to_contain_text("point 1 (☆) had ty ≤ 0, so α₁ = 1 and b = −1")
    board.press("Flip")
    board.click(POINTS[2])
    board.settle().press("Play")
    board.wait_for("scene.view.perceptron_step >= 4")
    board.press("To the end")
    expect(board.view).to_contain_text("cap of 1,000")
