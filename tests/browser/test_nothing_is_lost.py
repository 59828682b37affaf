"""Each way of losing work."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from playground.scene.model import Scene
from playground.scene.presets import PRESETS
from tests.support.board import HeldSocket
from tests.support.server import Server

HAND = PRESETS["by-hand"].scene().viewed(tab="Solution")
POINTS = HAND.problem.points
GRID = [(-2.5 + k % 6, -2 + k // 6) for k in range(30)]


@pytest.mark.parametrize("server_is_busy", [False, True])
def test_thirty_quick_clicks_arrive_in_order_while_controls_change(
    new_board, server, server_is_busy
):
    board = new_board()
    stream = HeldSocket(board.page, "**/_stcore/stream")
    board.open(server.link(Scene()))
    history, pixels = board.page.evaluate("history.length"), [board.pixel(point) for point in GRID]
    if server_is_busy:
        stream.hold()
    for k, pixel in enumerate(pixels):
        board.page.mouse.click(*pixel, delay=20)
        if k == 10:
            board.press("−1")
            board.press("RBF")
        if k == 20:
            board.page.get_by_role("tab", name="Multipliers").click()
    if server_is_busy:
        stream.release()
    scene = board.scene()
    assert np.array(scene.problem.points) == approx(np.array(GRID), abs=0.02)
    assert scene.problem.labels == (1,) * 11 + (-1,) * 19
    assert (scene.problem.settings.kernel, scene.view.tab) == ("rbf", "Multipliers")
    assert board.page.evaluate("history.length") == history


def test_an_edit_reaches_its_point_past_a_deletion_and_an_undo_in_flight(new_board, server):
    board = new_board()
    stream = HeldSocket(board.page, "**/_stcore/stream")
    board.open(server.link(HAND)).press("Erase")
    stream.hold()
    board.click(POINTS[0])
    board.click(POINTS[2])
    board.press("Undo")
    board.drag(POINTS[4], (2.5, -1))
    stream.release()
    expected = [*POINTS[1:4], (2.5, -1), POINTS[5]]
    assert np.array(board.scene().problem.points) == approx(np.array(expected), abs=0.02)


def test_a_menu_does_not_overtake_clicks_that_are_waiting(new_board, server):
    board = new_board()
    stream = HeldSocket(board.page, "**/_stcore/stream")
    board.open(server.link(HAND)).menu("Data")
    swap = board.page.get_by_role("button", name="Swap the classes")
    expect(swap).to_be_visible()
    stream.hold()
    for _ in range(2):
        board.canvas.press("Enter")
        board.canvas.press("ArrowRight")
    swap.click()
    stream.release()
    board.wait_for("scene.problem.labels[0] === 1")
    assert board.scene().problem.labels[6:] == (-1, -1)


def test_a_click_that_was_on_its_way_does_not_bring_back_the_last_steps_view(new_board, server):
    board = new_board()
    stream = HeldSocket(board.page, "**/_stcore/stream")
    board.open(f"{server.url}?lesson=kkt").tab("Kernel")
    count = len(board.scene().problem.points)
    stream.hold()
    board.page.keyboard.press("PageDown")  # the answer opens Multipliers
    stream.wait_until_holding(1)
    board.click((2.5, 2.5))
    stream.wait_until_holding(2)
    stream.release_oldest()
    expect(board.page.locator(".st-key-view-Multipliers")).to_be_visible()
    stream.release_oldest()
    board.wait_for(f"scene.problem.points.length === {count + 1}")
    assert board.saved()["view"]["tab"] == "Multipliers"


def test_the_scene_survives_a_dropped_connection_and_a_reload_with_edits_unsent(new_board, server):
    board = new_board()
    stream = HeldSocket(board.page, "**/_stcore/stream")
    board.open(server.link(HAND)).tab("Kernel")
    stream.hold()
    board.click((2.5, 2.5))
    stream.drop()
    assert len(board.scene().problem.points) == 7
    stream.hold()
    board.click((2.5, 0))
    board.page.reload()
    stream.release()
    expect(board.canvas).to_have_attribute("data-solved-points", "8")
    assert board.scene().view.tab == "Kernel"


def test_the_scene_survives_a_restart_under_a_base_path(new_board):
    with Server(base="course/svm") as server:
        board = new_board().open(server.link(HAND))
        board.hold(POINTS[3], (0, 1))
        expect(board.status).to_contain_text("margin 1.4")  # the preview channel is there too
        board.page.mouse.up()
        before = board.scene()
        server.stop()
        board.click((2.5, 2.5))
        server.start()
        after = board.scene()
        assert after.problem.points[:6] == before.problem.points
        assert len(after.problem.points) == 7
        board.page.reload()
        assert board.scene() == after


def test_a_lesson_follows_a_clicker_survives_a_reload_and_gives_the_scene_back(visit):
    board = visit(HAND)
    card = board.page.locator(".st-key-lesson")
    board.menu("Lessons")
    board.page.get_by_role("button", name="The widest street").click()
    expect(card).to_contain_text("grow or shrink")
    expect(card).not_to_contain_text("It shrinks")
    board.settle().page.keyboard.press("PageDown")
    expect(card).to_contain_text("It shrinks")
    expect(board.status).to_contain_text("margin 3 ")
    for key in ("PageDown", "PageDown", "PageUp"):
        board.page.keyboard.press(key)
    board.settle().click((2.5, 2.5))
    board.settle().page.reload()
    expect(board.canvas).to_have_attribute("data-solved-points", "7")
    expect(card).to_contain_text("2/2")
    board.press("Leave")
    expect(card).to_be_hidden()
    board.wait_for("scene.problem.points.length === 6")
    assert board.scene() == HAND
