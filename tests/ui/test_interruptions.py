"""A newer rerun stops the current one wherever it next touches the session state."""

import itertools

import pytest
import streamlit as st

from playground.scene.presets import PRESETS
from tests.support.app import opened

SCENE = PRESETS["by-hand"].scene().viewed(tab="Solution")


def button(app, label):
    return next(button for button in app.button if label in button.label)


def press(app, menu, label):
    app.session_state[f"menu-{menu}"] = True
    button(app.run(), label).click()
    app.session_state[f"menu-{menu}"] = True


def swap(app):
    press(app, "Data", "Swap the classes")


def paste(app):
    press(app, "Data", "Load")
    app.text_area(key="pasted").set_value("1,2,a\n3,5,b\n4,4,b")


def reveal(app):
    press(app, "Lessons", "The widest street")
    button(app.run(), "Reveal").click()


def result(app):
    session = app.session_state["session"]
    return session.scene, len(session.history.past), session.tour and session.tour.page


def run_interrupted(app, monkeypatch, at):
    """Returns whether the run had that many places to stop at."""
    touches, proxy = itertools.count(), type(st.session_state)

    def stoppable(method):
        def touch(*arguments):
            if next(touches) == at:
                st.rerun()
            return method(*arguments)

        return touch

    with monkeypatch.context() as patch:
        for name in ("__getitem__", "__setitem__"):
            patch.setattr(proxy, name, stoppable(getattr(proxy, name)))
        app.run()
    return next(touches) > at


@pytest.mark.parametrize("action", [swap, paste, reveal])
def test_a_button_acts_exactly_once_wherever_its_run_is_stopped(monkeypatch, action):
    calm = opened(SCENE)
    action(calm)
    before, expected = result(calm), result(calm.run())
    assert expected != before
    for at in itertools.count():
        app = opened(SCENE)
        action(app)
        if not run_interrupted(app, monkeypatch, at):
            break
        assert not app.exception
        assert result(app) == expected, f"stopped at touch {at}"
    assert at > 0
