"""Page Down through all the lessons, in a browser."""

from pathlib import Path

from tests.support.board import CONFIRMED
from tests.support.course import shipped

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
PLACE = f"{CONFIRMED}.states.lesson.place"


def every_page(board):
    """Yields each page's name, once it is drawn. A long working comes once for each section."""
    last_name, last_lesson = list(shipped().items())[-1]
    while True:
        place = board.drawn().page.evaluate(PLACE)
        step, is_answer = divmod(place["page"], 2)
        yield f"{place['name']} {step + 1} {'answer' if is_answer else 'question'}"
        if (place["name"], place["page"]) == (last_name, 2 * len(last_lesson.steps) - 1):
            return
        board.page.keyboard.press("PageDown")
