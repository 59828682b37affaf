"""The lesson editor, driven through its own buttons and fields."""

from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from playground.features.data.open_file import Open
from playground.features.lesson_editor.editing import DRAFT
from playground.features.lessons import menu as lessons
from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.commands import OpenLesson, TurnPage
from playground.features.lessons.progress import running
from playground.scene.edits import Add, Configure, Erase, Move, Target
from playground.scene.files import to_json
from playground.scene.model import Scene
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import LoadPreset, preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.session.actions import Undo
from playground.session.restore import OpenAddress, Restore, RestoreLasting
from playground.ui.blocks import Button, Copy, Text
from tests.support import tab as support
from tests.support.tab import blocks_in

HAND = preset_scene("by-hand")


class Tab(support.Tab):
    def do(self, command):
        self.send(command).settle()

    def blocks(self):
        return list(blocks_in([self.frame.card, self.frame.dialog, lessons.menu(self.session)]))

    def named(self, label):
        return next(block for block in self.blocks() if getattr(block, "label", "") == label)

    def press(self, label):
        self.do(self.named(label).command)

    def set(self, label, value):
        binding = self.named(label).binding
        self.do({"kind": binding.command, "changes": {binding.field: value}})

    def text(self):
        return " ".join(block.html for block in self.blocks() if isinstance(block, Text))

    def reloaded(self):
        return Tab().send(Restore(self.frame.saved))

    def in_new_tab(self):
        return Tab().send(RestoreLasting(self.frame.saved.lasting))

    def questions(self):
        return [step.question for step in self.session[DRAFT].steps]

    @property
    def C(self):
        return self.session.scene.problem.settings.C


@pytest.fixture
def teacher():
    """With three steps, whose C is 1, 2, 3 at the question and ten times that at the answer."""
    tab = Tab(HAND)
    tab.press("Make a lesson")
    tab.set("Title", "L'effetto di C")
    for k in (1, 2, 3):
        if k > 1:
            tab.press("Add a step")
        tab.do(Configure({"C": k}))
        tab.set("The question", f"Q{k}")
        tab.set("Part of the step", "answer")
        tab.do(Configure({"C": 10 * k}))
        tab.set("The answer", rf"A{k} $\frac12\times\beta$")
    return tab


def walk(tab):
    seen = [tab.C]
    for _ in range(running(tab.session).last_page):
        tab.do(TurnPage(1))
        seen.append(tab.C)
    return seen


def test_a_student_gets_the_lesson_by_file_or_link_and_keeps_it_over_a_reload(teacher):
    assert "<mfrac>" in teacher.text()
    teacher.do(Prefer({"notation": "alpha", "menu": "offers"}))
    teacher.set("Every tool", False)
    teacher.set("Erase", True)
    teacher.set("Kernel", False)
    teacher.press("Save")
    teacher.press("Lesson file")
    link = next(block.text for block in teacher.blocks() if isinstance(block, Copy))
    by_link, by_file = Tab(**dict(parse_qsl(urlsplit(link).query))), Tab()
    by_file.do(OpenLesson(teacher.session.download.data))
    assert teacher.session.download.name == "l-effetto-di-c.toml"
    assert by_link.session.preferences.notation == "alpha"
    for student in (by_link, by_file.reloaded()):
        assert walk(student) == [1, 10, 2, 20, 3, 30]
        step = running(student.session).step
        assert (step.controls, step.tools) == (("parameters", "C"), ("erase",))
        assert "A3" in student.reloaded().text()
    assert not any("effetto" in str(block) for block in Tab().blocks())


def test_steps_are_reordered_changed_removed_and_brought_back(teacher):
    teacher.press("Move the step earlier")
    assert teacher.questions() == ["Q1", "Q3", "Q2"]
    teacher.set("Step", 0)
    teacher.do(Configure({"C": 7}))
    teacher.press("Remove the step")
    assert (teacher.questions(), teacher.C) == (["Q3", "Q2"], 3)
    teacher.do(Undo())
    teacher.press("Try it")
    assert walk(teacher) == [7, 10, 3, 30, 2, 20]


def test_trying_it_and_reloading_come_back_to_the_same_place(teacher):
    teacher.do(Add((5, 5), 1))
    scene = teacher.session.scene
    teacher.press("Try it")
    assert running(teacher.session).page == 4
    teacher = teacher.reloaded()
    teacher.press("Your draft")
    assert teacher.session.scene == scene
    assert teacher.reloaded().named("The answer").value.startswith("A3")


def test_a_closed_draft_is_left_alone_until_a_scene_is_added_to_it(teacher):
    teacher.press("Close the lesson editor")
    teacher.do(Configure({"C": 99}))
    assert teacher.frame.card == []
    teacher.press("Add this scene to it")
    teacher.set("Step", 0)
    teacher.press("Try it")
    assert walk(teacher) == [1, 10, 2, 20, 3, 30, 99, 99]


def test_a_shipped_or_an_opened_lesson_is_a_starting_point(teacher):
    teacher.press("Save")
    teacher.press("Lesson file")
    teacher.set("Edit a copy of…", "kkt")
    assert teacher.questions() == ["Q1", "Q2", "Q3"]  # until the teacher agrees
    teacher.press("Replace it")
    assert len(teacher.questions()) == len(catalogue()[0]["kkt"].steps)
    teacher.do(OpenLesson(teacher.session.download.data))
    teacher.set("Edit a copy of…", "")
    teacher.press("Replace it")
    assert teacher.questions() == ["Q1", "Q2", "Q3"] and running(teacher.session) is None


def test_the_limits_are_met_with_a_sentence_and_nothing_is_lost(teacher):
    teacher.set("The answer", "a" * 2_001)
    assert "2,000" in teacher.session.notice.text
    teacher.do(Open(to_json(preset_scene("rings", 2_001))))
    assert "2,000 points" in teacher.session.notice.text and len(teacher.questions()) == 3
    points = np.random.default_rng(0).normal(size=(500, 2))
    teacher.do(Open(to_json(Scene(Problem.of(points, points[:, 0], Settings())))))
    teacher.press("Save")
    assert "too large for a link" in teacher.text()
    assert isinstance(teacher.named("Lesson file"), Button)


@pytest.mark.parametrize("draft", ["{", {"title": "", "steps": []}, 7], ids=repr)
def test_a_damaged_draft_does_not_break_the_page(draft):
    tab = Tab().send(RestoreLasting({"draft": draft}))
    assert tab.frame.card == [] and tab.session[DRAFT] is None


def test_a_new_tab_has_the_draft_up_to_its_last_change(teacher):
    teacher.do(Configure({"C": 33}))
    later = teacher.in_new_tab()
    later.press("Continue your draft")
    later.set("Step", 0)
    later.press("Try it")
    assert walk(later) == [1, 10, 2, 20, 3, 33]


def test_closing_the_editor_gives_back_the_teachers_own_scene():
    teacher = Tab(HAND)
    teacher.set("Edit a copy of…", "rbf")
    teacher.press("Close the lesson editor")
    assert teacher.scene == HAND


def test_data_chosen_while_trying_and_a_scene_link_leave_the_draft_alone(teacher):
    draft, linked = teacher.session[DRAFT], Tab(preset_scene("xor"))
    linked.send(Restore(teacher.frame.saved), OpenAddress())
    teacher.press("Try it")
    teacher.do(LoadPreset("xor"))
    for tab in (teacher, linked):
        tab.do(Add((0, 0), 1))
        assert tab.session[DRAFT] == draft and len(tab.scene.problem.points) == 61


def test_the_answer_keeps_its_move_and_its_C_through_changes_to_the_question(teacher):
    points = HAND.problem.points
    teacher.do(Move(Target(3, points[3]), (0.5, 0.5)))
    teacher.set("Part of the step", "question")
    teacher.send(Move(Target(3, points[3]), (1.5, 1.5)), Erase(Target(0, points[0])))
    teacher.send(Add((-2, 2), -1), Configure({"C": 30, "kernel": "rbf"}))
    teacher.set("Part of the step", "answer")
    teacher.do(Add((3, 3), 1))
    teacher.set("Part of the step", "question")
    teacher.do(Configure({"C": 3}))
    teacher.press("Try it")
    teacher.press("Reveal")
    problem = teacher.scene.problem
    assert problem.points == (*points[1:3], (0.5, 0.5), *points[4:], (-2, 2), (3, 3))
    assert (problem.settings.C, problem.settings.kernel) == (30, "rbf")


def test_a_damaged_link_leaves_the_page_as_it_was():
    session = Tab(course="eJwr").session
    assert running(session) is None and "damaged" in session.notice.text


def test_a_second_tab_follows_the_draft_and_never_writes_an_old_scene_into_it(teacher):
    other = Tab()
    other.do(Restore(teacher.frame.saved))
    teacher.do(Add((2.5, 2.5), 1))
    other.do(RestoreLasting(teacher.frame.saved.lasting))
    other.do(Add((-2.5, 2.5), -1))
    assert other.session[DRAFT].scene().problem.points[-2:] == ((2.5, 2.5), (-2.5, 2.5))
