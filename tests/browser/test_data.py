"""The user's own data, by file, clipboard and keyboard."""

import numpy as np
from playwright.sync_api import expect
from pytest import approx
from sklearn.svm import SVC

from playground.scene.model import Scene
from playground.scene.presets.loading import first_scene
from tests.support.board import HeldSocket, coordinates, named

MARKUP = "<b>x</b> **y** $z$ [a](b)"


def type_keys(board, text):
    for key in text:
        board.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def paste(board, text):
    board.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    board.page.keyboard.press("ControlOrMeta+v")


def test_typing_and_pasting_points_loses_nothing_while_the_server_is_silent(new_board, server):
    board = new_board(permissions=["clipboard-read", "clipboard-write"])
    socket, keyboard = HeldSocket(board.page, "**/preview"), board.page.keyboard
    board.open(server.link(Scene())).menu("Data").press("Edit the points as a table")

    def cell(row, name):
        return board.dialog.get_by_label(f"Row {row}, {name}", exact=True)

    cell(1, "x₁").click()
    socket.hold()
    type_keys(board, "3800\t60,5\t-1\n1/3\t1e-3\t+\t5\t6\t-1\n7")
    socket.release()  # the answers arrive in the middle of a cell
    board.settle()
    type_keys(board, "0\tten\t1\n")
    expect(cell(5, "x₁")).to_be_focused()
    expect(cell(4, "x₂")).to_have_attribute("aria-invalid", "true")
    expect(board.dialog).to_contain_text('Row 4, x₂: "ten" is not a number')

    paste(board, "1\t2\t+1\r\n3\t4\t−1\r\n")
    expect(cell(6, "class")).to_have_value("−1")
    board.page.mouse.click(3, 3)
    cell(4, "x₂").select_text()
    paste(board, "3,5")
    keyboard.press("Escape")
    expect(board.dialog).to_be_hidden()
    board.menu("Data").press("Edit the points as a table")
    board.press("Delete row 3")
    expect(cell(5, "x₁")).to_have_value("3")
    cell(5, "x₁").fill("-3")
    board.press("Apply")
    problem = board.scene().problem
    assert problem.points == ((3800, 60.5), (1 / 3, 0.001), (70, 3.5), (1, 2), (-3, 4))
    assert problem.labels == (-1, 1, 1, 1, -1)

    board.menu("Data").press("Edit the points as a table")
    expect(cell(1, "x₁")).to_have_value("3800")
    expect(cell(2, "x₁")).to_have_value("1/3")
    board.press("Close")
    board.press("Undo")
    assert board.scene().problem == Scene().problem


def test_a_damaged_link_then_pasted_rows_with_names_that_stay_text(new_board, server):
    board = new_board().open(server.link(Scene())[:-9])
    expect(board.notice).to_contain_text("damaged or cut short")
    board.menu("Data").press("Paste rows or text…")
    box = board.dialog.get_by_role("textbox")
    box.fill("1 2 a\n3 4 a")
    board.press("Load")
    expect(board.dialog).to_contain_text("only one class")
    board.page.keyboard.press("Escape")
    board.menu("Data").press("Paste rows or text…")
    expect(box).to_have_value("")
    board.press("Bring back the last text")
    expect(box).to_have_value("1 2 a\n3 4 a")

    kinds = ("<i>a", "b", "c")
    rows = [f"{k % 7 / 2}\t{k % 5 / 4}\t{k % 4 * 900}\t{kinds[k % 3]}" for k in range(30)]
    box.fill("\n".join([f"{MARKUP}\tv\tw\tkind", *rows]))
    board.press("Load")
    expect(board.dialog.get_by_role("columnheader").first).to_have_text(MARKUP)
    for label, option in (("x₂", "w"), ("Class +1", "c (10)")):
        board.dialog.get_by_role("combobox", name=label).select_option(label=option)
    board.press("Load 20 points")
    expect(board.notice).to_contain_text("<i>a (−1) and c (+1)")
    expect(board.drawn().canvas.locator("svg text").filter(has_text=MARKUP)).to_have_count(1)
    expect(board.page.locator(".svm-legend")).to_contain_text("<i>a")
    board.press("Standardise")
    expect(board.page.get_by_role("checkbox", name="Standardise")).to_be_checked()

    test_file = {"name": "t", "mimeType": "text/plain", "buffer": b"1,2,3,c\n4,5,6,<i>a\n"}
    board.menu("Data").page.get_by_label("Open a test file").set_input_files(test_file)
    expect(board.notice).to_contain_text("Loaded 2 test points")
    for _ in range(3):
        board.press("Undo")
    assert board.scene() == first_scene()


def test_uploaded_measurements_agree_with_scikit_learn(visit, shared):
    path, board = shared / "files" / "ex2data2.txt", visit()
    board.upload(path.name, path.read_bytes())
    expect(board.canvas).to_have_attribute("data-solved-points", "118")
    rows = np.loadtxt(path, delimiter=",")
    board.press("RBF")
    boundary = coordinates(named(board.traces(), "y = 0"))
    model = SVC(gamma=1, tol=1e-8).fit(rows[:, :2], rows[:, 2])
    assert model.decision_function(boundary) == approx(0, abs=0.005)
