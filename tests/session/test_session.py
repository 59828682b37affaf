"""Edits, undo, lessons and recovery, as the browser drives them."""

import pytest
from msgspec.structs import replace
from sklearn.datasets import load_iris

from playground.features.lesson_editor.commands import NewLesson
from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.commands import LeaveLesson, StartLesson, TurnPage
from playground.features.lessons.progress import Bookmark, running
from playground.scene.edits import (
    Add,
    Clear,
    Configure,
    Erase,
    Flip,
    Move,
    Regenerate,
    Select,
    SetPenalty,
    SetView,
    Swap,
    Target,
)
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.preferences import Prefer
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import LoadPreset, first_scene, preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.session import history
from playground.session.actions import Redo, Undo
from playground.session.restore import OpenAddress, Restore, RestoreLasting
from playground.session.typed_number import TypedNumber
from playground.ui.blocks import Slider
from tests.support.tab import Tab, blocks_in, text_of

HAND = preset_scene("by-hand")


@pytest.fixture
def tab():
    return Tab(HAND)


def target(index):
    return Target(index, HAND.problem.points[index])


def test_commands_that_are_sent_twice_are_applied_once(tab):
    adds = [Add((k, 0), 1) for k in range(3)]
    tab.send(*adds[:2], first=1).send(*adds, first=1).send(Clear(), first=9)
    assert tab.scene.problem.points[6:] == ((0, 0), (1, 0), (2, 0))
    assert tab.reply.acknowledged == 3


def test_an_edit_reaches_the_point_that_was_meant_though_its_index_has_changed(tab):
    tab.send(Erase(target(0)), Move(target(3), (0.5, 0.5)), Flip(target(0)))
    points = HAND.problem.points
    assert tab.scene.problem.points == (*points[1:3], (0.5, 0.5), *points[4:])
    assert tab.scene.problem.labels == HAND.problem.labels[1:]


def test_an_edit_for_a_scene_that_has_gone_does_not_touch_the_next(tab):
    scene_id = tab.send(StartLesson("kkt")).session.scene_id
    tab.send(LeaveLesson()).send(Configure({"C": 500}), scene_id=scene_id)
    assert (tab.scene, tab.reply.acknowledged) == (HAND, 3)


def test_a_preview_changes_the_frame_and_not_the_scene(tab):
    tab.send(preview=Move(target(3), (0, 1)))
    assert "Width 1.41" in text_of(tab.frame.canvas)
    assert tab.frame.saved.scene == HAND
    assert "Width 2.12" in text_of(tab.send().frame.canvas)


def test_a_gesture_is_solved_once_and_a_change_of_view_not_at_all(tab, monkeypatch):
    solved = []
    monkeypatch.setattr(
        "playground.scene.outcome.solve", lambda *given: solved.append(given) or solve(*given)
    )
    move = Move(target(3), (0, 1))
    tab.send(preview=move).send(move).send(SetView({"bend": 0.5}), Select(target(0))).settle()
    assert len(solved) == 1


def test_the_selection_follows_its_point(tab):
    assert tab.send(Select(target(4)), Erase(target(1))).scene.view.selection == 3
    assert tab.send(Erase(target(4))).scene.view.selection is None


def test_undo_and_redo_step_through_problems_and_leave_the_view_alone(tab):
    tab.send(Configure({"kernel": "rbf"}), Clear(), SetView({"tab": "Kernel"}), Undo(), Undo())
    assert (tab.scene.problem, tab.scene.view.tab) == (HAND.problem, "Kernel")
    assert tab.send(Redo()).scene.problem.settings.kernel == "rbf"


@pytest.mark.parametrize("preset", ["iris", "moons"])
def test_undoing_a_load_brings_back_the_axes_and_the_names(tab, preset):
    assert tab.send(LoadPreset(preset), Undo()).scene == HAND


def test_swapping_keeps_each_name_with_its_points(tab):
    scene = tab.send(LoadPreset("iris"), Swap()).scene
    assert (scene.problem.labels[0], scene.view.class_names[1]) == (1, "versicolor")


def test_clear_resets_the_names_the_axes_and_the_presets_size(tab):
    tab.send(LoadPreset("gravity"), Regenerate({"size": 200}), SetView({"tab": "Kernel"}), Clear())
    assert tab.scene.view == View(tab="Kernel")


def test_size_and_noise_go_away_with_their_preset(tab):
    tab.send(LoadPreset("moons"), Regenerate({"size": 200, "noise": 0.9}))
    assert len(tab.scene.problem.points) == 200
    assert tab.send(LoadPreset("xor")).scene == preset_scene("xor")


def test_chosen_settings_survive_new_data_and_a_presets_do_not():
    tab = Tab().send(Configure({"C": 7}), LoadPreset("moons"))
    assert tab.scene.problem.settings == Settings("rbf", C=7)
    tab.send(Configure({"rbf_gamma": 3}), LoadPreset("separable"))
    assert tab.scene.problem.settings == Settings("rbf", rbf_gamma=3, C=7)
    tab.press("Use the preset's own").send(LoadPreset("moons"))
    assert tab.scene.problem.settings == preset_scene("moons").problem.settings


def test_a_choice_that_was_undone_or_made_in_a_lesson_does_not_count():
    tab = Tab().send(
        Configure({"C": 7}), Undo(), StartLesson("kkt"), Configure({"kernel": "linear"})
    )
    assert tab.send(LoadPreset("moons")).scene == preset_scene("moons")


@pytest.mark.parametrize(("text", "C"), [("0,5", 0.5), ("1e-3", 0.001), ("1/4", 0.25)])
def test_a_typed_number_is_read_as_in_a_table(tab, text, C):
    assert (
        pytest.approx(C) == tab.send(TypedNumber("configure", "C", text)).scene.problem.settings.C
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (TypedNumber("configure", "C", "−3"), "C must be"),
        (TypedNumber("configure", "C", "lots"), "lots"),
        (Configure({"kernel": "cubic"}), "cubic"),
        (SetView({"selection": 6}), "does not exist"),
        (Prefer({"tool": "hammer"}), "tool"),
        ({"kind": "x"}, "could not be made"),
    ],
)
def test_a_bad_command_is_reported_and_does_not_hold_up_the_next(tab, command, cause):
    tab.send(command, SetView({"snap": True}))
    assert cause in text_of(tab.frame.notices)
    assert tab.scene == HAND.viewed(snap=True)


def test_a_full_scene_takes_no_more_points_and_keeps_a_short_history(tab):
    tab.send(LoadPreset("separable"), Regenerate({"size": 10_000}))
    tab.send(*(Configure({"C": C}) for C in range(1, 40)), Add((0, 0), 1))
    assert "at most 10,000" in tab.session.notice.text
    assert len(tab.session.history.past) == history.MAX_POINTS_KEPT // 10_000


def test_the_history_is_bounded(tab):
    tab.send(*(Configure({"C": C}) for C in range(1, 300)))
    assert len(tab.session.history.past) == history.MAX_STEPS


@pytest.mark.parametrize("parameters", [{"scene": "abc"}, {"lesson": "../../etc"}])
def test_a_bad_link_gives_a_message_and_the_first_scene(parameters):
    tab = Tab()
    tab.session.parameters = parameters
    assert tab.send(OpenAddress()).session.notice.is_error
    assert tab.scene == first_scene()


def test_leaving_a_lesson_gives_back_the_own_scene_even_after_a_restart(tab):
    tab.send(StartLesson("kkt"), StartLesson("slack"), TurnPage(1), TurnPage(1), Clear())
    restarted = Tab(lesson="rbf").send(Restore(tab.frame.saved))
    place = running(restarted.session)
    assert (restarted.scene, place.name, place.page) == (tab.scene, "slack", 2)
    assert tab.send(LeaveLesson()).scene == restarted.send(LeaveLesson()).scene == HAND


def test_turning_past_a_lessons_end_starts_the_next(tab):
    first, second, *_ = catalogue()[0]
    pages = running(tab.send(StartLesson(first)).session).last_page + 1
    assert running(tab.send(*[TurnPage(1)] * pages).session) == Bookmark(second)
    assert running(tab.send(TurnPage(-1)).session) == Bookmark(first, page=pages - 1)
    assert tab.send(LeaveLesson()).scene == HAND


@pytest.mark.parametrize("depart", [TurnPage(1), LeaveLesson()])
def test_changes_made_in_a_lesson_can_be_had_back(tab, depart):
    changed = tab.send(StartLesson("kkt"), Add((2.5, 2.5), 1)).scene.problem
    assert tab.send(depart).scene.problem != changed
    assert tab.send(Undo()).scene.problem == changed


def test_a_link_opened_in_a_tab_with_work_in_it_can_be_undone(tab):
    own = preset_scene("xor")
    assert tab.send(Restore(replace(tab.frame.saved, scene=own)), OpenAddress()).scene == HAND
    assert tab.send(Undo()).scene == own


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_repeatable_and_solve_with_a_certificate(name):
    outcome = solve(preset_scene(name).problem)
    assert outcome.problem == preset_scene(name).problem
    assert outcome.solution.certified and outcome.has_boundary


def test_the_first_scene_has_support_vectors_of_each_everyday_colour():
    shown = {key.category for key in Tab().frame.canvas.legend}
    assert shown >= {"on_margin", "inside_margin", "misclassified"}


def test_the_iris_preset_is_fishers_data():
    assert preset_scene("iris").problem.arrays()[0].tolist() == load_iris().data[50:, 2:].tolist()


def test_erasing_a_point_keeps_the_kernel_tabs_pair():
    tab = Tab(HAND.viewed(partner=4))
    z = HAND.problem.points[4]
    scene = tab.send(Erase(Target(0, HAND.problem.points[0]))).scene
    assert scene.problem.points[scene.view.partner] == z


def test_pin_does_not_tell_whether_a_hidden_scene_has_a_solution():
    xor = preset_scene("xor").under(Settings("linear", margin="hard"))
    toolbars = [
        Tab(scene.viewed(hidden=True)).send(Prefer({"menu": "tools"})).settle().frame.toolbar
        for scene in (HAND.under(xor.problem.settings), xor)
    ]
    assert toolbars[0] == toolbars[1]


@pytest.mark.parametrize("preset", ["rings", "gravity", "iris"])
def test_clear_drops_what_came_with_a_preset(preset):
    tab = Tab().send(LoadPreset(preset), Prefer({"tool": "erase"})).press("Clear")
    assert (tab.scene.problem, tab.frame.pointer.tool) == (Problem(), "positive")
    assert tab.send(Undo()).scene == preset_scene(preset)


def test_clear_keeps_what_the_user_chose():
    tab = Tab().send(Configure({"kernel": "rbf"}), SetPenalty({"C": 7})).press("Clear")
    assert tab.scene.problem.settings == Settings("rbf", C=7)


def test_the_last_stop_of_c_is_the_hard_margin():
    tab = Tab()
    slider = next(b for b in blocks_in(tab.frame.controls) if isinstance(b, Slider))
    stops = [float(f"{10**power:.2g}") for power in (slider.high, slider.high - slider.step)]
    assert tab.send(SetPenalty({"C": stops[0]})).scene.problem.settings.margin == "hard"
    settings = tab.send(SetPenalty({"C": stops[1]})).scene.problem.settings
    assert (settings.margin, settings.C) == ("soft", 1e6)


def test_a_parameter_that_is_released_at_its_default_stays_in_sight():
    tab = Tab().send(Configure({"coef0": 1}), Configure({"coef0": 0}))
    assert "constant c" in text_of(tab.frame.controls)


def test_problems_whose_hashes_are_equal_have_different_ids():
    one, other = (Scene(Problem(((x, 0), (1, 0)), (-1, 1))) for x in (-1.0, -2.0))
    assert Tab(one).frame.solution != Tab(other).frame.solution


def test_undo_leaves_alone_a_draft_that_another_tab_has_changed(tab):
    lasting = Tab().send(NewLesson()).frame.saved.lasting
    tab.send(Add((0, 0), 1), RestoreLasting(lasting), Undo())
    assert (tab.scene, tab.frame.saved.lasting) == (HAND, lasting)
