"""Make the manual's screenshots and its animation from the real page: python -m scripts.pictures"""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, sync_playwright

from playground.scene.presets.loading import first_scene, preset_scene
from tests.support.board import DESKTOP, TWO_FRAMES, Board
from tests.support.server import ROOT, Server, launch

FOLDER = ROOT / "docs" / "images"
CLUSTERS = {
    "+1": [(0.6, 1.4), (1.5, 0.2), (1.6, 1.9), (2.4, 0.7), (2.2, 2.4)],
    "−1": [(-0.6, -0.5), (-2, 0.2), (-1, -2), (-2.3, -1.6), (0.2, -2.3)],
}
ANSWERED = """async () => {
  const { store } = document.querySelector('.svm-root');
  while (!store.isAnswered) await new Promise(requestAnimationFrame);
}"""


def record_drag(board: Board, start: tuple[float, float], end: tuple[float, float]) -> None:
    page, frames = board.page, []
    page.mouse.move(*board.pixel(start))
    page.mouse.down()
    for point in np.linspace(start, end, 18):
        page.mouse.move(*board.pixel(point))
        page.evaluate(ANSWERED)
        page.evaluate(TWO_FRAMES)
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize((800, 450))
        frames.append(shot.quantize(96, Image.Quantize.FASTOCTREE))
    page.mouse.up()
    first, *rest = frames[1:] + frames[:0:-1]
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=110, loop=0)


def save(board: Board, name: str, part: Locator | None = None) -> None:
    board.page.mouse.move(0, 0)
    shot = Image.open(io.BytesIO((part or board.drawn().page).screenshot())).convert("RGB")
    shot.quantize(128, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def take_the_tour(board: Board) -> None:
    """Follows docs/tour.md."""
    save(board, "first-screen")
    board.press("Clear")
    for tool, points in CLUSTERS.items():
        board.settle().press(tool)
        for point in points:
            board.click(point)
    board.page.get_by_role("slider", name="C", exact=True).press("End")
    save(board.tab("Multipliers"), "tour-hard-margin")
    board.drag(CLUSTERS["+1"][-1], (-1.6, -1.1))
    board.press("Use a soft margin")
    board.press("KKT conditions hold")
    save(board, "tour-soft-margin")
    board.menu("Data").press("Moons")
    board.tab("Compare").press("Enlarge")
    save(board, "compare")
    board.page.keyboard.press("Escape")
    board.menu("Lessons").page.get_by_role("button", name="The widest street").click()
    board.settle().press("Present")
    board.settle().page.keyboard.press("PageDown")
    save(board, "tour-lesson")


def main() -> None:
    with Server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        take_the_tour(Board(browser.new_page(**DESKTOP)).open(server.url))
        board = Board(browser.new_page(**DESKTOP)).open(
            server.link(preset_scene("overlapping", 20))
        )
        save(board.tab("Path").drawn(), "marks", board.canvas)  # any action ends the hint
        scene = preset_scene("rings", 20).under(first_scene().problem.settings)
        record_drag(board.load(scene), max(scene.problem.points), (0.6, -0.2))


if __name__ == "__main__":
    main()
