"""Each way of losing work, or of getting stuck."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from playground import fit
from playground.features.lessons.catalogue import lesson_named
from playground.scene.model import Scene
from playground.scene.presets.loading import preset_scene
from tests.support.board import PHONE, HeldSocket, coordinates, named
from tests.support.server import Server

HAND = preset_scene("by-hand").viewed(tab="Solution")
POINTS = HAND.problem.points
GRID = [(-2.5 + k % 6, -2 + k // 6) for k in range(30)]


@pytest.fixture
def held(new_board, server):
    """A page whose messages can be held back."""

    def held(address, **screen):
        board = new_board(**screen)
        socket = HeldSocket(board.page, "**/preview")
        return board.open(address), socket

    return held


@pytest.mark.parametrize("carrier", ["socket", "slow socket", "Streamlit"])
def test_thirty_quick_clicks_arrive_in_order_while_controls_change(new_board, server, carrier):
    board = new_board()
    if carrier == "Streamlit":
        board.page.route_web_socket("**/preview", lambda route: route.close())
    else:
        socket = HeldSocket(board.page, "**/preview")
    board.open(server.link(Scene()))
    history, pixels = board.page.evaluate("history.length"), [board.pixel(point) for point in GRID]
    if carrier == "slow socket":
        socket.hold()
    for k, pixel in enumerate(pixels):
        board.page.mouse.click(*pixel)
        if k == 10:
            board.press("−1")
            board.press("RBF")
        if k == 20:
            board.page.get_by_role("tab", name="Multipliers").click()
    if carrier == "slow socket":
        socket.release()
    scene = board.scene()
    assert np.array(scene.problem.points) == approx(np.array(GRID), abs=0.02)
    assert scene.problem.labels == (1,) * 11 + (-1,) * 19
    assert (scene.problem.settings.kernel, scene.view.tab) == ("rbf", "Multipliers")
    assert board.page.evaluate("history.length") == history


def test_with_the_socket_blocked_a_drag_a_menu_and_slow_work_all_arrive(new_board, server):
    board = new_board()
    board.page.route_web_socket("**/preview", lambda route: route.close())
    board.open(server.link(HAND)).drag(POINTS[3], (0.5, 0))
    solution = fit(*board.scene().problem.arrays(), C=np.inf)
    assert solution.points[3] == approx((0.5, 0), abs=0.02)
    assert solution.decision(coordinates(named(board.traces(), "y = 0"))) == approx(0, abs=1e-4)
    board.load(preset_scene("moons", 200).viewed(tab="Path"))
    expect(board.page.get_by_test_id("path")).to_be_visible()


def test_while_the_server_is_slow_points_move_and_edits_reach_their_points(held, server):
    board, socket = held(server.link(HAND))
    board.click((0, 2.5))  # so that there is something to undo
    board.settle().press("Erase")
    socket.hold()
    board.click(POINTS[0])
    board.click(POINTS[2])
    board.press("Undo")
    board.hold(POINTS[5], (-2, 2))
    expect(board.status).to_contain_text("out of date")
    color = "o => [...o.getContext('2d').getImageData(o.width / 6, o.width / 6, 1, 1).data]"
    assert board.canvas.locator("canvas").evaluate(color)[:3] == [0xE0, 0x7C, 0]  # class +1
    board.page.mouse.up()
    socket.release()
    expected = [*POINTS[1:5], (-2, 2), (0, 2.5)]
    assert np.array(board.scene().problem.points) == approx(np.array(expected), abs=0.02)


def test_on_a_slow_link_a_click_after_undo_or_clear_lands_where_it_was_made(held, server):
    board, socket = held(server.link(preset_scene("gravity").viewed(tab="Solution")))
    box, start = board.canvas.bounding_box(), board.scene()
    pixel = (box["x"] + 0.95 * box["width"], box["y"] + 0.5 * box["height"])
    board.page.mouse.click(*pixel)
    added = board.scene().problem.points[-1]
    socket.hold()
    board.press("Undo")
    board.page.mouse.click(*pixel)  # where the point that is undone still stands on the server
    socket.release()
    assert board.scene().problem.points == (*start.problem.points, added)

    board.press("Erase")
    board.settle()
    socket.hold()
    board.press("Clear")
    board.page.mouse.click(*pixel)
    socket.release()
    assert np.array(board.scene().problem.points) == approx(np.array([(2.7, 0)]), abs=0.02)


def test_the_scene_survives_a_dropped_connection_and_a_reload_with_edits_unsent(held, server):
    board, socket = held(server.link(HAND))
    board.tab("Kernel")
    socket.hold()
    board.click((2.5, 2.5))
    socket.drop()
    assert len(board.scene().problem.points) == 7
    socket.wait_until_open().hold()
    board.click((2.5, 0))
    board.page.reload()
    socket.release()
    expect(board.canvas).to_have_attribute("data-solved-points", "8")
    assert board.scene().view.tab == "Kernel"


def test_a_server_that_is_down_is_named_and_the_scene_survives_it_under_a_base_path(new_board):
    with Server(base="course/svm") as server:
        board = new_board().open(server.link(HAND))
        board.drag(POINTS[3], (0, 1))
        before = board.scene()
        server.stop()
        board.click((2.5, 2.5))
        expect(board.status).to_contain_text("cannot be reached. Your edits are kept")
        board.page.get_by_test_id("stDialog").wait_for(state="attached")  # which is modal
        board.press("Undo")
        board.press("Undo")  # the drag, which only the server that has gone had seen
        board.press("Redo")
        board.click((2.5, 0))
        board.click((2.5, -1))
        with board.page.expect_websocket(lambda socket: "svm/playground/preview" in socket.url):
            server.start()
        after = board.scene()
        assert after.problem.points[:6] == before.problem.points
        assert np.array(after.problem.points[6:]) == approx(
            np.array([(2.5, 0), (2.5, -1)]), abs=0.02
        )
        board.page.reload()
        assert board.scene() == after
        for _ in range(3):
            board.press("Undo")
        assert board.scene().problem == HAND.problem
        expect(board.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_typing_belongs_to_the_scene_that_it_was_typed_on(visit):
    board = visit(HAND, PHONE)
    step = lesson_named("what-c-does").steps[0]
    for button, scene in (("Leave", HAND), ("Reveal", step.scene(revealed=True))):
        board.menu("Lessons").page.get_by_role("button", name="What C does").tap()
        board.settle().page.get_by_label("C, typed").fill("500")
        # A phone's tap on a button leaves the focus in the box, as this does.
        board.card.get_by_role("button", name=button).dispatch_event("click")
        board.settle().canvas.focus()
        assert board.scene().problem == scene.problem


def test_a_perceptron_that_is_playing_does_not_overwrite_the_reveal(new_board, server):
    board = new_board().open(f"{server.url}?lesson=perceptron")
    board.press("Play")
    expect(board.view).to_contain_text(re.compile("Correction [2-9]"))
    board.page.keyboard.press("PageDown")
    expect(board.view).to_contain_text("so it stops")
    expect(board.page.get_by_role("button", name="Pause")).to_be_hidden()
    assert board.scene() == lesson_named("perceptron").steps[0].scene(revealed=True)


def test_a_lesson_follows_a_clicker_survives_a_reload_and_gives_the_scene_back(visit):
    board, steps = visit(HAND), lesson_named("kkt").steps
    board.menu("Lessons").page.get_by_role("button", name="KKT:").click()
    answer = board.settle().card.locator(".svm-answer")
    expect(answer).to_be_hidden()
    board.card.get_by_role("button", name="Reveal").dblclick(delay=80)
    assert board.scene() == steps[0].scene(revealed=True)
    expect(answer).to_be_visible()
    for key in ("PageDown", "PageDown", "PageUp"):
        board.page.keyboard.press(key)
    board.settle().drag(steps[1].scene().problem.points[0], (-2, 2))
    moved = board.scene()
    board.page.reload()
    assert board.scene() == moved != steps[1].scene()
    expect(board.card).to_contain_text(f"2/{len(steps)}")
    board.press("Leave")
    expect(board.card).to_be_hidden()
    assert board.scene() == HAND


def test_clicks_while_a_large_file_is_read_neither_restart_it_nor_hang(visit):
    board = visit(HAND)
    rows = "".join(f"{k % 101 / 7},{k % 37 / 3},{'ab'[k % 101 > 50]}\n" for k in range(100_000))
    board.upload("large.csv", rows.encode())
    expect(board.notice.get_by_role("progressbar")).to_be_visible()
    board.page.keyboard.press("Escape")
    for x in (-2.5, -2, -1.5):
        board.click((x, 2.5))
    expect(board.dialog).to_contain_text("100,000")
    assert len(board.scene().problem.points) > 6
