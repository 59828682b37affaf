"""Make the README's screenshot and animation from the real page: python -m scripts.pictures"""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from playground.scene.edits import Configure
from playground.scene.presets import PRESETS
from tests.support.board import DESKTOP, TWO_FRAMES, Board
from tests.support.server import ROOT, Server, launch

FOLDER = ROOT / "docs" / "images"
CANVAS_AND_STATUS = {"x": 8, "y": 114, "width": 622, "height": 574}
ANSWERED = """async () => {
  const { store } = await import(location.origin + '/playground/static/store.js');
  while (store.isBehind) await new Promise(requestAnimationFrame);
}"""


def record_drag(board: Board, start: tuple[float, float], end: tuple[float, float]) -> None:
    page, frames = board.page, []
    page.mouse.move(*board.pixel(start))
    page.mouse.down()
    for point in np.linspace(start, end, 28):
        page.mouse.move(*board.pixel(point))
        page.evaluate(ANSWERED)
        page.evaluate(TWO_FRAMES)
        shot = Image.open(io.BytesIO(page.screenshot(clip=CANVAS_AND_STATUS)))
        frames.append(shot.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE))
    first, *rest = frames[1:] + frames[:0:-1]
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=90, loop=0)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with Server() as server, sync_playwright() as playwright:
        board = Board(launch(playwright).new_page(**DESKTOP)).open(server.url)
        board.page.screenshot(path=FOLDER / "first-screen.png")
        scene = Configure({"C": 1})(PRESETS["separable"].scene(20))
        board.open(server.link(scene))
        record_drag(board, max(scene.problem.points), (-1.3, 0.6))


if __name__ == "__main__":
    main()
