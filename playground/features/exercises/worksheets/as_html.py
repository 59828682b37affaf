"""Pages as one HTML file that needs nothing else."""

import io
import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from string import Template

from playground.features.exercises.worksheets.figure import Figure
from playground.features.exercises.worksheets.pages import Page
from playground.text import markup
from playground.text.language import _, current_locale

PAGE_WIDTH, TYPE_SIZE = 480, 11  # in points, as in template.html
SHAPES = {  # in millimetres
    "negative": '<rect x="-1.1" y="-1.1" width="2.2" height="2.2" class="negative"',
    "positive": '<circle r="1.25" class="positive"',
    "ring": '<circle r="2.3" class="ring"',
}
TURNS = {"upright": " rotate(-90)"}
SHIFTS = {"below": "1.3em"}
# What the embedded font keeps: ASCII, the italic letters of formulas, and a few more.
# The reader's own fonts supply any other character.
RANGES = ((0x20, 0x7E), (0x1D434, 0x1D467))
CHARACTERS = "".join(chr(code) for first, last in RANGES for code in range(first, last + 1))
CHARACTERS += "àèéìòùÈℎαγκλμξφ𝛼𝛾𝛿𝜅𝜆𝜇𝜉𝜑₁₂²·⋅−≈≤≥∞∑√‖∥…⋯’\u00a0\u2002"


def html_document(title: str, sections: Iterable[str]) -> str:
    """A whole file, from the `html_section` of each page."""
    return Template(_resource("template.html")).substitute(
        language=current_locale().language,
        title=escape(title),
        pages="\n".join(sections),
        figure_styles=_resource("figure.css"),
        font=_font(),
    )


def html_section(page: Page) -> str:
    above, below = markup.to_html(page.above), markup.to_html(page.below)
    below = re.sub(r"(?s)<table>(.*?)</table>", lambda table: _fitted(table[1]), below)
    heading = f'<p class="whose">{escape(page.heading)}</p>\n' if page.heading else ""
    title = f"<h1>{escape(page.title)}</h1>"
    return f"<section>\n{title}\n{heading}{above}{_svg(page.figure)}\n{below}</section>"


def svg_file(figure: Figure) -> str:
    """The figure with its own styles and white paper, to stand in somebody else's page."""
    styles = f"svg {{ background: #fff; font-family: serif; }}\n{_resource('figure.css')}"
    return _svg(figure, f"<style>{styles}</style>")


@cache
def _resource(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


@cache
def _font() -> str:
    """The part of the maths font that worksheets use, in base64. Each file of a set has a copy."""
    from fontTools import subset, ttLib  # slow to import, and most visits print nothing

    font, file = ttLib.TTFont(markup.FONT, recalcTimestamp=False), io.BytesIO()
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=[]))
    subsetter.populate(text=CHARACTERS)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file)
    return b64encode(file.getvalue()).decode()


def _fitted(rows: str) -> str:
    """A table in type that is small enough for the page's width."""
    lengths = [
        [len(re.sub("<[^>]*>", "", cell)) for cell in re.findall("<t[dh]>.*", row)]
        for row in rows.split("<tr>")[1:]
    ]
    ems = sum(0.55 * max(column) + 1.4 for column in zip(*lengths, strict=True))
    return f'<table style="font-size: {min(TYPE_SIZE, PAGE_WIDTH / ems):.1f}pt">{rows}</table>'


def _svg(figure: Figure, styles: str = "") -> str:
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
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{escape(_("The points in the plane"))}" '
        f'width="{width}mm" viewBox="-35 -3 {width} {height}">{styles}{"".join(shapes)}</svg>'
    )
