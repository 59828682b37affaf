"""After any run of commands, Undo restores the state before each, and no reference slips."""

from itertools import count

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from playground.features.data.editor import EditPoints
from playground.features.lesson_editor import commands as editor
from playground.features.lesson_editor.lesson_export import PreviewLesson
from playground.features.lessons.commands import LeaveLesson, StartLesson, TurnPage
from playground.scene import edits
from playground.scene.presets.loading import LoadPreset, preset_scene
from playground.scene.view import PRACTICE
from playground.session.actions import Close, Fill, Press, Redo, Undo
from playground.session.commands import run
from playground.session.restore import Restore, SavedSession, saved
from playground.ui.blocks import Button, Field
from tests.support.tab import Tab, blocks_in, new_session

SETTINGS = [{"C": 7}, {"kernel": "rbf"}, {"margin": "hard"}, {"weighting": "balanced"}]
ON_THE_SCENE = [
    *map(edits.Configure, [*SETTINGS, {"standardize": True}]),
    *map(edits.SetView, [PRACTICE, {"tab": "Kernel"}, {"probe": (1, 1)}, {"partner": 2}]),
    *(edits.Clear(), edits.Swap(), edits.Pin(), edits.Zoom(2), edits.Regenerate({"size": 8})),
    *(edits.MoveHandle({"edge": (0.5, 0.25)}), edits.SetMultiplier({"multiplier": 0.25})),
    *(LoadPreset("by-hand"), LoadPreset("parabola"), LoadPreset("separable")),
]
ON_LESSONS = [StartLesson("kkt"), StartLesson("slack"), TurnPage(1), TurnPage(-1), LeaveLesson()]
ON_THE_DRAFT = [
    *(editor.NewLesson(), editor.CopyLesson({"lesson": "slack"}), editor.ResumeDraft()),
    *(editor.CloseDraft(), editor.AddStep(), editor.RemoveStep(), editor.MoveStep(-1)),
    *(editor.OpenDraftPage({"side": "answer"}), editor.OpenDraftPage({"at": 0})),
    *(editor.SetDraftText({"question 0": "Why?"}), PreviewLesson(), Press("replace")),
]
positions = st.integers(0, 11)


def everything(session):
    states = {key.name: session[key] for key in session.state_keys if key.is_undone}
    return session.scene, states


def work(session):
    """What the user has made, as against where they are looking."""
    scene, states = everything(session)
    view = scene.view
    return scene.problem, view.attempt, view.probe, view.pinned, view.tests, view.source, states


def referred_to(scene):
    """Each reference to a point, as that point's coordinates."""
    points, attempt = scene.problem.points, scene.view.attempt
    indices = {"selection": scene.view.selection, "moved": attempt.moved, "other": attempt.partner}
    return (
        {(name, points[k]) for name, k in indices.items() if k is not None}
        | {("mark", points[k]) for k in attempt.marks}
        | {(value, points[k]) for k, value in enumerate(attempt.multipliers) if value}
    )


class AnyRun(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tab = Tab(preset_scene("by-hand").viewed(**PRACTICE))
        self.session, self.earlier = self.tab.session, []
        self.places = ((k / 64, -k / 32) for k in count(1))  # no two points share one

    def has_points(self):
        return len(self.session.scene.problem.points) > 0

    def target(self, position):
        points = self.session.scene.problem.points
        return edits.Target(position % len(points), points[position % len(points)])

    def do(self, command):
        """Without a frame, which would take most of the time."""
        with self.session.reporting():
            run(self.session, command)

    def checked(self, act):
        session = self.session
        before, work_before = everything(session), work(session)
        act()
        if work(session) != work_before:
            after = everything(session)
            self.do(Undo())
            assert everything(session) == before
            self.do(Redo())
            assert everything(session) == after
            self.earlier.append(work_before)

    @rule(command=st.sampled_from(ON_THE_SCENE))
    def change_the_scene(self, command):
        self.checked(lambda: self.do(command))

    @rule(command=st.sampled_from(ON_LESSONS + ON_THE_DRAFT))
    def use_lessons_or_the_draft(self, command):
        self.checked(lambda: self.do(command))

    @precondition(has_points)
    @rule(kind=st.sampled_from([edits.Select, edits.ToggleMark, edits.Flip]), at=positions)
    def choose_a_point(self, kind, at):
        self.checked(lambda: self.do(kind(self.target(at))))

    @rule(label=st.sampled_from([-1, 1]))
    def add(self, label):
        references = referred_to(self.session.scene)
        self.checked(lambda: self.do(edits.Add(next(self.places), label)))
        assert referred_to(self.session.scene) == references

    @precondition(has_points)
    @rule(at=positions)
    def move(self, at):
        target, to, scene = self.target(at), next(self.places), self.session.scene
        references = referred_to(scene.viewed(selection=target.index))
        self.checked(lambda: self.do(edits.Move(target, to)))
        moved = {(name, to if point == target.point else point) for name, point in references}
        assert referred_to(self.session.scene) == moved

    @precondition(has_points)
    @rule(at=positions, in_table=st.booleans())
    def erase(self, at, in_table):
        target, scene = self.target(at), self.session.scene
        if in_table:
            self.checked(lambda: self.delete_row(target.index))
        else:
            self.checked(lambda: self.do(edits.Erase(target)))
        assert target.point not in self.session.scene.problem.points
        kept = {(name, point) for name, point in referred_to(scene) if point != target.point}
        assert referred_to(self.session.scene) == kept

    def delete_row(self, index):
        blocks = blocks_in(self.tab.send(EditPoints()).frame.dialog)
        button = next(
            b for b in blocks if isinstance(b, Button) and b.label == f"Delete row {index + 1}"
        )
        self.tab.send(button.command).press("Apply").settle().send(Close())

    @precondition(has_points)
    @rule(at=positions)
    def retype(self, at):
        target, (x, _), scene = self.target(at), next(self.places), self.session.scene
        label = f"Row {target.index + 1}, {scene.view.axis_names[0]}"
        blocks = blocks_in(self.tab.send(EditPoints()).frame.dialog)
        cell = next(b for b in blocks if isinstance(b, Field) and b.label == label)
        self.tab.send(Fill({cell.binding.field: str(x)}))
        self.checked(lambda: self.tab.press("Apply").settle().send(Close()))
        to = (x, target.point[1])
        moved = {(name, to if p == target.point else p) for name, p in referred_to(scene)}
        assert referred_to(self.session.scene) == moved

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.do(Undo())
        assert work(self.session) == self.earlier.pop()

    @precondition(lambda self: self.earlier)
    @rule()
    def restart_the_server_and_undo(self):
        copy = msgspec.json.decode(msgspec.json.encode(saved(self.session)), type=SavedSession)
        run(restarted := new_session(), Restore(copy))
        assert everything(restarted) == everything(self.session)
        run(restarted, Undo())
        assert work(restarted) == self.earlier[-1]

    def teardown(self):
        while self.earlier:
            self.undo()


TestAnyRun = AnyRun.TestCase
TestAnyRun.settings = settings(max_examples=25, stateful_step_count=40)
