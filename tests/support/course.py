"""The lessons that ship, and what a class reads on each of their pages."""

import html
import re
import subprocess
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from playground.features.lessons import catalogue as lessons
from playground.features.lessons.commands import OpenLesson, TurnPage, turned_sections
from playground.features.lessons.format.model import Lesson
from playground.features.lessons.format.writing import to_toml
from playground.features.lessons.progress import open_page, running
from playground.ui.blocks import Choice, LegendItem, Table, Text
from tests.support.tab import Tab, blocks_in

NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+|/[0-9]+)?")
GROUPING = re.compile(r"(?<=[0-9])[,\u202f](?=[0-9]{3}\b)")
FRACTION = re.compile(r"<mfrac>(?:<mrow>)?<mn>(\d+)</mn>(?:</mrow><mrow>)?<mn>(\d+)</mn>")


@cache
def shipped():
    """Those that git tracks, by name and in order. Any other in the folder is a teacher's own."""
    tracked = subprocess.check_output(["git", "ls-files", "*.toml"], cwd=lessons.FOLDER, text=True)
    found = {
        Path(name).stem: lessons.read_lesson(lessons.FOLDER / name) for name in tracked.split()
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


def numerals(text):
    """Without their signs. A fraction is one numeral."""
    return set(NUMBER.findall(GROUPING.sub("", str(text))))


def numbers_in(text):
    return set(map(Fraction, numerals(text)))


def unfounded_numbers(lesson, step):
    """The numbers of an answer, as the present reader gets it, that nothing claims or gives."""
    claims = [*step.before.items(), *step.after.items()]
    known = numbers_in(claims) | numbers_in(lesson.worded(step.question)) | {0, 1, 2}
    return numbers_in(lesson.worded(step.answer)) - known


class Page(NamedTuple):
    text: str  # of the status, the legend, the controls and the open view, but not of pictures
    controls: set[str]
    has_handles: bool
    blocks: list

    def shows(self, numeral):
        """Exactly, or rounded: the page may have more digits than the text, or a fraction's few."""

        def is_rounding(short, long):
            places = len(short.partition(".")[2])
            return places and abs(Fraction(short) - Fraction(long)) <= Fraction(1, 2 * 10**places)

        return any(
            Fraction(seen) == Fraction(numeral)
            or is_rounding(numeral, seen)
            or ("/" in numeral and len(seen) > 4 and is_rounding(seen, numeral))
            for seen in numerals(self.text)
        )


def opened(step, revealed=False):
    """A tab that is running a teacher's lesson of this one step."""
    tab = Tab().send(OpenLesson(to_toml(Lesson("Mine", (step,))).encode()))
    open_page(tab.session, replace(running(tab.session), page=int(revealed)))
    return tab.send().settle()


def page_of(step, revealed):
    """As the app shows it, once every section has been revealed."""
    tab = opened(step, revealed)
    while turned_sections(running(tab.session), tab.scene, 1):
        tab.send(TurnPage(1)).settle()
    frame, canvas = tab.frame, tab.frame.canvas
    parts = [canvas.status, canvas.legend, frame.toolbar, frame.controls, frame.tabs, frame.pane]
    blocks = list(blocks_in(parts))
    names = {block.label for block in blocks if hasattr(block, "label")}
    names |= {o.label for block in blocks if isinstance(block, Choice) for o in block.options}
    return Page(" ".join(map(_words, blocks)), names, bool(canvas.handles), blocks)


def _words(block):
    if isinstance(block, LegendItem):
        return f"{block.name} {block.count} {block.condition}"
    if isinstance(block, Table):
        return _without_tags(" ".join(cell for row in (block.header, *block.rows) for cell in row))
    if isinstance(block, Text):
        return _without_tags(block.html)
    return str(getattr(block, "value", ""))


def _without_tags(markup):
    return html.unescape(re.sub("<[^>]*>", " ", FRACTION.sub(r"\1/\2", markup)))
