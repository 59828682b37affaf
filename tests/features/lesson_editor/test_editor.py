"""The lesson maker, driven through its own buttons and fields."""

from urllib.parse import parse_qsl, urlsplit

import msgspec
import numpy as np
import pytest

from playground.features.lesson_editor.commands import draft_of
from playground.features.lessons import menu as lessons
from playground.features.lessons.catalogue import catalogue
from playground.scene.edits import Add, Configure
from playground.scene.model import Problem, Scene, Settings
from playground.scene.presets.loading import preset_scene
from playground.session import protocol
from playground.session.frame_builder import FrameBuilder
from playground.session.restore import OpenAddress, Restore, SavedSession, saved
from playground.session.state import Session
from playground.ui.blocks import Button, Copy, Group, Menu, Text


def flat(blocks):
    for block in blocks:
        yield block
        if isinstance(block, Group | Menu):
            yield from flat(block.blocks or [])


class Tab:
    def __init__(self, **parameters):
        self.session = Session(parameters, "http://localhost/")
        self.do(OpenAddress())

    def do(self, command):
        session = self.session
        with session.reporting():
            protocol.run(session, protocol._decoder().decode(msgspec.json.encode(command)))
            if task := session.task:
                session.task = None
                task.finish(task.compute())

    def blocks(self):
        session = self.session
        extra = session.dialog.blocks(session) if session.dialog else []
        remedies = session.notice.remedies if session.notice else ()
        return list(flat([*lessons.card(session), *lessons.menu(session), *extra, *remedies]))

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
        tab = Tab()
        tab.do(
            Restore(
                msgspec.json.decode(msgspec.json.encode(saved(self.session)), type=SavedSession)
            )
        )
        return tab

    def questions(self):
        return [step.question for step in draft_of(self.session).steps]

    @property
    def C(self):
        return self.session.scene.problem.settings.C


@pytest.fixture
def teacher():
    """With three steps, whose C is 1, 2, 3 at the question and ten times that at the answer."""
    tab = Tab()
    tab.session.load(preset_scene("by-hand"))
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
    for _ in range(tab.session.tour.last_page):
        tab.do(lessons.TurnPage(1))
        seen.append(tab.C)
    return seen


def test_a_student_gets_the_lesson_by_file_or_link_and_keeps_it_over_a_reload(teacher):
    assert "<mfrac>" in teacher.text()
    teacher.session.prefer(notation="alpha", menu="offers")
    teacher.set("Every tool", False)
    teacher.set("Erase", True)
    teacher.set("Kernel", False)
    teacher.press("Save")
    teacher.press("Lesson file")
    link = next(block.text for block in teacher.blocks() if isinstance(block, Copy))
    by_link, by_file = Tab(**dict(parse_qsl(urlsplit(link).query))), Tab()
    by_file.do(lessons.OpenLesson(teacher.session.download.data))
    assert teacher.session.download.name == "l-effetto-di-c.toml"
    assert by_link.session.preferences.notation == "alpha"
    for student in (by_link, by_file.reloaded()):
        assert walk(student) == [1, 10, 2, 20, 3, 30]
        step = student.session.tour.step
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
    assert not teacher.session.history.past
    teacher.press("Bring it back")
    teacher.press("Try it")
    assert walk(teacher) == [7, 10, 3, 30, 2, 20]


def test_trying_it_and_reloading_come_back_to_the_same_place(teacher):
    teacher.do(Add((5, 5), 1))
    scene = teacher.session.scene
    teacher.press("Try it")
    assert teacher.session.tour.page == 4
    teacher = teacher.reloaded()
    teacher.press("Your draft")
    assert teacher.session.scene == scene
    assert teacher.reloaded().named("The answer").value.startswith("A3")


def test_a_closed_draft_is_left_alone_until_a_scene_is_added_to_it(teacher):
    teacher.press("Close the lesson maker")
    teacher.do(Configure({"C": 99}))
    assert lessons.card(teacher.session) == []
    teacher.press("Add this scene to it")
    teacher.set("Step", 0)
    teacher.press("Try it")
    assert walk(teacher) == [1, 10, 2, 20, 3, 30, 99, 99]


def test_a_shipped_or_an_opened_lesson_is_a_starting_point(teacher):
    teacher.press("Save")
    teacher.press("Lesson file")
    teacher.set("Edit a copy of…", "kkt")
    assert len(teacher.questions()) == len(catalogue()[0]["kkt"].steps)
    teacher.do(lessons.OpenLesson(teacher.session.download.data))
    teacher.set("Edit a copy of…", "")
    assert teacher.questions() == ["Q1", "Q2", "Q3"] and teacher.session.tour is None


def test_the_limits_are_met_with_a_sentence_and_nothing_is_lost(teacher):
    teacher.set("The answer", "a" * 2_001)
    assert "2,000" in teacher.session.notice.text
    teacher.session.load(preset_scene("rings", 2_001))
    teacher.press("Add a step")
    assert "2,000 points" in teacher.session.notice.text and len(teacher.questions()) == 3
    points = np.random.default_rng(0).normal(size=(500, 2))
    teacher.session.load(Scene(Problem.of(points, points[:, 0], Settings())))
    teacher.press("Save")
    assert "too large for a link" in teacher.text()
    assert isinstance(teacher.named("Lesson file"), Button)


@pytest.mark.parametrize("draft", ["{", '{"title":"","steps":[]}', "[" * 5_000], ids=len)
def test_a_damaged_draft_does_not_break_the_page(draft):
    tab = Tab()
    tab.session.draft = draft
    assert FrameBuilder(tab.session, lambda: None).frame().card == []


def test_a_damaged_link_leaves_the_page_as_it_was():
    session = Tab(course="eJwr").session
    assert session.tour is None and "damaged" in session.notice.text
