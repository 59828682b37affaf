"""Files and pasted text, through the Data menu."""

import gc
import weakref
from pathlib import Path

import msgspec
import numpy as np
import pytest
from pytest import approx

from playground.features.data.column_picker import ChooseColumns
from playground.features.data.editor import EditPoints
from playground.features.data.open_file import Open, Paste
from playground.features.data.test_points import OpenTests
from playground.features.data.uploads import OFFERED
from playground.scene.edits import Configure, Swap
from playground.scene.files import to_json
from playground.scene.outcome import solve
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import LoadPreset, first_scene, preset_scene
from playground.session.actions import Close, Fill, Press, Undo
from playground.ui.blocks import Choice, Field, Picture, Switch, Text
from tests.support.tab import Tab, blocks_in, text_of

MARKUP = "<b>x</b> **y** $z$ [a](b)"
EXERCISE = "Class 1: (4, 1), (5, −1)\nClass 2: (0, 1), (−3, 2)"
DATA_MENU = Prefer({"menu": "data"})
THREE_CLASSES = "id,u,v,w,kind\n" + "".join(
    f"{k + 1},{k % 7 / 2},{k % 5 / 4},{k % 4 / 8},{'abc'[k % 3]}\n" for k in range(30)
)


def opened(text, tab=None):
    return (tab or Tab()).send(Open(text.encode() if isinstance(text, str) else text)).settle()


def control(tab, label):
    controls = (b for b in blocks_in(tab.frame.dialog) if isinstance(b, Choice | Field | Switch))
    return next(block for block in controls if block.label == label)


def answer(tab, label, value):
    block = control(tab, label)
    if isinstance(block, Choice):
        value = next(option.value for option in block.options if option.label == value)
    return tab.send(Fill({block.binding.field: value})).settle()


def pasted(tab):
    return next(b.value for b in blocks_in(tab.frame.dialog) if isinstance(b, Field))


def shown_points(tab):
    """Those of each class, in the dialog's picture."""
    figure = next(b.figure for b in blocks_in(tab.frame.dialog) if isinstance(b, Picture))
    return [list(zip(t["x"], t["y"], strict=True)) for t in figure["data"] if "marker" in t]


def load(tab):
    return tab.send(Press("load")).settle()


def scored(tab, text):
    tests = tab.send(OpenTests(text.encode())).settle().scene.view.tests
    return tests and dict(zip(tests.points, tests.labels, strict=True))


def test_a_table_says_what_was_loaded_and_offers_to_standardise():
    tab = opened(
        f"{MARKUP};size;kind\n1,5;100;<i>a\n2,5;900;b\n3,5;;b\n1,0;300;<i>a\n".encode("utf-16")
    )
    for told in ("Loaded 3 points", "<i>a (−1)", "b (+1)", "missing", "standardising may help"):
        assert told in text_of(tab.frame.notices)
    assert tab.scene.problem.points == ((1.5, 100), (2.5, 900), (1, 300))
    assert tab.scene.view.axis_names == (MARKUP, "size")
    tab.send(DATA_MENU).press("Choose the columns…")
    assert MARKUP in text_of(tab.frame.dialog)
    assert not any("<i>" in block.html for block in blocks_in(tab.frame) if isinstance(block, Text))
    assert tab.send(Close()).press("Standardise").scene.problem.settings.standardize
    assert tab.send(Undo(), Undo()).scene == first_scene()


def test_a_table_starts_linear_unless_the_user_chose_otherwise():
    rows = "1,2,a\n3,5,b\n"
    assert opened(rows, Tab().send(LoadPreset("xor"))).scene.problem.settings.kernel == "linear"
    tab = opened(rows, Tab().send(Configure({"kernel": "rbf", "standardize": True})))
    assert tab.scene.problem.settings.kernel == "rbf"
    assert "still switched on" in text_of(tab.frame.notices)


def test_scenes_and_lessons_open_as_what_they_are():
    scene = preset_scene("iris").viewed(tab="Kernel")
    assert opened(to_json(scene)).scene == scene
    assert opened((Path(__file__).parents[2] / "fixtures/lesson-v1.toml").read_bytes()).frame.card


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1,2,a\n3,4,a\n5,7,a\n", "only one class"),
        (b"3.6,79.5,1.1\n1.8,54.5,1.8\n3.3,3.3,7.2\n2.2,62.5,4.4\n4.5,85.5,9.9\n", "label"),
        (b"", "empty"),
        (b"%PDF-1.4", "PDF"),
        (b'{"format": 3', "scene"),
    ],
)
def test_an_unreadable_file_gives_its_cause_and_leaves_the_scene(data, cause):
    tab = opened(data)
    assert cause in text_of(tab.frame.notices)
    assert (tab.scene, tab.frame.dialog) == (first_scene(), [])


def test_a_paste_that_fails_keeps_its_text():
    tab = load(Tab().send(Paste(), Fill({"text": "1 2 a\n3 4 a"})))
    assert "only one class" in text_of(tab.frame.dialog)
    assert pasted(tab.send(Close(), Paste())) == ""
    assert pasted(tab.press("Bring back the last text")) == "1 2 a\n3 4 a"


def test_a_paste_is_shown_as_it_is_typed_and_the_next_starts_empty():
    tab = Tab().send(Paste(), Fill({"text": EXERCISE})).settle()
    assert shown_points(tab) == [[(4, 1), (5, -1)], [(0, 1), (-3, 2)]]
    assert tab.scene == first_scene()
    assert (load(tab).scene.problem.labels, tab.frame.dialog) == ((-1, -1, 1, 1), [])
    assert pasted(tab.send(Paste())) == ""


@pytest.mark.parametrize(
    "commands", [[Open(EXERCISE.encode())], [Paste(), Fill({"text": EXERCISE}), Press("load")]]
)
def test_printed_points_are_shown_before_they_replace_anything(commands):
    tab = Tab().send(*commands).settle()
    assert tab.scene == first_scene() and "2 (+1)" in text_of(tab.frame.dialog)
    assert shown_points(answer(tab, "Class +1", "1 (2)"))[1] == [(4, 1), (5, -1)]
    assert load(tab).scene.problem.labels == (1, 1, -1, -1)


def test_of_several_files_the_names_say_which_is_negative():
    files = Open(b"5 6\n7 9", (b"1 2\n3 1",), ("a_pos.txt", "b_neg.txt"))
    problem = load(Tab().send(files).settle()).scene.problem
    assert (problem.points[0], problem.labels) == ((1, 2), (-1, -1, 1, 1))


def test_json_that_is_no_scene_is_read_for_its_points():
    tab = load(opened('{"X": [[1, 2], [3, 4], [5, 7]], "y": [0, 0, 1]}'))
    assert tab.scene.problem.labels == (-1, -1, 1)


@pytest.mark.parametrize(
    ("cell", "value"), [("21.000", 21_000), ("30,000", 30), ("30,000", 30_000)]
)
def test_a_number_that_could_be_thousands_is_asked_about(cell, value):
    tab = opened(f"{cell}\t3\ta\n950\t4\tb")
    assert load(tab).scene == first_scene() and "could mean" in text_of(tab.frame.dialog)
    assert load(answer(tab, f"{cell} means", str(value))).scene.problem.points[0] == (value, 3)
    assert scored(tab, f"{cell}\t5\ta") == {(value, 5): -1}


def test_a_cancelled_picker_leaves_no_trace():
    tab = answer(opened(THREE_CLASSES, opened("p,q,t\n1,2,a\n3,5,b\n")), "x₂", "w").send(Close())
    assert load(tab.send(ChooseColumns())).scene.view.axis_names == ("p", "q")


def test_choosing_the_columns_again_warns_of_edits_but_not_of_a_swap():
    tab = opened("1,2,a\n3,50,b\n4,4,b").send(Swap(), ChooseColumns())
    assert "You have edited" not in text_of(tab.frame.dialog)
    tab.send(Close(), EditPoints(), Fill({"1 1": "5"}), Close(), ChooseColumns())
    assert "You have edited" in text_of(tab.frame.dialog)
    corrected = tab.send(Close(), EditPoints(), Press("apply")).settle().scene.problem
    tab.send(ChooseColumns()).press("Load without my edits").settle()
    assert tab.scene.problem.points[1] == (3, 50)
    assert tab.send(Undo()).scene.problem == corrected


def test_columns_and_classes_are_chosen_and_can_be_chosen_again():
    tab = answer(answer(opened(THREE_CLASSES), "x₂", "w"), "Class +1", "c (10)")
    view = tab.press("Load 20 points").settle().scene.view
    assert (view.axis_names, view.class_names) == (("u", "w"), ("a", "c"))
    assert tab.scene.problem.points[:2] == ((0, 0), (1, 0.25))
    tab.send(DATA_MENU).press("Choose the columns…")
    view = load(answer(answer(tab, "x₁", "w"), "Class −1", "c (10)")).scene.view
    assert (view.axis_names, view.class_names) == (("w", "u"), ("c", "a"))


def test_answers_that_arrive_together_with_load_all_count():
    tab = opened(THREE_CLASSES).send(Fill({"x1": 3}), Fill({"positive": 2}), Press("load")).settle()
    assert (tab.scene.view.axis_names, tab.scene.view.class_names) == (("w", "v"), ("a", "c"))


def test_a_failure_that_a_switch_would_mend_opens_the_picker():
    tab = opened("1.5 2.5 4.5\n4 5 7\n3 3 -1\n")
    assert "no label column" in text_of(tab.frame.dialog)
    problem = load(answer(tab, "Points are in columns", True)).scene.problem
    assert (problem.points, problem.labels) == (((1.5, 4), (2.5, 5), (4.5, 7)), (1, 1, -1))


def test_a_first_row_in_doubt_can_go_either_way():
    tab = opened("0,1,0\n2.5,3.5,1\n4.5,4.5,1\n-1.5,-1.5,0\n")
    assert control(tab, "First row is a header").value
    assert "Load 3 points" in text_of(tab.frame.dialog)
    assert load(answer(tab, "First row is a header", False)).scene.problem.points[0] == (0, 1)


def test_a_very_large_table_offers_a_sample():
    tab = opened(
        "".join(f"{k % 101 / 8},{k % 37 / 4},{'ab'[k % 101 > 50]}\n" for k in range(12_000))
    )
    assert "12,000" in text_of(tab.frame.dialog) and "Load 1,000 points" in text_of(
        tab.frame.dialog
    )
    tab.send(Fill({"sample": 500})).settle().press("Load 500 points").settle()
    assert len(tab.scene.problem.points) == 500
    assert "sample of 500 of the 12,000" in text_of(tab.frame.notices)


def test_among_thousands_of_columns_or_classes_one_is_chosen_by_name():
    rows = [[f"g{k}" for k in range(1500)] + ["class"]]
    rows += [[f"{i}.{k}5" for k in range(1500)] + ["ab"[i % 2]] for i in range(4)]
    tab = answer(opened("\n".join(map(",".join, rows))), "Points are in columns", False)
    assert len(msgspec.json.encode(tab.frame.dialog)) < 10_000
    assert 'no "h7"' in text_of(answer(tab, "x₁", "h7").frame.dialog)
    assert load(answer(answer(tab, "x₁", "g1234"), "x₂", "8")).scene.view.axis_names == (
        "g1234",
        "g7",
    )
    opened("".join(f"{k} 1:{k}.5 2:{k % 7}\n" for k in range(1500)), tab)
    assert len(msgspec.json.encode(tab.frame.dialog)) < 10_000
    assert load(answer(tab, "Class +1", "1400")).scene.problem.points[1] == (1400.5, 0)


def test_a_table_is_freed_when_its_visitor_goes():
    tab = opened(THREE_CLASSES)
    table = weakref.ref(tab.session[OFFERED].table)
    tab.connection.rest()
    gc.collect()
    assert table() is None
    assert "Open the file again" in text_of(load(tab).frame.dialog)


@pytest.mark.parametrize(
    ("name", "bias", "count"),
    [
        ("pandas-unnamed-columns.csv", -0.247059, 12),
        ("en-dash-labels.txt", -1.5, 6),
        ("two-points.csv", 2.2, 2),
        ("one-to-four.csv", -2.5, 4),
        ("points-in-columns.txt", -1.5, 6),
        ("exam-triples.txt", -1.5, 6),
        ("exam-pairs.md", -1.5, 6),
        ("orange.tab", -1.5, 6),
    ],
)
def test_tables_as_people_type_them_give_their_answers(shared, name, bias, count):
    tab = opened(
        (shared / "cases/typed" / name).read_bytes(), Tab().send(Configure({"margin": "hard"}))
    )
    problem = load(tab).scene.problem
    assert (solve(problem).solution.bias, len(problem.points)) == (approx(bias, abs=1e-6), count)


def test_a_text_feature_is_not_proposed_as_the_label(shared):
    label = control(
        opened((shared / "cases/typed/text-feature-before-label.csv").read_bytes()), "Class"
    )
    assert next(o.label for o in label.options if o.value == label.value) == "Purchased"


def test_a_test_file_follows_the_chosen_columns_and_is_one_step():
    tab = load(answer(answer(opened(THREE_CLASSES), "x₂", "w"), "Class +1", "c (10)"))
    before = tab.scene
    assert scored(tab, "kind,w,v,u\nc,1,2,3\nb,4,5,6\na,7,8,9\n") == {(3, 1): 1, (9, 7): -1}
    assert "Loaded 2 test points" in text_of(tab.frame.notices)
    assert tab.send(DATA_MENU).press("Remove 2 test points").scene == before
    assert tab.send(Undo()).scene.view.tests and tab.send(Undo()).scene == before
    assert scored(tab, "kind,p,q\nc,1,2\na,3,4\n") is None
    assert "In the test file" in text_of(tab.frame.notices)


@pytest.mark.parametrize("names", [("no", "yes"), ("-1", "1"), ("−1", "+1"), ("1", "2")])
def test_test_points_match_classes_that_were_swapped(names):
    rows = "0.5,0.5,{0}\n1.5,0.5,{0}\n5.5,5.5,{1}\n".format(*names)
    tab = Tab(opened(rows).send(Swap()).scene)  # from a link, so without the table
    problem = tab.scene.problem
    assert scored(tab, rows) == dict(zip(problem.points, problem.labels, strict=True))


def test_a_test_file_is_laid_out_as_the_training_file_was():
    tab = load(answer(opened("1.5 2.5 4.5\n4 5 7\n3 3 -1\n"), "Points are in columns", True))
    assert scored(tab, "0.5 1.5 2.5\n6 7 8\n-1 3 3\n") == {(0.5, 6): -1, (1.5, 7): 1, (2.5, 8): 1}


def test_the_columns_belong_to_the_scene_through_a_reload_and_an_undo():
    tab = opened("1.5 2.5 0\n3.5 7.5 1\n").send(ChooseColumns())
    load(answer(tab, "x₁", "column 2"))
    assert scored(Tab(tab.scene), "0.5 9.5 1") == {(9.5, 0.5): 1}
    assert scored(tab.send(Undo()), "0.5 9.5 1") == {(0.5, 9.5): 1}


def test_an_earlier_table_has_no_say_over_another_scenes_test_file():
    tab = load(opened(THREE_CLASSES)).send(LoadPreset("xor"))
    assert scored(tab, "1.5,2.5,1\n3.5,4.5,-1\n") == {(1.5, 2.5): 1, (3.5, 4.5): -1}


def test_ripleys_columns_exchanged_give_the_same_errors_after_a_reload(shared):
    training, test = (
        (shared / "files" / name).read_text().split("\n", 1)[1] for name in ("synth.tr", "synth.te")
    )
    tab = Tab(load(answer(opened(training).send(ChooseColumns()), "x₁", "column 2")).scene)
    points, labels = tab.send(OpenTests(test.encode())).settle().scene.view.tests.arrays()
    assert np.sum(solve(tab.scene.problem).solution.decision(points) * labels <= 0) == 115


def test_ripleys_test_set_gives_96_errors(shared):
    tab = opened((shared / "files/synth.tr").read_bytes())
    tab.send(
        Configure({"kernel": "rbf", "rbf_gamma": 4}),
        OpenTests((shared / "files/synth.te").read_bytes()),
    )
    points, labels = tab.settle().scene.view.tests.arrays()
    values = solve(tab.scene.problem).solution.decision(points)
    assert (np.sum(values * labels <= 0), len(labels)) == (96, 1000)
