"""The page's own files. The server sends them, and an exported page carries them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import plotly

from playground.figures import palette
from playground.text.markup import FONT

STATIC = Path(__file__).parent
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
ICON = STATIC / "icon.svg"


class Asset(NamedTuple):
    media_type: str
    read: Callable[[], bytes]


FILES = {
    **{path.name: Asset("text/javascript", path.read_bytes) for path in STATIC.glob("*.js")},
    "app.js": Asset("text/javascript", (STATIC / "main.js").read_bytes),
    "waiting_room.js": Asset("text/javascript", (STATIC / "door.js").read_bytes),
    "plotly.min.js": Asset("text/javascript", PLOTLY.read_bytes),
    "maths.ttf": Asset("font/ttf", FONT.read_bytes),
}


@cache
def style() -> str:
    """All the CSS: the page's own, then that which each view and feature keeps in its folder."""
    folders = (STATIC, STATIC.parent / "views", STATIC.parent / "features")
    paths = [path for folder in folders for path in sorted(folder.rglob("*.css"))]
    return palette.css() + "".join(path.read_text("utf-8") for path in paths)
