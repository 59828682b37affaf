"""New exercises and their sheets, as the menus offer them."""

import pytest

from playground.errors import InputError
from playground.features.exercises.generator import KINDS, RECIPES
from playground.features.exercises.menu import AskVariants, NewExercise, SaveSheet
from playground.scene.edits import Clear, Configure
from playground.session.actions import Fill, Press
from playground.session.protocol import run
from tests.support.tab import Tab, new_session


def saved(session):
    session.task.finish(session.task.compute())
    return session.download.data.decode()


@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_is_new_and_hidden_and_has_its_own_settings(kind):
    session, problems = new_session({}), set()
    run(session, Configure({"kernel": "rbf", "standardize": True}))
    for _ in range(4):
        run(session, NewExercise(kind))
        problems.add(session.scene.problem)
    assert len(problems) > 1 and session.scene.view.hidden
    assert session.scene.problem.settings in RECIPES[kind].settings


def test_a_sheet_has_the_working_even_while_the_page_hides_it():
    session = new_session({})
    run(session, NewExercise("hard"))
    run(session, SaveSheet("html"))
    assert "The KKT check" in saved(session) and session.download.name.endswith(".html")
    run(session, Clear())
    run(session, SaveSheet("tex"))
    with pytest.raises(InputError, match="both classes"):
        saved(session)


def test_a_sheet_of_variants_has_as_many_as_were_asked_for():
    session = new_session({})
    for command in (AskVariants(), Fill({"kind": "soft", "count": 3}), Press("tex")):
        run(session, command)
    text = saved(session)
    assert text.count("The KKT check") == 3 and r"\end{document}" in text


def test_an_emptied_canvas_takes_a_click_even_after_an_exercise():
    tab = Tab().send(NewExercise("hard"))
    assert tab.frame.hand.tool == "select"
    assert tab.send(Clear()).frame.hand.tool == "positive"
