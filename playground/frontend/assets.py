"""The page's own files. The server sends them, and an exported page carries them."""

from functools import cache
from pathlib import Path

import plotly

from playground.figures import palette

STATIC = Path(__file__).parent
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"


@cache
def style() -> str:
    """All the CSS: the page's own, then that which each view and feature keeps in its folder."""
    folders = (STATIC, STATIC.parent / "views", STATIC.parent / "features")
    paths = [path for folder in folders for path in sorted(folder.rglob("*.css"))]
    return palette.css() + "".join(path.read_text("utf-8") for path in paths)
