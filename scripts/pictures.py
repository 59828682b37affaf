"""Make the README's screenshot and animation from the real page: python -m scripts.pictures"""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from playground.scene.presets.loading import first_scene, preset_scene
from tests.support.board import DESKTOP, TWO_FRAMES, Board
from tests.support.server import ROOT, Server, launch

FOLDER = ROOT / "docs" / "images"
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


def main() -> None:
    with Server() as server, sync_playwright() as playwright:
        board = Board(launch(playwright).new_page(**DESKTOP)).open(server.url)
        board.drawn().page.screenshot(path=FOLDER / "first-screen.png")
        board.load(preset_scene("noisy").viewed(tab="Compare", panel="Grid"))
        board.drawn().page.screenshot(path=FOLDER / "compare.png")
        scene = preset_scene("rings", 20).under(first_scene().problem.settings)
        record_drag(board.load(scene), max(scene.problem.points), (0.6, -0.2))


if __name__ == "__main__":
    main()
