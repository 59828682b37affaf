"""Exported pages, opened from disk with the network off, and pictures saved from the page."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from playground.features.lessons.format.model import Lesson, Step
from playground.features.offline import page as offline
from playground.features.offline import recording
from playground.scene.edits import Configure, SetView
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.views.tabs import TABS
from tests.support.board import PHONE, drawn_categories

AWKWARD = "</script><b>$x & y"


@pytest.fixture
def from_disk(new_board, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "TABS", {"Solution": TABS["Solution"]})
    monkeypatch.setattr(recording, "SECONDS", 600)
    requests = []

    def from_disk(page, *screen):
        (path := tmp_path / "page.html").write_bytes(page)
        board = new_board(*screen, offline=True)
        board.page.on("request", lambda request: requests.append(request.url))
        return board.open(path.as_uri())

    yield from_disk
    assert [url[:4] for url in requests if not url.startswith(("data:", "blob:"))] == ["file"]


def test_an_exported_scene_slides_turns_and_sets_formulas(from_disk):
    scene = preset_scene("rings", 20).viewed(class_names=(AWKWARD, "b"))
    board = from_disk(offline.scene_page(solve(scene.problem), scene.view))
    page, slider = board.page, board.page.get_by_role("slider", name="C", exact=True)
    expect(page.get_by_text("moving points needs the app")).to_be_visible()
    expect(page.locator(".svm-legend")).to_contain_text(AWKWARD)
    for key, C in (("Home", 0.001), ("ArrowRight", 0.0018), ("End", 1e6)):
        slider.press(key)
        expected = solve(Configure({"C": C})(scene).problem).solution.categories
        assert drawn_categories(board.traces(), 20) == expected
        assert float(slider.get_attribute("aria-valuetext")) == C

    canvas, lift = board.traces(), board.traces("lift")
    board.hold(scene.problem.points[0], (0, 0))
    assert board.saved()["problem"]["points"][0] == list(scene.problem.points[0])
    page.mouse.up()
    page.get_by_test_id("lift").press("ArrowLeft")
    assert board.traces("lift") != lift and board.traces() == canvas

    board.tab("Solution", "Problem")
    expect(board.view.locator("math").first).to_be_visible()
    expect(board.view).to_contain_text("1000000")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    expect(page.locator(".svm-field, .svm-menu")).to_have_count(0)

    page.set_viewport_size({"width": 560, "height": 560})  # as a course site frames it
    for part in (board.settle().canvas, slider, board.status):
        expect(part).to_be_in_viewport(ratio=0.999)
    assert page.locator(".svm-page").evaluate("page => page.scrollWidth") <= 560


def test_an_exported_lesson_steps_and_reveals_on_a_phone(from_disk):
    steps = (
        Step("How wide?", "Quite.", preset="by-hand", view={"hidden": True}),
        Step("Bend it.", "Bent.", preset="rings", size=10, view={"bend": 0}),
        Step("Press Step.", "Done.", preset="by-hand", view={"tab": "Perceptron"}),
    )
    board = from_disk(offline.lesson_page(Lesson(AWKWARD, steps)), PHONE)
    assert board.page.title() == AWKWARD
    expect(board.status).to_contain_text("hidden")
    board.press("Reveal")
    expect(board.card).to_contain_text("Quite.")
    expect(board.status).to_contain_text("Width")
    board.press("Next")
    flat = board.traces("lift")
    board.page.get_by_role("slider", name="Bend").press("End")
    assert board.traces("lift") != flat
    for key in ("PageDown", "PageDown", "PageDown", "PageDown", "PageUp"):
        board.page.keyboard.press(key)
    expect(board.card).not_to_contain_text("Done.")
    for words in ("Correction 1", "After 2 corrections"):
        board.press("Step")
        expect(board.view).to_contain_text(words)


def test_the_link_is_copied_and_pictures_are_saved(visit):
    two = Scene(Problem(((-0.5, 0), (0.5, 0)), (-1, 1))).viewed(class_names=(AWKWARD, "b"))
    board = visit(SetView({"tab": "Solution"})(two), permissions=["clipboard-read"])
    page = board.page

    def saved(group, button):
        board.menu("Share")
        with page.expect_download(timeout=120_000) as download:
            page.get_by_role("group", name=group, exact=True).get_by_text(button).click()
        expect(board.dialog).to_have_count(0)
        return io.BytesIO(download.value.path().read_bytes())

    board.menu("Share").press("Copy link")
    link = page.get_by_label("Link to this scene").input_value()
    assert page.evaluate("navigator.clipboard.readText()") == link and "?scene=" in link
    page.keyboard.press("Escape")

    svg = ElementTree.parse(saved("Canvas", "SVG")).getroot()
    words = " ".join(svg.itertext())
    assert all(text in words for text in ("Linear kernel", "C = 1", "y = 0", "inside", AWKWARD))
    assert not svg.findall(".//{*}foreignObject")

    formulas = np.array(Image.open(saved("Solution view", "PNG")).convert("L"))
    assert formulas.shape[1] == 1536 and (formulas[200:, 900:] < 100).any()

    gif = Image.open(saved("Canvas", "GIF"))
    gif.seek(gif.n_frames - 1)
    assert gif.n_frames > 10 and gif.convert("RGB").getpixel((600, 150)) == (251, 224, 187)
