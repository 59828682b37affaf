"""A fault in one part costs the visitor nothing else."""

import shutil

import pytest

from playground.features.lessons import catalogue as lessons
from playground.features.lessons.commands import StartLesson
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import preset_scene
from playground.session.frames import builder
from playground.session.messages import Task
from playground.session.restore import Restore
from tests.support.tab import Tab, text_of

HAND = preset_scene("by-hand")


def broken(*_):
    raise KeyError("secret")


@pytest.mark.parametrize("part", ["canvas", "share menu", "task"])
def test_a_fault_of_ours_is_logged_and_becomes_one_sentence(part, monkeypatch, caplog):
    tab, working = Tab(HAND), builder.canvas_frame
    if part == "task":
        tab.session.task = Task("Reading", broken, print)
    elif part == "canvas":
        monkeypatch.setattr(
            "playground.session.frames.builder.canvas_frame",
            lambda outcome, *rest: (broken if outcome.solution else working)(outcome, *rest),
        )
    else:
        monkeypatch.setattr("playground.features.export.menu.menu", broken)
    notice = text_of(tab.send(Prefer({"menu": "share"})).settle().frame.notices)
    assert "Something went wrong" in notice and "secret" not in notice
    assert "KeyError" in caplog.text
    assert tab.scene == HAND


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(lessons.FOLDER / "kkt.toml", tmp_path)
    monkeypatch.setattr(lessons, "FOLDER", tmp_path)
    return tmp_path


def test_what_an_editor_leaves_among_the_lessons_is_passed_over(folder):
    (folder / ".#kkt.toml").symlink_to("nowhere")
    (folder / "old.toml").mkdir()
    found, faults = lessons.catalogue()
    assert (list(found), faults) == (["kkt"], [])


def test_a_reload_gives_back_ones_own_scene_if_the_lesson_has_gone(folder):
    tab = Tab(HAND)
    saved = tab.send(StartLesson("kkt")).frame.saved
    (folder / "kkt.toml").unlink()
    reloaded = Tab().send(Restore(saved))
    assert "no lesson named" in text_of(reloaded.frame.notices)
    assert reloaded.scene == HAND
