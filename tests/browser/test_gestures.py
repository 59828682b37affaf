"""Each gesture, by mouse, finger and keyboard."""

from playwright.sync_api import expect
from pytest import approx

from playground.scene.edits import Configure
from playground.scene.model import Scene
from playground.scene.presets.loading import first_scene, preset_scene
from playground.scene.view import Camera
from tests.support.board import PHONE

HAND = Configure({"margin": "soft"})(preset_scene("by-hand")).viewed(tab="Solution")
POINTS = HAND.problem.points


def swipe(board, *paths):
    """A finger along each path."""
    touch = board.page.context.new_cdp_session(board.page)
    for kind, k in (("touchStart", 0), ("touchMove", 1)):
        fingers = [{"x": path[k][0], "y": path[k][1], "id": i} for i, path in enumerate(paths)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return board.scene()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_each_view_follows_a_drag_which_is_one_undo_step(visit):
    board = visit(Configure({"margin": "hard"})(HAND).viewed(probe=(2, -2), snap=True))
    for tab, panel, words in (
        ("Solution", "Numbers", "y(x)=x1+x2"),
        ("Solution", "Probe", "y(x) ≈ 0"),
        ("Multipliers", "KKT", "the same value, 1."),
        ("Multipliers", "Bars", "Σλ = 1 for −1"),
        ("Kernel", "Pair", "x = (0, 1)"),
        ("Lift", None, ""),
    ):
        board.tab(tab, panel)
        frames = board.frames(), board.frames(board.view)
        board.hold(POINTS[3], (0, 1))
        expect(board.status).to_contain_text("Width 1.41")
        expect(board.view).to_contain_text(words)
        expect(board.view).not_to_have_attribute("data-frames", str(frames[1]))
        assert board.frames() > frames[0]
        assert board.saved()["problem"]["points"][3] == [1, 1]
        board.page.mouse.up()
        assert board.scene().problem.points[3] == (0, 1)
        board.press("Undo")
        assert board.scene().problem.points == POINTS
    board.press("Redo")
    assert board.scene().problem.points[3] == (0, 1)


def test_the_solution_follows_a_slider_or_a_sweep_which_is_one_undo_step(visit):
    board = visit(first_scene().viewed(tab="Solution"))
    before = board.scene().problem
    for label, field in (("C", "C"), ("γ", "gamma"), ("constant c", "coef0")):
        status = board.status.inner_text()
        if label != "C":
            board.menu("More")
        x, y = middle(board.page.get_by_role("slider", name=label, exact=True))
        board.page.mouse.move(x, y)
        board.page.mouse.down()
        board.page.mouse.move(x + 40, y, steps=6)
        expect(board.status).not_to_have_text(status, use_inner_text=True)
        assert board.saved()["problem"]["settings"][field] == getattr(before.settings, field)
        board.page.mouse.up()
        assert getattr(board.scene().problem.settings, field) > 5
        board.press("Undo")
        assert board.scene().problem == before
    board.menu("More").press("Sweep C")
    board.page.wait_for_function("document.querySelector('[aria-label=C]').valueAsNumber > 0.2")
    board.press("Stop the sweep")
    assert board.scene().problem.settings.C > 1.5
    board.press("Undo")
    assert board.scene().problem == before


def test_the_tools_and_the_axes(visit):
    board = visit(HAND)
    board.menu("More tools").page.get_by_role("checkbox", name="Snap").check()
    board.click((-2, 2))  # which only closes the menu
    board.settle().click((2.4, -1.9))
    board.settle().click((2.32, -1.82))  # the same place on the grid
    assert board.scene().view.selection == 6
    board.menu("More tools").press("Flip")
    board.click(POINTS[0])
    board.press("Erase")
    board.click(POINTS[1])
    scene = board.scene()
    assert scene.problem.points == (POINTS[0], *POINTS[2:], (2.5, -2))
    assert scene.problem.labels == (1, -1, 1, 1, 1, 1)

    board.drag((2, -1), (1, -1))
    assert board.scene().view.window.x == approx(1, abs=0.02)
    under_the_mouse = board.pixel((2, -1))
    board.page.mouse.wheel(0, -350)
    board.wait_for("scene.view.window.half_width < 2")
    assert board.pixel((2, -1)) == approx(under_the_mouse, abs=2)
    board.menu("More tools").press("Fit")
    assert board.scene() == scene.fitted()
    board.press("Clear")
    expect(board.status).to_contain_text("no points")
    expect(board.canvas).to_have_attribute("data-solved-points", "0")


def test_tap_drag_pinch_and_turn_by_touch(visit):
    board = visit(Configure({"kernel": "polynomial"})(HAND).viewed(tab="Lift"), PHONE)
    board.page.touchscreen.tap(*board.pixel((2, -2)))
    x, y = board.pixel(POINTS[2])
    board.page.touchscreen.tap(x + 19, y)  # beside the point, within a finger's reach
    expect(board.page.locator(".svm-tip")).to_contain_text("Point 3 at (−2, −2)")
    points = swipe(board, [(x + 15, y), (x + 15, board.pixel((0, 1))[1])]).problem.points
    assert (*points[2], *points[6]) == approx((-2, 1, 2, -2), abs=0.04)
    left, right = [[board.pixel((side * k, 2.6)) for k in (1, 2)] for side in (-1, 1)]
    scene = swipe(board, left, right)
    assert (scene.view.window.half_width, len(scene.problem.points)) == (approx(1.5, abs=0.05), 7)

    board.page.get_by_test_id("lift").scroll_into_view_if_needed()
    x, y = middle(board.page.get_by_test_id("lift"))
    assert swipe(board, [(x, y), (x - 50, y)]).view.camera.azimuth == Camera().azimuth + 20
    camera = swipe(board, [(x - 20, y), (x - 40, y)], [(x + 20, y), (x + 40, y)]).view.camera
    assert camera.zoom == approx(2, abs=0.05)


def test_the_camera_turns_by_mouse_and_keys_and_survives_edits_and_other_tabs(visit):
    board = visit()
    lift, home = board.page.get_by_test_id("lift"), board.traces("lift")
    x, y = middle(lift)
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    board.page.mouse.move(x - 500, y + 25, steps=5)  # and let go over the canvas
    board.page.mouse.up()
    for key in ("ArrowLeft", "+"):
        lift.press(key)
    turned = Camera(Camera().azimuth + 205, Camera().elevation + 10, 1.1)
    assert board.scene() == first_scene().viewed(camera=turned)
    assert board.traces("lift") != home
    board.click((2.6, 2.6))
    assert board.tab("Kernel").tab("Lift").scene().view.camera == turned


def test_everything_by_keyboard_alone_and_a_held_key_is_one_undo_step(visit):
    board = visit(Scene().viewed(tab="Solution"))
    board.page.get_by_role("button", name="More tools").focus()

    def keys(text):
        for key in text.split():
            board.page.keyboard.press(key)
        return board.scene().problem

    def hold(key, repeats):
        for _ in range(repeats):
            board.page.keyboard.down(key)
        board.page.keyboard.up(key)
        return board.scene().problem

    problem = keys("Tab Enter 2 ArrowRight ArrowRight Enter ArrowUp ArrowUp Enter")
    assert (problem.points, problem.labels) == (((0, 0), (0.2, 0), (0.2, 0.2)), (1, -1, -1))
    problem = keys("n ArrowLeft Shift+ArrowDown n f n Delete ]")
    assert (problem.points, problem.labels) == (((-0.1, -0.01), (0.2, 0)), (1, 1))
    assert problem.settings.C == 2
    keys("n")
    assert hold("ArrowLeft", 40).points[0] == (-3, -0.01)  # the edge of the canvas
    board.page.get_by_role("slider", name="C", exact=True).focus()
    assert hold("ArrowRight", 20).settings.C == 20
    assert keys("Control+z Control+z") == problem

    board.page.get_by_role("tab", name="Solution").press("End")
    keys("ArrowLeft ArrowLeft")
    expect(board.page.get_by_role("tab", name="Kernel", selected=True)).to_be_focused()
    board.page.get_by_role("button", name="Options").press("Enter")
    board.page.get_by_role("button", name="Gestures and keys").press("Enter")
    expect(board.dialog).to_contain_text("halve or double C")
    keys("Escape")
    expect(board.dialog).to_be_hidden()


def test_ctrl_z_in_a_box_is_the_scenes_undo(visit):
    board = visit(HAND)
    box = board.page.get_by_label("C, typed", exact=True)
    board.type("C", "50")
    assert board.scene().problem.settings.C == 50
    box.press("Control+z")
    assert board.scene() == HAND
    expect(box).to_have_value("1")
    box.press("Control+Shift+z")
    box.fill("7")
    box.press("Control+z")  # only the typing
    expect(box).to_have_value("50")
    assert board.scene().problem.settings.C == 50


def test_brackets_typed_with_option_or_altgr_change_c(visit):
    board = visit(HAND)
    for held in ({"altKey": True}, {"altKey": True, "ctrlKey": True}):
        for kind in ("keydown", "keyup"):
            board.canvas.dispatch_event(kind, {"key": "]", "code": "BracketRight", **held})
    assert board.scene().problem.settings.C == 4


def test_a_swipe_that_starts_on_a_slider_scrolls_and_a_slide_sets_it(visit):
    board = visit(HAND, PHONE)
    x, y = middle(board.page.get_by_role("slider", name="C", exact=True))
    touch = board.page.context.new_cdp_session(board.page)

    def move_finger(across, down):
        path = [{"x": x + 40 + across * k / 10, "y": y + down * k / 10} for k in range(11)]
        kinds = ["touchStart", *["touchMove"] * 10]
        for kind, place in zip(kinds, path, strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return board.scene().problem.settings.C

    C = move_finger(-90, 0)
    assert C != 1
    top = board.canvas.bounding_box()["y"]
    assert move_finger(2, -150) == C
    assert board.canvas.bounding_box()["y"] < top - 50


def test_edits_are_sent_by_a_browser_without_the_newest_methods(new_board, server):
    board = new_board()
    board.page.add_init_script(
        "delete String.prototype.toWellFormed; delete Element.prototype.checkVisibility"
    )
    board.open(server.link(HAND)).click((2.5, 2.5))
    expect(board.canvas).to_have_attribute("data-solved-points", "7")


def test_a_bad_number_or_formula_is_explained_and_loses_nothing(visit):
    board = visit(HAND)
    board.type("C", "-3")
    expect(board.notice).to_contain_text("C must be a number greater than 0")
    expect(board.page.get_by_label("C, typed", exact=True)).to_have_value("1")
    canvas = board.canvas.bounding_box()
    assert board.notice.bounding_box()["x"] > canvas["x"] + canvas["width"]
    board.menu("More").press("Custom")
    formula = board.page.get_by_role("textbox", name="Formula")
    formula.fill("sigmoid(x·z)")
    formula.press("Enter")
    expect(board.status).to_contain_text("sigmoid")
    formula.fill("(1 + xᵀz)^2")
    formula.press("Enter")
    expect(board.page.locator(".svm-understood msup").first).to_be_visible()
    assert board.scene().problem.points == POINTS


def test_the_probe_the_path_and_the_perceptron_respond(visit):
    board = visit(HAND)
    board.menu("More tools").page.get_by_role("button", name="Probe").first.click()
    board.click((2, -2))
    expect(board.view).to_contain_text("y(x) ≈ −0.3")
    board.tab("Path")
    board.page.get_by_test_id("path-width").click(position={"x": 2, "y": 2})  # outside the axes
    board.wait_for("scene.problem.settings.C === 0.001")
    board.tab("Perceptron").press("Step")
    expect(board.view).to_contain_text("point 1 (framed) had ty ≤ 0, so α₁ = 1 and b = −1")
    board.menu("More tools").press("Flip")
    board.click(POINTS[2])
    board.settle().press("Play")
    expect(board.view).to_contain_text("Correction 4")
    board.press("To the end")
    expect(board.view).to_contain_text("cap of 1,000")


def test_a_tapped_points_tip_goes_at_the_next_touch(visit):
    board = visit(HAND, PHONE)
    tip = board.page.locator(".svm-tip")
    board.page.touchscreen.tap(*board.pixel(POINTS[2]))
    expect(tip).to_contain_text("Point 3")
    board.page.get_by_role("tab", name="Kernel").tap()
    board.settle()
    expect(tip).to_be_empty()
