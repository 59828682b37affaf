"""The table of points: nothing typed is lost or changed."""

import numpy as np
import pytest

from playground.features.data.editor import EditPoints
from playground.features.data.open_file import Open
from playground.scene.edits import Add, Erase, Move, Swap, Target, ToggleMark
from playground.scene.files import to_json
from playground.scene.model import Scene
from playground.scene.presets.loading import current_source, first_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.session.actions import Close, Dismiss, Fill, Press, Undo
from playground.session.restore import Restore
from playground.ui.blocks import Field
from tests.support.tab import Tab, blocks_in, text_of

FISH = Scene(
    Problem(((3800.0, 0.1), (2.0, 1e-7)), (-1, 1)),
    View(axis_names=("mass", "<b>fin"), class_names=("perch", "pike")),
)


def editing(scene=FISH):
    return Tab(scene).send(EditPoints())


def cells(tab):
    return {b.label: b for b in blocks_in(tab.frame.dialog) if isinstance(b, Field)}


def texts(tab):
    return [cell.value for cell in cells(tab).values() if cell.value]


def enter(tab, label, text):
    return tab.send(Fill({cells(tab)[label].binding.field: text}))


def apply(tab):
    return tab.press("Apply").settle().scene.problem


def test_numbers_are_shown_as_given_under_the_scenes_names():
    tab = editing()
    assert texts(tab) == ["3800", "0.1", "perch", "2", "1e-07", "pike"]
    assert list(cells(tab))[3:6] == ["Row 2, mass", "Row 2, <b>fin", "Row 2, class"]
    assert apply(tab) == FISH.problem


@pytest.mark.parametrize(
    ("text", "value"), [("60,5", 60.5), ("1e-3", 0.001), ("−1/3", -1 / 3), ("–2", -2), ("1/2", 0.5)]
)
def test_a_typed_number_keeps_its_value_and_its_spelling(text, value):
    tab = enter(enter(editing(), "Row 2, mass", text), "Row 2, class", "-1")
    assert apply(tab) == Problem(((3800, 0.1), (value, 1e-7)), (-1, -1))
    assert texts(tab.send(EditPoints()))[3:] == [text, "1e-07", "perch"]
    assert tab.send(Close(), Undo()).scene == FISH


def test_a_fraction_lasts_as_long_as_its_value():
    tab = enter(enter(editing(), "Row 2, mass", "1/3"), "Row 2, <b>fin", "2/3")
    tab.send(Move(Target(1, apply(tab).points[1]), (1 / 3, 5.0)), EditPoints())
    assert texts(tab)[3:5] == ["1/3", "5"]


def test_a_bad_or_empty_cell_is_flagged_and_stops_apply():
    tab = enter(enter(editing(), "Row 1, class", "carp"), "Row 3, mass", "4")
    assert [label for label, cell in cells(tab).items() if cell.fault] == ["Row 1, class"]
    assert 'Row 1, class: "carp" is not a class' in text_of(tab.frame.dialog)
    assert apply(enter(tab, "Row 1, class", "PIKE")) == FISH.problem
    assert "Row 3, <b>fin: The cell is empty" in text_of(tab.frame.dialog)
    assert apply(tab.press("Delete row 3")).labels == (1, 1)


def test_apply_brings_the_points_into_view():
    tab = enter(editing(Scene()), "Row 1, x₁", "100\t200\t+\n-50\t7\t-")
    points = apply(tab).arrays()[0]
    low, high = tab.scene.view.window.corners
    assert len(points) == 2 and ((low < points) & (points < high)).all()


@pytest.mark.parametrize(
    "block",
    [
        "3,5\t1/4\tpike\r\n-1\t2\tperch\r\n",
        "x\ty\tkind\n3.5\t.25\t1\n-1\t2\t-1",
        "3.5,0.25,1\n-1,2,-1",
        "3,5;0,25;+\n-1;2;-",
        "3.5 1/4 1\n-1 2 -1",
        "Positive: (3.5, 1/4)\nNegative: (−1, 2)",
        "(3.5, 1/4, +)\n(−1, 2, −)",
    ],
)
def test_a_pasted_block_fills_rows_from_its_cell_down(block):
    problem = apply(enter(editing(), "Row 2, mass", block))
    assert problem == Problem(((3800, 0.1), (3.5, 0.25), (-1, 2)), (-1, 1, -1))


def test_a_pasted_column_is_one_column_and_a_wide_block_is_refused():
    tab = enter(editing(), "Row 1, <b>fin", "1\t2\t3\n4\t5\t6")
    assert "3 columns wide" in text_of(tab.frame.dialog) and texts(tab) == texts(editing())
    assert apply(enter(tab, "Row 1, mass", "3,5\n4,5\n")).points == ((3.5, 0.1), (4.5, 1e-7))


def test_typing_that_crosses_a_deletion_lands_in_its_own_row():
    tab = editing()
    late = Fill({cells(tab)["Row 2, mass"].binding.field: "9"})
    assert apply(tab.press("Delete row 1").send(late)) == Problem(((9, 1e-7),), (1,))


def test_edits_outlive_closing_and_follow_their_points():
    tab = enter(enter(editing(), "Row 2, mass", "9"), "Row 3, mass", "7\t8\t-")
    tab.send(Close(), Erase(Target(0, (3800, 0.1))), Add((0, 0), 1), Add((1, 1), 1), EditPoints())
    assert apply(tab) == Problem(((9, 1e-7), (0, 0), (1, 1), (7, 8)), (1, 1, 1, -1))
    enter(tab.send(EditPoints()), "Row 1, mass", "5").press("Discard the edits")
    assert texts(tab)[0] == "9"


def reloaded(tab, *unsent):
    return Tab().send(Restore(tab.frame.saved), Dismiss(), *unsent)


def test_typing_outlives_a_reload_and_the_editor_opens_again():
    tab = enter(enter(editing(), "Row 2, mass", "1/3"), "Row 3, mass", "7\t8\t-")
    tab = reloaded(tab.press("Delete row 1"), Fill({"1 1": "5"}))
    assert texts(tab) == ["1/3", "5", "pike", "7", "8", "-"]
    tab = reloaded(tab.send(Close()))
    assert tab.frame.dialog == []
    assert apply(tab.send(EditPoints())) == Problem(((1 / 3, 5), (7, 8)), (1, -1))
    assert reloaded(tab).frame.dialog == []


def test_typing_comes_back_when_a_load_is_undone():
    tab = enter(editing(), "Row 2, mass", "9").send(Close(), Open(b"1,2,a\n3,4,b")).settle()
    assert texts(tab.send(Undo(), EditPoints()))[3] == "9"


@pytest.mark.parametrize(
    ("typed", "names"), [(["+1", "-1", "+"], ("−1", "+1")), (["dog", "cat", "dog"], ("cat", "dog"))]
)
def test_points_without_classes_open_in_the_editor_and_replace_nothing_yet(typed, names):
    tab = Tab(FISH).send(Open(b"The points are (1, 2), (3, 4) and (5, 7).")).settle()
    assert "Found 3 points" in text_of(tab.frame.dialog)
    assert apply(enter(tab, "Row 1, class", typed[0])) == FISH.problem
    tab = reloaded(tab.send(Close())).send(EditPoints(unlabelled=True))
    problem = apply(enter(tab, "Row 2, class", "\n".join(typed[1:])))
    assert (problem.points, problem.labels) == (((1, 2), (3, 4), (5, 7)), (1, -1, 1))
    assert tab.scene.view.class_names == names
    assert tab.send(Undo()).scene.problem == FISH.problem


def test_marks_and_the_selection_stay_with_their_points_when_a_row_is_deleted():
    points = ((0.0, 0.0), (0.0, 1.0), (2.0, 0.0), (3.0, 1.0))
    tab = Tab(Scene(Problem(points, (-1, -1, 1, 1)), View(selection=3)))
    tab.send(ToggleMark(Target(0, points[0])), ToggleMark(Target(2, points[2])), EditPoints())
    left, view = apply(tab.press("Delete row 2")).points, tab.scene.view
    assert [left[index] for index in view.attempt.marks] == [points[0], points[2]]
    assert left[view.selection] == points[3]


def test_points_typed_over_the_first_scene_are_no_longer_its_presets():
    blanks = "\t\t\n" * (len(first_scene().problem.points) - 4)
    tab = enter(
        Tab().send(EditPoints()), "Row 1, x₁", "0\t0\t-\n0\t1\t-\n2\t0\t+\n2\t1\t+\n" + blanks
    )
    assert len(apply(tab).points) == 4
    assert current_source(tab.scene.problem, tab.scene.view) is None
    assert "new points" not in text_of(tab.frame)


def test_an_empty_cell_in_a_pasted_column_keeps_its_row():
    tab = enter(editing(), "Row 1, mass", "5\r\n\r\n7\r\n")
    assert [cells(tab)[f"Row {row}, mass"].value for row in (1, 2, 3)] == ["5", "", "7"]


def test_the_axes_close_in_once_an_outlier_is_corrected():
    tab = Tab().send(Open(b"1,2,a\n3,4,b\n2,500,b")).settle().send(EditPoints())
    apply(enter(tab, "Row 3, x₂", "5"))
    assert tab.scene.view.window.half_height < 3


def test_after_a_swap_a_typed_sign_means_what_it_says():
    tab = Tab().send(Open(b"1,2,1\n3,4,-1")).settle().send(Swap(), EditPoints())
    assert texts(tab)[2::3] == ["−1", "+1"]
    assert apply(enter(enter(tab, "Row 1, class", "+1"), "Row 2, class", "-1")).labels == (1, -1)


def test_a_large_scene_is_paged_and_apply_turns_to_a_bad_cell():
    points = np.random.default_rng(0).normal(size=(450, 2))
    scene = Scene(Problem.of(points, np.sign(points[:, 0]), Settings()))
    tab = Tab().send(Open(to_json(scene))).settle().send(EditPoints())
    assert len(texts(tab)) == 300 and "1–100 of 450" in text_of(tab.frame.dialog)
    enter(tab.press("Later rows"), "Row 150, x₁", "one").press("Add a point")
    assert apply(enter(tab, "Row 451, x₁", "1\t2\t+")) == scene.problem
    assert cells(tab)["Row 150, x₁"].fault
    enter(enter(tab, "Row 150, x₁", "1"), "Go to row", "300").send(Press("delete 299"))
    points[149, 0] = 1
    assert apply(tab).arrays()[0].tolist() == [*np.delete(points, 299, 0).tolist(), [1, 2]]
