"""Enlarge, and the values that the charts give on hover and tap."""

from playwright.sync_api import expect

from playground import RBF, fit
from playground.scene.presets.loading import preset_scene
from tests.support.board import PHONE

MOONS = preset_scene("moons")


def test_the_view_takes_the_screen_and_the_inset_stays_live(visit):
    board = visit(MOONS.viewed(tab="Compare", panel="Grid"))
    tile, slider = board.page.get_by_test_id("panel-0"), board.page.get_by_label("C", exact=True)
    small = tile.bounding_box()["width"]
    board.press("Enlarge")
    box = board.settle().view.bounding_box()
    assert box["width"] * box["height"] >= 0.6 * 1280 * 720
    assert tile.bounding_box()["width"] >= 1.3 * small
    for part in (board.canvas, slider, board.page.get_by_test_id("panel-8")):
        expect(part).to_be_in_viewport(ratio=0.999)
    board.click((2.5, 2.5))
    expect(board.canvas).to_have_attribute("data-solved-points", "61")

    for key, is_enlarged in (("Escape", False), ("e", True)):
        board.page.keyboard.press(key)
        assert board.scene().view.enlarged == is_enlarged
    assert visit(board.scene()).view.bounding_box() == box  # a link asks for it


def test_charts_give_their_values_on_hover_and_on_a_tap(visit):
    board = visit(MOONS)
    label = board.page.locator(".hovertext")
    for tab, panel, name, words in (
        ("Multipliers", "Bars", "bars", "λ = "),
        ("Kernel", "Gram matrix", "gram", "K("),
        ("Compare", "Map", "error-map", "unseen "),
        ("Path", None, "path", "λ"),
    ):
        board.tab(tab, panel).drawn().page.get_by_test_id(name).hover()
        expect(label).to_contain_text(words)

    phone = visit(MOONS.viewed(tab="Path"), PHONE)
    phone.drawn().page.get_by_test_id("path-width").tap()
    tip = phone.drawn().page.locator(".hovertext tspan")
    C = float(tip.first.text_content().removeprefix("C = "))
    width = fit(MOONS.problem.points, MOONS.problem.labels, RBF(1), C).margin_width
    expect(tip.last).to_have_text(f"width {width:.3g}")
