"""The page's own files. The server sends them, and an exported page carries them."""

from functools import cache
from pathlib import Path

import plotly

from playground.drawing import palette

STATIC = Path(__file__).parent / "static"
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"


@cache
def style() -> str:
    sheets = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    return palette.css() + sheets
