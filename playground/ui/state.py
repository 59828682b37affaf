"""The only module that touches `st.session_state`."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from playground.session import Session

Value = TypeVar("Value")


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(st.query_params.to_dict())
    return st.session_state["session"]


def receive_edits() -> None:
    if batch := (read("canvas") or {}).get("batch"):
        session().receive(batch)


def callback(action: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """Streamlit runs callbacks before the page, but the canvas's edits were made first."""

    def after_edits() -> None:
        receive_edits()
        action(*arguments)

    return after_edits


def read(key: str) -> Any:
    return st.session_state.get(key)


def write(key: str, value: object) -> None:
    st.session_state[key] = value


def bound(key: str, value: Value, changed: Callable[[Value], None]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports the user's changes."""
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
