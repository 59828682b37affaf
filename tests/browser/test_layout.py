"""The picture leads, at each size and in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from playground.scene.presets.loading import first_scene, preset_scene
from tests.support.board import PHONE

CONTROLS = "button:visible, input:visible, select:visible, textarea:visible, a:visible"


def test_the_first_screen_is_calm_and_asks_nothing_of_the_outside(new_board, server):
    board, requests = new_board(), []
    board.page.on("request", lambda request: requests.append(request.url))
    board.open(server.url)
    assert board.scene() == first_scene()
    for width, height in ((1024, 768), (1280, 720)):
        board.page.set_viewport_size({"width": width, "height": height})
        box = board.settle().canvas.bounding_box()
        assert box["width"] * box["height"] >= 0.35 * width * height and box["y"] <= 110
        for part in (board.canvas, board.status, board.view):
            expect(part).to_be_in_viewport(ratio=0.999)
        assert board.page.locator(CONTROLS).count() <= 30
    hint = board.page.get_by_text("Click to add a point")
    expect(hint).to_be_visible()
    board.click((0, 0))
    expect(hint).to_be_hidden()
    board.tab("Solution").drawn()
    assert requests and all(url.startswith((server.url, "blob:", "data:")) for url in requests)

    board.press("Present")
    expect(board.page.get_by_role("button", name="Share")).to_be_hidden()
    for name in ("Data", "Lessons"):
        expect(board.page.get_by_role("button", name=name)).to_be_in_viewport()
    assert board.view.evaluate("view => parseFloat(getComputedStyle(view).fontSize)") >= 20
    board.press("Stop presenting")
    expect(board.page.get_by_role("button", name="Share")).to_be_visible()


def test_a_phone_has_the_canvas_its_status_and_c_together_and_large_targets(visit):
    board = visit(screen=PHONE)
    box = board.canvas.bounding_box()
    assert box["width"] * box["height"] >= 0.35 * 390 * 844 and box["y"] <= 110
    together = (board.canvas, board.status, board.page.get_by_role("slider", name="C", exact=True))
    for part in together:
        expect(part).to_be_in_viewport(ratio=0.999)
    sizes = (
        "all => all.map(control => control.getBoundingClientRect()).map(b => [b.width, b.height])"
    )
    assert min(map(min, board.page.locator(CONTROLS).evaluate_all(sizes))) >= 44
    assert board.page.locator(".svm-page").evaluate("page => page.scrollWidth") <= 390
    board.page.set_viewport_size({"width": 844, "height": 390})
    for part in together:
        expect(part).to_be_in_viewport(ratio=0.999)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, theme):
    board = visit(color_scheme=theme)

    def check():
        results = Axe().run(board.settle().page, context=".svm-page").response
        assert results["passes"]
        serious = [v for v in results["violations"] if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"][:300]) for v in serious] == []

    board.menu("Data")
    check()
    board.menu("Lessons").page.get_by_role("button", name="The widest street").click()
    board.settle().page.keyboard.press("PageDown")
    board.press("All controls")
    board.tab("Multipliers", "Table")
    check()
    assert board.page.locator("[data-svm-dark]").count() == (theme == "dark")


def test_the_canvas_layout_fits_a_small_frame_and_has_nothing_else(new_board, server):
    board = new_board({"viewport": {"width": 480, "height": 360}})
    page = board.open(f"{server.link(preset_scene('moons'))}&layout=canvas&lang=it").page
    slider, kernel = page.get_by_label("C", exact=True), page.get_by_role("button", name="Lineare")
    for part in (board.canvas, board.status, slider, kernel):
        expect(part).to_be_in_viewport(ratio=0.999)
    expect(page.get_by_role("tab").or_(page.get_by_role("button", name="Dati"))).to_have_count(0)
    assert board.canvas.bounding_box()["width"] >= 250
    board.click((2, 2))
    expect(board.canvas).to_have_attribute("data-solved-points", "61")


@pytest.mark.parametrize("language", ["en", "it"])
def test_at_320_pixels_nothing_is_wider_than_the_window(new_board, server, language):
    board = new_board(PHONE | {"viewport": {"width": 320, "height": 640}})
    page = board.open(f"{server.url}?lang={language}").page
    for tab in page.get_by_role("tab").all():
        tab.click()
        board.settle()
        assert page.locator(".svm-page").evaluate("page => page.scrollWidth") <= 320


def test_c_stays_under_the_finger_while_the_status_grows(visit):
    board = visit(preset_scene("unbalanced"), PHONE | {"viewport": {"width": 360, "height": 740}})
    slider, heights, places = board.page.get_by_label("C", exact=True), set(), set()
    for key in ("Home", "End"):
        slider.press(key)
        heights.add(board.settle().status.bounding_box()["height"])
        places.add(slider.bounding_box()["y"])
    assert len(heights) == 2 and len(places) == 1
