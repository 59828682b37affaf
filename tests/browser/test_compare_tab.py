"""The Compare tab as a user handles it."""

from playwright.sync_api import expect

from playground.scene.presets.loading import preset_scene

MOONS = preset_scene("moons", 20).viewed(tab="Compare")


def test_small_canvases_follow_a_drag_take_a_value_and_are_adopted_in_one_step(visit):
    board = visit(MOONS)
    first = board.page.get_by_test_id("panel-0")
    before = first.get_attribute("aria-label")
    board.hold(MOONS.problem.points[0], (-2.5, 2.5))
    expect(first).not_to_have_attribute("aria-label", before)
    board.page.mouse.up()
    moved = board.scene().problem

    box = board.view.get_by_label("C =").first
    box.fill("0.25")
    box.press("Enter")
    board.settle()
    first.click()
    settings = board.scene().problem.settings
    assert (settings.C, settings.rbf_gamma) == (0.25, 0.1)
    board.press("Undo")
    assert board.scene().problem == moved
