"""A student's attempt, by mouse, keys and touch."""

import pytest
from playwright.sync_api import expect

from playground.scene.attempt import Attempt, StreetHandles
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from tests.support.board import PHONE

TWO = Problem(((-1, 0), (1, 0)), (-1, 1), Settings(margin="hard"))
TRIAL = Attempt(street=StreetHandles((-1, -2), (0, 2), (2, -1)))
SCENE = Scene(TWO).viewed(tab="Solution", panel="Try", hidden=True, snap=True, attempt=TRIAL)


def test_a_street_is_drawn_by_mouse_and_keys_and_the_dual_climbed_to_meet_it(visit):
    board = visit(SCENE)
    board.drag((-1, -2), (0, -2))
    street = board.scene().view.attempt.street
    assert (street.start, street.end) == ((0, -2), (0, 2))
    board.hold(street.edge, (0.5, 1))
    expect(board.view).to_contain_text("½‖w‖² ≈ 2.")  # before the button is let go
    board.page.mouse.up()
    board.page.get_by_role("button", name="The width of your street").press("ArrowRight")
    expect(board.status).to_contain_text("Your cost: 0.5")
    board.press("Check it")
    expect(board.view).to_contain_text("You found the optimum")
    assert board.scene().problem == TWO

    board.press("Hide it")
    board.page.get_by_label("What to try").select_option(label="Climb the dual")
    slider = board.view.get_by_role("slider")
    slider.press("End")
    assert board.scene().view.attempt.multipliers == (1, 1)
    board.type("λ₁", "1/2")
    expect(board.view).to_contain_text("proves your λ optimal")


def test_a_finger_moves_a_handle_and_marks_a_point(visit):
    board = visit(SCENE, PHONE)
    screen = board.page.context.new_cdp_session(board.page)

    def touch(kind, *points):
        fingers = [dict(zip("xy", board.pixel(point), strict=True)) for point in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch("touchStart", (0.3, 2))  # off its middle, as fingers are
    for x in (0.8, 1.3):
        touch("touchMove", (x, 2))
    touch("touchEnd")
    board.wait_for("scene.view.attempt.street.end[0] > 0")
    view = board.scene().view
    assert view.attempt.street.end == pytest.approx((1, 2)) and view.window == SCENE.view.window

    board.page.get_by_label("What to try").select_option(label="Mark the support vectors")
    board.press("Take the marker")
    board.canvas.scroll_into_view_if_needed()
    board.settle().page.touchscreen.tap(*board.pixel((1, 0)))
    expect(board.view).to_contain_text("Marked: 2")
