"""Every step of every lesson can be read from the back row, and on a phone."""

import pytest

from playground.text.language import languages
from tests.support.board import DESKTOP, PHONE
from tests.support.course import shipped
from tests.support.lesson_walk import LEGIBILITY, every_page

PROJECTOR_SIZES = {"minPicture": 120, "minCanvas": 200}
PHONE_SIZES = {"minPicture": 70, "minCanvas": 120}


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("screen", ["projector", "phone"])
def test_no_figure_is_cut_off_or_too_small_and_no_labels_overlap(
    new_board, server, screen, language
):
    is_phone = screen == "phone"
    board = new_board(PHONE if is_phone else DESKTOP)
    board.open(f"{server.url}?lesson={next(iter(shipped()))}&lang={language}")
    if not is_phone:
        board.press({"en": "Present", "it": "Presenta"}[language])
    sizes, faults, seen = PHONE_SIZES if is_phone else PROJECTOR_SIZES, [], set()
    for name in every_page(board):
        seen.add(name)
        faults += [f"{name}: {fault}" for fault in board.page.evaluate(LEGIBILITY, sizes)]
    assert len(seen) == sum(2 * len(lesson.steps) for lesson in shipped().values())
    assert not faults, "\n".join(faults)
