"""New exercises and their worksheets, as the menus offer them."""

import io
from zipfile import ZipFile

import pytest

from playground.cli.exercises import run_exercises
from playground.errors import InputError
from playground.features.exercises.codes import EXAMPLE
from playground.features.exercises.generator import KINDS
from playground.features.exercises.homework.dialog import AskHomework, OpenRoster
from playground.features.exercises.menu import AskExerciseCode, NewExercise, SaveWorksheet
from playground.scene.edits import Clear, Configure
from playground.session.actions import Fill, Press, Undo
from playground.session.protocol import run
from playground.session.restore import OpenAddress
from tests.support.tab import Tab, new_session, text_of


def saved(session):
    finished(session)
    return session.download.data.decode()


def finished(session):
    """Runs the session's task, and gives each share that it reported."""
    task = session.task
    *shares, (result,) = (step or task.share for step in task.run())
    task.finish(result)
    return shares


@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_is_new_and_hidden_and_has_its_own_settings(kind):
    session, problems = new_session({}), set()
    run(session, Configure({"kernel": "rbf", "standardize": True}))
    for _ in range(4):
        run(session, NewExercise(kind))
        problems.add(session.scene.problem)
    assert len(problems) > 1 and session.scene.view.hidden
    settings = session.scene.problem.settings
    assert settings.kernel != "rbf" and not settings.standardize


def test_a_worksheet_has_the_working_even_while_the_page_hides_it():
    session = new_session({})
    run(session, NewExercise("hard"))
    run(session, SaveWorksheet("html"))
    assert "The KKT check" in saved(session) and session.download.name.endswith(".html")
    run(session, Clear())
    run(session, SaveWorksheet("tex"))
    with pytest.raises(InputError, match="both classes"):
        saved(session)


def test_the_page_saves_the_commands_files_as_a_zip_and_shows_progress(tmp_path):
    roster = "Name,ID\nZoë Rossi,1001\nSam Lee,1002\n".encode()
    session = new_session({})
    for command in (AskHomework(), OpenRoster(roster)):
        run(session, command)
    finished(session)
    assert "2 students" in text_of(session.dialog.blocks(session))
    run(session, Fill({"kind": "soft", "size": "5", "seed": "7", "gram": False, "dual": False}))
    run(session, Press("save"))
    assert finished(session) == [0.5, 1, 1] and session.download.name.endswith("7.zip")

    (tmp_path / "class.csv").write_bytes(roster)
    flags = "--kind soft --points 5 --seed 7 --questions multipliers support weights width class"
    paths = ["--roster", str(tmp_path / "class.csv"), "--output", str(tmp_path / "set")]
    run_exercises([*flags.split(), *paths])
    archive = ZipFile(io.BytesIO(session.download.data))
    assert len(archive.namelist()) == len(list((tmp_path / "set").rglob("*.*"))) == 12
    for name in archive.namelist():
        assert archive.read(name) == (tmp_path / "set" / name).read_bytes()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Fill({"count": "501"}), "1 to 500"),
        (Fill({"seed": "autumn"}), "whole numbers"),
        (OpenRoster(b"Name\n"), "no students"),
    ],
)
def test_a_wrong_value_is_named_in_the_dialog_which_stays_open(command, message):
    session = new_session({})
    run(session, AskHomework())
    run(session, command)
    finished(session) if session.task else run(session, Press("save"))
    assert message in text_of(session.dialog.blocks(session)) and not session.download


def test_a_code_brings_an_exercise_back_and_goes_when_the_problem_changes():
    tab = Tab().send(NewExercise("soft"))
    exercise, code = tab.scene, tab.scene.view.attempt.code
    assert code in text_of(tab.frame)
    assert code not in text_of(tab.send(Configure({"C": 7})).frame)
    assert tab.send(Undo()).scene == exercise

    tab = Tab().send(AskExerciseCode(), Fill({"code": code[:-1]}))
    assert "No exercise has this code" in text_of(tab.frame)
    assert tab.send(Fill({"code": code.lower()})).scene == exercise and not tab.session.dialog


def test_a_link_can_name_an_exercise():
    tab = Tab(exercise=EXAMPLE).send(OpenAddress())
    assert tab.scene.view.attempt.code == EXAMPLE and tab.scene.view.hidden


def test_an_emptied_canvas_takes_a_click_even_after_an_exercise():
    tab = Tab().send(NewExercise("hard"))
    assert tab.frame.pointer.tool == "select"
    assert tab.send(Clear()).frame.pointer.tool == "positive"
