"""The frames that the browser drew, as a GIF, which slide programs play."""

import io
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from PIL import Image

from playground.budget import checkpoint
from playground.errors import InputError
from playground.text.language import _

MOST_PIXELS = 1_000_000  # of a frame
FRAME_MILLISECONDS, END_MILLISECONDS = 400, 1_500


def gif(pngs: Sequence[bytes]) -> bytes:
    """It rests on the first and the last frame, and loops."""
    frames = [_opened(png) for png in pngs]
    palette = _commonest_colors(frames)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [END_MILLISECONDS, *[FRAME_MILLISECONDS] * (len(rest) - 1), END_MILLISECONDS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _opened(png: bytes) -> Image.Image:
    checkpoint()
    damaged = InputError(_("The browser could not draw the picture. Try again, or in another."))
    try:
        frame = Image.open(io.BytesIO(png), formats=["PNG"])
        if frame.width * frame.height <= MOST_PIXELS:
            return frame.convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise damaged from error
    raise damaged


def _commonest_colors(frames: list[Image.Image]) -> Image.Image:
    """One palette for all the frames. With one each, the pale tints would flicker."""
    counts = Counter[tuple[int, ...]]()
    for frame in frames:
        checkpoint()
        for count, color in frame.getcolors(MOST_PIXELS) or []:
            counts[color] += count  # type: ignore[index]
    palette = Image.new("P", (1, 1))
    palette.putpalette(list(chain.from_iterable(color for color, n in counts.most_common(255))))
    return palette
