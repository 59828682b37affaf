"""Joins PNG frames into a GIF, a format that slide programs can play."""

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
HALF_PALETTE = 127  # colours
FRAME_MILLISECONDS, END_MILLISECONDS = 400, 1_500


def gif(pngs: Sequence[bytes]) -> bytes:
    """A GIF that loops, and pauses on its first and last frames."""
    first, *rest = _in_one_palette([_decoded(png) for png in pngs])
    durations = [END_MILLISECONDS, *[FRAME_MILLISECONDS] * (len(rest) - 1), END_MILLISECONDS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _decoded(png: bytes) -> Image.Image:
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
    """The frames in one palette. The commonest colours stay exact, so that tints do not flicker."""
    counts = np.zeros((256, 256, 256), dtype=np.uint32)
    for frame in frames:
        checkpoint()
        amounts, found = zip(*frame.getcolors(MAX_COLORS) or [], strict=True)
        counts[*np.transpose(found)] += np.array(amounts, dtype=np.uint32)
    colors = np.argwhere(counts)
    commonest = colors[np.argsort(counts[*colors.T])[-HALF_PALETTE:]]
    palette = np.vstack((commonest, _covering_palette(colors)))
    nearest = np.zeros(counts.shape, dtype=np.uint8)
    nearest[*colors.T] = KDTree(palette).query(colors)[1]
    for frame in frames:
        checkpoint()
        indexed = Image.fromarray(nearest[*np.moveaxis(np.asarray(frame), 2, 0)])
        indexed.putpalette(palette.ravel().tolist())
        yield indexed


def _covering_palette(colors: NDArray[np.intp]) -> NDArray[np.uint8]:
    """A palette that covers these colours evenly, so that a thin ring keeps its hue too."""
    strip = Image.fromarray(colors[None].astype(np.uint8))
    spread = strip.quantize(HALF_PALETTE, Image.Quantize.MAXCOVERAGE).getpalette()
    return np.array(spread, dtype=np.uint8).reshape(-1, 3)[:HALF_PALETTE]
