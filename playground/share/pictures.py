"""Pictures for slides. Each is a poster of blocks, which the browser draws as it draws the page."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from playground import views
from playground.budget import checkpoint
from playground.errors import InputError
from playground.scene import words
from playground.scene.model import Scene, Settings, View
from playground.scene.outcome import Outcome, solve
from playground.share.allowance import BriefDesk, stopwatch
from playground.share.still import still
from playground.share.sweep import can_sweep, sweep
from playground.text.language import _
from playground.views.blocks import Block, Group, Picture, plain
from playground.views.board import board
from playground.views.desk import Desk

SECONDS = 8.0
MOST_MARKS = 40_000  # points, over all the frames of a sweep
MOST_PIXELS = 2_000_000  # of a frame
FRAME_MILLISECONDS, END_MILLISECONDS = 400, 1_500


def caption(settings: Settings) -> list[str]:
    """The kernel, and the margin with its C."""
    kernel = _(
        "{name} kernel: {equation}",
        name=_(settings.entry.title),
        equation=words.kernel_equation(settings),
    )
    return [kernel, words.margin_name(settings), *[_("standardised")] * settings.standardize]


def canvas_poster(scene: Scene) -> Group:
    return _canvas(solve(scene.problem), scene.view, BriefDesk(SECONDS))


def view_poster(scene: Scene) -> Group:
    blocks = views.show(solve(scene.problem), scene.view, BriefDesk(4 * SECONDS))
    heading = plain("; ".join(caption(scene.problem.settings)), "strong")
    return Group("poster of-view", [heading, *still(blocks)])


def sweep_posters(scene: Scene) -> list[Group]:
    """The canvas as C grows, until a larger C changes nothing."""
    own, desk, timed = solve(scene.problem), BriefDesk(1.0), stopwatch(SECONDS)
    frames: list[Group] = []

    def draw(outcome: Outcome) -> tuple[Outcome, Group]:
        frames.append(_canvas(outcome, scene.view, desk))
        return outcome, frames[-1]

    def used() -> float:
        return max(timed(), len(frames) * len(own.labels) / MOST_MARKS)

    run = list(sweep(own, draw, used).values()) if can_sweep(own) else []
    if len(run) < 2:
        raise InputError(
            _(
                "A sweep needs a soft margin, and solutions that are certified within seconds. "
                "Standardise, or use fewer points."
            )
        )
    while len(run) > 2 and _are_alike(run[-3][0], run[-1][0]):
        run.pop()
    return [poster for outcome, poster in run]


def _are_alike(one: Outcome, other: Outcome) -> bool:
    assert one.solution and other.solution
    return one.solution.categories == other.solution.categories and np.allclose(
        one.solution.multipliers, other.solution.multipliers, rtol=1e-6, atol=0
    )


def _canvas(outcome: Outcome, view: View, desk: Desk) -> Group:
    drawn, lines = board(outcome, view, desk), caption(outcome.settings)
    beside: list[Block] = [
        Group("list", [plain(line, "strong") for line in lines]),
        Group("list", still(drawn.status)),
        Group("list", list(drawn.legend)),
    ]
    picture = Picture("poster", drawn.figure, "; ".join(lines))
    return Group("poster of-canvas", [picture, Group("column", beside)])


def gif(pngs: Sequence[bytes]) -> bytes:
    """It rests on the first and the last frame, and loops."""
    first, *rest = map(_gif_frame, pngs)
    durations = [FRAME_MILLISECONDS] * len(pngs)
    durations[0] = durations[-1] = END_MILLISECONDS
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _gif_frame(png: bytes) -> Image.Image:
    checkpoint()
    damaged = InputError(_("The browser could not draw the picture. Try again, or in another."))
    try:
        frame = Image.open(io.BytesIO(png), formats=["PNG"])
        if frame.width * frame.height <= MOST_PIXELS:
            return frame.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise damaged from error
    raise damaged
