"""The only module that touches `st.session_state`."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from playground.session import Session

Value = TypeVar("Value")


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(st.query_params.to_dict())
    return st.session_state["session"]


def callback(action: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A widget's callback, which only notes the action for `catch_up`.

    A newer rerun stops the current one wherever it next touches the session state, and a callback
    that is stopped is never called again. This one touches nothing of Streamlit's.
    """
    waiting = _waiting()
    return lambda: waiting.append(partial(action, *arguments))


def catch_up() -> None:
    """Apply the browser's edits, then the widgets' actions, which must not overtake them.

    An action that is stopped starts afresh in the next run, so it must be safe to repeat.
    """
    if batch := (read("canvas") or {}).get("batch"):
        session().receive(batch)
    waiting = _waiting()
    while waiting:
        try:
            waiting[0]()  # Streamlit's stop is no `Exception`, and leaves the action waiting
        except Exception:
            waiting.popleft()  # or it would fail again in every run
            raise
        waiting.popleft()


def _waiting() -> deque[Callable[[], object]]:
    return st.session_state.setdefault("waiting", deque())


def read(key: str) -> Any:
    return st.session_state.get(key)


def write(key: str, value: object) -> None:
    st.session_state[key] = value


def bound(key: str, value: Value, changed: Callable[[Value], None]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports the user's changes.

    Not for a field of the scene, where a rerun that was already on its way would bring the old
    value back: use `component.fields`.
    """
    if read(key) != value:  # writing it every time would overrule a click that is on its way
        write(key, value)

    def report() -> None:
        if (new := read(key)) is not None:  # a widget that is leaving the page reports None
            changed(new)

    return {"key": key, "on_change": callback(report)}


def remembered(name: str, inputs: object, compute: Callable[[], Value]) -> Value:
    """One result for each name and visitor, kept until its inputs change."""
    kept = read(f"remembered {name}")
    if kept is None or kept[0] != inputs:
        kept = (inputs, compute())
        write(f"remembered {name}", kept)
    return kept[1]
