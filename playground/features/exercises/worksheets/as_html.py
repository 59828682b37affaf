"""A sheet as one HTML file that needs nothing else."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from playground.features.exercises.worksheets.figure import Figure
from playground.features.exercises.worksheets.pages import Page, pages
from playground.scene.model import Scene
from playground.text import markup
from playground.text.language import _, current_locale

PAGE_WIDTH, TYPE_SIZE = 480, 11  # in points, as in sheet.html
SHAPES = {  # in millimetres
    "negative": '<rect x="-1.1" y="-1.1" width="2.2" height="2.2" class="negative"',
    "positive": '<circle r="1.25" class="positive"',
    "ring": '<circle r="2.3" class="ring"',
}
TURNS = {"upright": " rotate(-90)"}
SHIFTS = {"below": "1.3em"}


def html_sheet(scenes: Sequence[Scene]) -> str:
    return Template((files(__package__) / "sheet.html").read_text("utf-8")).substitute(
        language=current_locale().language,
        title=escape(_("SVM exercises")),
        pages="\n".join(map(_page, pages(scenes))),
        font=b64encode(markup.FONT.read_bytes()).decode(),
    )


def _page(page: Page) -> str:
    above, below = markup.to_html(page.above), markup.to_html(page.below)
    below = re.sub(r"(?s)<table>(.*?)</table>", lambda table: _fitted(table[1]), below)
    return (
        f"<section>\n<h1>{escape(page.title)}</h1>\n{above}{_svg(page.figure)}\n{below}</section>"
    )


def _fitted(rows: str) -> str:
    """A table in type that is small enough for the page's width."""
    lengths = [
        [len(re.sub("<[^>]*>", "", cell)) for cell in re.findall("<t[dh]>.*", row)]
        for row in rows.split("<tr>")[1:]
    ]
    ems = sum(0.55 * max(column) + 1.4 for column in zip(*lengths, strict=True))
    return f'<table style="font-size: {min(TYPE_SIZE, PAGE_WIDTH / ems):.1f}pt">{rows}</table>'


def _svg(figure: Figure) -> str:
    side = 10 * figure.side

    def at(x: float, y: float) -> str:
        return f"{side * x:.2f},{side * (1 - y):.2f}"

    shapes = [
        f'<polyline class="{style}" points="{" ".join(at(*place) for place in places)}"/>'
        for style, places in figure.lines
    ]
    shapes += [f'{SHAPES[style]} transform="translate({at(*p)})"/>' for style, p in figure.marks]
    shapes += [
        f'<text class="{style}" dy="{SHIFTS.get(style, "0.35em")}" '
        f'transform="translate({at(*place)}){TURNS.get(style, "")}">{escape(text)}</text>'
        for style, place, text in figure.labels
    ]
    width, height = side + 70, side + 15
    return (
        f'<svg role="img" aria-label="{escape(_("The points in the plane"))}" '
        f'width="{width}mm" viewBox="-35 -3 {width} {height}">{"".join(shapes)}</svg>'
    )
