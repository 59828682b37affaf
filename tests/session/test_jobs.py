"""Slow work neither blocks a frame nor outlives the wish for it."""

import threading

import pytest

from playground.deadline import Cancelled, checkpoint
from playground.scene.edits import Add, Configure, Move, SetView, Target
from playground.scene.outcome import solve
from playground.scene.presets.loading import LoadPreset, preset_scene
from playground.session.frames import jobs, scheduler, view_throttle
from playground.session.frames.scheduler import BackgroundSlot
from playground.session.messages import Task
from playground.views import tabs as views
from playground.views.path import tab as path
from tests.support.tab import Tab, text_of

HAND = preset_scene("by-hand")


class Endless:
    """Work that goes on until it is cancelled or let go."""

    def __init__(self):
        self.began, self.cancelled, self.go = (threading.Event() for _ in range(3))
        self.starts = 0

    def __call__(self):
        self.starts += 1
        self.began.set()
        try:
            while not self.go.wait(0.001):
                checkpoint()
        except Cancelled:
            self.cancelled.set()
            raise


@pytest.fixture
def endless(monkeypatch):
    """Every solve with C = 13."""
    work = Endless()

    def slow(problem, start):
        if problem.settings.C == 13:
            work()
        return solve(problem, start)

    monkeypatch.setattr("playground.scene.outcome.solve", slow)
    monkeypatch.setattr(jobs, "LIVE_SECONDS", 0.02)
    yield work
    work.go.set()


def test_a_slow_solve_is_marked_and_its_answer_follows(endless):
    tab = Tab(HAND).settle().send(Configure({"C": 13}))
    assert tab.frame.is_stale and tab.frame.is_busy and tab.frame.solved == 0
    assert "Solving…" in text_of(tab.send(SetView({"tab": "Multipliers"})).frame.pane)
    endless.go.set()
    assert not tab.settle().frame.is_stale and tab.frame.solved == 6


@pytest.mark.parametrize(
    "end", [lambda t: t.send(Configure({"C": 2})), lambda t: t.connection.rest()]
)
def test_a_solve_that_is_superseded_or_deserted_is_cancelled(endless, end):
    tab = Tab(HAND).send(Configure({"C": 13}))
    assert endless.began.wait(30)
    end(tab)
    assert endless.cancelled.wait(30)


def test_one_visitors_endless_solve_does_not_stop_anothers(endless):
    Tab(HAND).send(Configure({"C": 13}))
    assert Tab(preset_scene("moons")).send(SetView({"tab": "Path"})).settle().frame.solved == 60


def test_a_task_runs_once_whatever_is_done_meanwhile(endless):
    tab, finished = Tab(HAND), []
    tab.session.task = Task("Reading…", endless, finished.append)
    for k in range(3):
        assert "Reading…" in text_of(tab.send(Add((k, 3), 1)).frame.notices)
    endless.go.set()
    assert (len(tab.settle().scene.problem.points), endless.starts, finished) == (9, 1, [None])


def test_other_data_cancels_a_task(endless):
    tab = Tab(HAND)
    tab.session.task = Task("Reading…", endless, pytest.fail)
    tab.send().send(LoadPreset("xor"))
    assert endless.cancelled.wait(30)


def test_the_path_waits_for_the_hand_and_is_marked_meanwhile(monkeypatch):
    traced, trace_path = [], path.trace_path
    monkeypatch.setattr(path, "trace_path", lambda *a, **k: traced.append(a) or trace_path(*a, **k))
    tab = Tab(HAND).settle()
    assert traced == []
    tab.send(SetView({"tab": "Path"})).settle()
    move = Move(Target(3, (1, 1)), (0, 1))
    tab.send(preview=move).send(preview=move)
    assert "Out of date" in text_of(tab.frame.pane) and len(traced) == 1
    assert "Out of date" not in text_of(tab.send(move).settle().frame.pane) and len(traced) == 2


def test_a_tab_that_is_still_listening_gets_its_answer_after_a_rest(endless):
    tab = Tab(HAND).settle().send(Configure({"C": 13}))
    tab.connection.rest()
    assert endless.cancelled.wait(60)
    endless.go.set()
    assert tab.settle().frame.solved == 6


def test_work_that_is_far_from_a_checkpoint_holds_up_nobody_else():
    stuck, other = BackgroundSlot(), BackgroundSlot()
    finished = threading.Event()

    def work(slot):
        while slot not in scheduler._long:
            slot.wait()

    work(stuck)
    threading.Thread(target=lambda: (work(other), finished.set()), daemon=True).start()
    try:
        assert finished.wait(60)
    finally:
        stuck.stop()
        other.stop()


def test_an_error_shows_beside_a_running_task(endless):
    tab = Tab(HAND)
    tab.session.task = Task("Reading", endless, print)
    notices = text_of(tab.send(Configure({"C": -1})).frame.notices)
    assert "Reading" in notices and tab.session.notice.text in notices


def test_a_preview_does_not_reach_a_scene_that_a_task_has_just_loaded():
    tab, moons = Tab(HAND), preset_scene("moons")
    tab.session.task = Task("Reading", lambda: moons, tab.session.load)
    assert tab.send(preview=Add((0, 0), 1)).settle().frame.solved == len(moons.problem.points)


def test_a_slow_view_does_not_hold_up_a_drag_and_says_which_solution_it_shows(endless, monkeypatch):
    monkeypatch.setattr(view_throttle, "SLOW_SECONDS", -1)
    monkeypatch.setattr(jobs, "LIVE_SECONDS", 60)  # each frame waits for its own solve
    tab, show = Tab(HAND).settle(), views.show
    before = tab.frame.pane
    monkeypatch.setattr(views, "show", lambda *given: endless() or show(*given))
    for x in (0.5, 0.6, 0.7):
        move = Move(Target(3, (1, 1)), (x, 1))
        frame = tab.send(preview=move).frame
        assert frame.pane == before and frame.solution != before.solution
    assert endless.began.wait(60) and endless.starts == 1
    endless.go.set()
    frame = tab.send(preview=move).settle().frame  # the hand has paused
    assert not frame.is_partial and frame.pane.solution == frame.solution
