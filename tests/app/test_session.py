"""Edits, undo, lessons and recovery, as the browser drives them."""

import json

import msgspec
import pytest
from playground.session import Redo, Restore, Session, Turn, Undo
from sklearn.datasets import load_iris

from playground.scene import history
from playground.scene.edits import (
    Add,
    Clear,
    Configure,
    Erase,
    Flip,
    Look,
    Move,
    Select,
    Swap,
    Target,
)
from playground.scene.files import to_json, to_link
from playground.scene.presets import PRESETS

HAND = PRESETS["by-hand"].scene()


@pytest.fixture
def session():
    return Session({"scene": to_link(HAND)})


def send(session, *commands, first=None, to=None):
    batch = {"session": to or session.id, "first": first or session.acknowledged + 1}
    session.receive(msgspec.json.encode(batch | {"commands": commands}).decode())


def target(index):
    return Target(index, HAND.problem.points[index])


def test_a_batch_sent_twice_or_to_another_session_is_applied_once(session):
    adds = [Add((k, 0), 1) for k in range(3)]
    send(session, *adds[:2], first=1)
    send(session, *adds, first=1)
    send(session, Clear(), to="an earlier session")
    assert session.scene.problem.points[6:] == ((0, 0), (1, 0), (2, 0))
    assert session.acknowledged == 3


def test_an_edit_reaches_the_point_that_was_meant_though_its_index_has_changed(session):
    send(session, Erase(target(0)), Move(target(3), (0.5, 0.5)), Flip(target(0)))
    assert session.scene.problem.points == (
        *HAND.problem.points[1:3],
        (0.5, 0.5),
        *HAND.problem.points[4:],
    )
    assert session.scene.problem.labels == HAND.problem.labels[1:]


def test_the_selection_follows_its_point(session):
    send(session, Select(target(4)), Erase(target(1)))
    assert session.scene.view.selection == 3
    send(session, Erase(target(4)))
    assert session.scene.view.selection is None


def test_undo_and_redo_step_through_problems_and_leave_the_view_alone(session):
    send(session, Configure({"kernel": "rbf"}), Clear(), Look({"tab": "Path"}), Undo(), Undo())
    assert (session.scene.problem, session.scene.view.tab) == (HAND.problem, "Path")
    send(session, Redo())
    assert session.scene.problem.settings.kernel == "rbf"


def test_undoing_a_load_brings_back_the_axes_and_the_names(session):
    session.show(PRESETS["iris"].scene())
    send(session, Undo())
    assert session.scene == HAND


def test_swapping_keeps_each_name_with_its_points(session):
    session.show(PRESETS["iris"].scene())
    send(session, Swap())
    assert (session.scene.problem.labels[0], session.scene.view.class_names[1]) == (1, "versicolor")


def test_changing_the_view_does_not_solve_again(session):
    outcome = session.outcome
    send(session, Look({"bend": 0.5}), Select(target(0)))
    assert session.outcome is outcome


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Configure({"C": "lots"}), "C must be"),
        (Look({"selection": 6}), "does not exist"),
        ({"kind": "x"}, "kind"),
    ],
)
def test_a_bad_command_is_reported_and_does_not_hold_up_the_next(session, command, cause):
    send(session, command, Look({"snap": True}))
    assert cause in session.notice.text
    assert session.scene == HAND.viewed(snap=True)


def test_a_full_scene_takes_no_more_points_and_keeps_a_short_history(session):
    session.show(PRESETS["moons"].scene(10_000))
    send(session, *(Configure({"C": C}) for C in range(1, 40)), Add((0, 0), 1))
    assert "at most 10,000" in session.notice.text
    assert len(session.history.past) == history.MAX_POINTS_KEPT // 10_000


def test_the_history_is_bounded(session):
    send(session, *(Configure({"C": C}) for C in range(1, 300)))
    assert len(session.history.past) == history.MAX_STEPS


@pytest.mark.parametrize("parameters", [{"scene": "abc"}, {"lesson": "../../etc"}])
def test_a_bad_link_gives_a_message_and_the_first_scene(parameters):
    session = Session(parameters)
    assert session.notice.is_error
    assert session.scene == first_scene()


def test_leaving_a_lesson_gives_back_the_own_scene_even_after_a_restart(session):
    session.start_lesson("kkt")
    session.start_lesson("slack")
    send(session, Turn(1), Turn(1), Clear())
    restarted = Session({"lesson": "rbf"})
    send(restarted, Restore(msgspec.Raw(to_json(session.scene)), session.tour.bookmark(), False))
    assert (restarted.scene, restarted.tour.name, restarted.tour.page) == (
        session.scene,
        "slack",
        2,
    )
    for either in (session, restarted):
        either.leave_lesson()
        assert either.scene == HAND


@pytest.mark.parametrize("depart", [lambda s: send(s, Turn(1)), lambda s: s.leave_lesson()])
def test_changes_made_in_a_lesson_can_be_had_back(session, depart):
    session.start_lesson("kkt")
    send(session, Add((2.5, 2.5), 1))
    changed = session.scene.problem
    depart(session)
    assert session.scene.problem != changed
    send(session, Undo())
    assert session.scene.problem == changed


def test_a_link_opened_in_a_tab_with_work_in_it_can_be_undone(session):
    own = PRESETS["xor"].scene()
    send(
        session,
        {
            "kind": "restore",
            "scene": json.loads(to_json(own)),
            "bookmark": None,
            "follow_link": True,
        },
    )
    assert session.scene == HAND
    send(session, Undo())
    assert session.scene == own


def test_presets_are_repeatable_and_solve_with_a_certificate(session):
    for preset in PRESETS.values():
        session.show(preset.scene())
        assert session.scene == preset.scene()
        assert session.outcome.solution.certified and session.outcome.has_boundary


def test_the_first_scene_has_support_vectors_of_each_everyday_colour():
    assert set(Session({}).outcome.solution.categories) >= {
        "on_margin",
        "inside_margin",
        "misclassified",
    }


def test_the_iris_preset_is_fishers_data():
    assert (
        PRESETS["iris"].scene().problem.arrays()[0].tolist() == load_iris().data[50:, 2:].tolist()
    )
