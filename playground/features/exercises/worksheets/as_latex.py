"""Pages as one LaTeX file for pdflatex."""

from collections.abc import Iterable
from importlib.resources import files
from string import Template

from playground.features.exercises.worksheets.figure import Figure
from playground.features.exercises.worksheets.latex_text import of_markdown, of_text
from playground.features.exercises.worksheets.pages import Page


def latex_document(pages: Iterable[Page]) -> str:
    template = Template((files(__package__) / "template.tex").read_text("utf-8"))
    return template.substitute(pages="\n\n\\clearpage\n".join(map(_page, pages)))


def _page(page: Page) -> str:
    title = rf"\section*{{{of_text(page.title)}}}"
    if page.heading:
        title += rf"\whose{{{of_text(page.heading)}}}"
    return "\n\n".join(
        (title, of_markdown(page.above), _tikz(page.figure), of_markdown(page.below))
    )


def _tikz(figure: Figure) -> str:
    def at(x: float, y: float) -> str:
        return f"({x:.4f},{y:.4f})"

    shapes = [
        rf"\draw[{style} line] " + "\n  -- ".join(at(*place) for place in places) + ";"
        for style, places in figure.lines
    ]
    shapes += [
        rf"\node[{style} label] at {at(*place)} {{{of_text(text)}}};"
        for style, place, text in figure.labels
    ]
    shapes += [rf"\node[{style} mark] at {at(*place)} {{}};" for style, place in figure.marks]
    begin = rf"\fitted{{\begin{{tikzpicture}}[x={figure.side}cm, y={figure.side}cm]"
    return "\n".join((begin, *shapes, r"\end{tikzpicture}}"))
