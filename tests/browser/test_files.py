"""Data in, and work out, through the menus."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx
from sklearn.svm import SVC

from playground.scene.files import from_json
from playground.scene.presets import PRESETS, first_scene
from tests.support.board import coordinates, named

MARKUP = "<b>x</b> **y** $z$ [a](b)"


def test_a_file_loads_with_its_names_as_plain_text_and_can_be_undone(visit):
    board = visit()
    rows = f"{MARKUP};size;kind\n1,5;100;<i>a\n2,5;900;b\n3,5;;b\n1,0;300;<i>a\n"
    board.upload("mine.csv", rows.encode("utf-16"))
    for told in ("Loaded 3 points", "<i>a (−1)", "missing", "standardising may help"):
        expect(board.notice).to_contain_text(told)
    assert board.scene().problem.points == ((1.5, 100), (2.5, 900), (1, 300))
    expect(board.canvas.locator("svg text").filter(has_text=MARKUP)).to_have_count(1)
    expect(board.page.locator(".svm-legend")).to_contain_text("<i>a (−1)")
    board.press("Standardise")
    expect(board.page.get_by_role("checkbox", name="Standardise")).to_be_checked()
    board.press("Undo")
    board.press("Undo")
    assert board.scene() == first_scene()


def test_an_unreadable_file_or_link_leaves_a_working_page(new_board, server):
    board = new_board().open(server.link(PRESETS["xor"].scene())[:-9])
    expect(board.notice).to_contain_text("damaged or cut short")
    board.upload("bad.csv", b"x,y\n1.5,2.5\n3.5,4.5\n5.1,0.2\n")
    expect(board.notice).to_contain_text("label")
    assert board.scene() == first_scene()


def test_pasted_rows_with_several_classes_ask_which_to_use(visit):
    board = visit()
    rows = [f"{k + 1}\t{k % 7 / 2}\t{k % 5 / 4}\t{k % 4 / 8}\t{'abc'[k % 3]}" for k in range(30)]
    board.menu("Data")
    board.page.get_by_label("Or paste rows").fill("\n".join(["id\tu\tv\tw\tkind", *rows]))
    board.press("Load")
    dialog = board.page.get_by_role("dialog", name="Choose the columns")
    for label, option in (("x₂", "w"), ("Class +1", "c (10)")):
        dialog.get_by_role("combobox", name=label).click()
        board.page.get_by_role("option", name=option, exact=True).click()
        board.settle()
    board.press("Load 20 points")
    expect(board.canvas).to_have_attribute("data-solved-points", "20")
    view = board.scene().view
    assert (view.axis_names, view.class_names) == (("u", "w"), ("a", "c"))


def test_a_very_large_table_offers_a_sample(visit):
    board = visit()
    rows = "".join(f"{k % 101 / 7},{k % 37 / 3},{'ab'[k % 101 > 50]}\n" for k in range(20_000))
    board.upload("large.csv", rows.encode())
    board.press("Load 1,000 points")
    expect(board.notice).to_contain_text("sample")
    assert len(board.scene().problem.points) == 1_000


def test_a_preset_with_its_size_and_a_typed_coordinate(visit):
    board = visit()
    board.menu("Data")
    board.press("Moons")
    board.page.get_by_role("slider", name="Points").press("ArrowLeft")
    expect(board.canvas).to_have_attribute("data-solved-points", "40")
    board.press("Edit the points as a table")
    grid = board.page.get_by_role("dialog", name="The points").locator(".dvn-scroller")
    grid.dblclick(position={"x": 120, "y": 52})
    cell = board.page.locator(".gdg-input")
    cell.fill("0.123456789")
    cell.press("Enter")
    expect(board.page.get_by_test_id("glide-cell-1-0")).to_have_text("0.123456789")
    board.press("Apply")
    board.wait_for("scene.problem.points[0][0] === 0.123456789")
    assert board.scene().problem.points[1:] == PRESETS["moons"].scene(40).problem.points[1:]


def test_everything_under_share(visit, new_board):
    scene = PRESETS["iris"].scene().viewed(tab="Kernel")
    board = visit(scene)
    board.menu("Share")
    expect(board.page.get_by_alt_text("QR code")).to_be_visible()
    expect(board.page.get_by_text("a phone cannot reach it")).to_be_visible()

    def download(button):
        with board.page.expect_download() as started:
            board.press(button)
        return started.value.path()

    assert from_json(download("Scene file").read_bytes()) == scene
    assert len(download("Points as CSV").read_bytes().splitlines()) == 101
    svg = download("SVG").read_text("utf-8")
    assert all(text in svg for text in ("virginica (+1)", "misclassified", "petal length"))
    assert Image.open(download("PNG")).width > 1_500
    assert new_board().open(board.page.locator("pre code").inner_text()).scene() == scene


@pytest.mark.parametrize("kernel", ["RBF", "Polynomial"])
def test_uploaded_measurements_agree_with_scikit_learn(visit, shared, kernel):
    path, board = shared / "files" / "ex2data2.txt", visit()
    board.upload(path.name, path.read_bytes())
    expect(board.canvas).to_have_attribute("data-solved-points", "118")
    board.type("c", "1")
    board.press(kernel)
    rows = np.loadtxt(path, delimiter=",")
    model = SVC(kernel=kernel[:4].lower(), degree=2, gamma=1, coef0=1, tol=1e-8)
    boundary = coordinates(named(board.traces(), "boundary"))
    assert model.fit(rows[:, :2], rows[:, 2]).decision_function(boundary) == approx(0, abs=0.005)
