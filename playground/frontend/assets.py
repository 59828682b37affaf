"""The front end's files. Each host delivers them in its own way."""

import gzip
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import plotly

from playground.figures.palette import COLORS
from playground.frontend.bundler import bundle
from playground.text.markup import FONT

FOLDER = Path(__file__).parent
ICON = FOLDER / "icon.svg"
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"


class Asset(NamedTuple):
    media_type: str
    read: Callable[[], bytes]


@cache
def script(host: str) -> bytes:
    """The script hosts/`host`.js, joined with all that it imports."""
    return bundle(FOLDER / "hosts" / f"{host}.js").encode()


@cache
def style() -> str:
    """All the CSS: the palette, the page's own, and that of each view and feature."""
    themes = [
        f"{selector}{{{''.join(f'--svm-{name}:{pair[k]};' for name, pair in COLORS.items())}}}"
        for k, selector in enumerate((".svm-root", ".svm-root[data-svm-dark]"))
    ]
    folders = (FOLDER, FOLDER.parent / "views", FOLDER.parent / "features")
    paths = [path for folder in folders for path in sorted(folder.glob("*/*.css"))]
    return "".join(themes + [path.read_text("utf-8") for path in paths])


FILES = {
    "app.js": Asset("text/javascript", partial(script, "app")),
    "waiting_room.js": Asset("text/javascript", partial(script, "waiting_room")),
    "plotly.min.js": Asset("text/javascript", PLOTLY.read_bytes),
    "maths.ttf": Asset("font/ttf", FONT.read_bytes),
}


@cache
def gzipped(name: str) -> bytes:
    return gzip.compress(FILES[name].read(), 6, mtime=0)
