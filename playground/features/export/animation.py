"""The frames that the browser drew, as a GIF, which slide programs play."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import KDTree

from playground.deadline import checkpoint
from playground.errors import InputError
from playground.text.language import _

MAX_PIXELS, MAX_COLORS = 1_000_000, 2**17  # of a frame
HALF = 127  # of a palette
FRAME_MILLISECONDS, END_MILLISECONDS = 400, 1_500


def gif(pngs: Sequence[bytes]) -> bytes:
    """It rests on the first and the last frame, and loops."""
    first, *rest = _in_one_palette([_opened(png) for png in pngs])
    durations = [END_MILLISECONDS, *[FRAME_MILLISECONDS] * (len(rest) - 1), END_MILLISECONDS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _opened(png: bytes) -> Image.Image:
    checkpoint()
    damaged = InputError(_("The browser could not draw the picture. Try again, or in another."))
    try:
        frame = Image.open(io.BytesIO(png), formats=["PNG"])
        if frame.width * frame.height <= MAX_PIXELS:
            opaque = frame.convert("RGB")
            if opaque.getcolors(MAX_COLORS):
                return opaque
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise damaged from error
    raise damaged


def _in_one_palette(frames: list[Image.Image]) -> Iterator[Image.Image]:
    """The commonest colours are exact, so that the pale tints do not flicker."""
    counts = np.zeros((256, 256, 256), dtype=np.uint32)
    for frame in frames:
        checkpoint()
        amounts, found = zip(*frame.getcolors(MAX_COLORS) or [], strict=True)
        counts[*np.transpose(found)] += np.array(amounts, dtype=np.uint32)
    colors = np.argwhere(counts)
    palette = np.vstack((colors[np.argsort(counts[*colors.T])[-HALF:]], _spread(colors)))
    nearest = np.zeros(counts.shape, dtype=np.uint8)
    nearest[*colors.T] = KDTree(palette).query(colors)[1]
    for frame in frames:
        checkpoint()
        indexed = Image.fromarray(nearest[*np.moveaxis(np.asarray(frame), 2, 0)])
        indexed.putpalette(palette.ravel().tolist())
        yield indexed


def _spread(colors: NDArray[np.intp]) -> NDArray[np.uint8]:
    """Colours near all of these. A category's ring may have few pixels, but must keep its hue."""
    strip = Image.fromarray(colors[None].astype(np.uint8))
    spread = strip.quantize(HALF, Image.Quantize.MAXCOVERAGE).getpalette()
    return np.array(spread, dtype=np.uint8).reshape(-1, 3)[:HALF]
