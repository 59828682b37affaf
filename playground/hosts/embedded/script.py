"""The playground in somebody's own Streamlit script, with no route or setting of ours.

Each playground is two components, each in a fragment of its own:

- The *page* holds the front end's code and mounts it. It also brings Plotly and the font.
- The *relay* is tiny. It carries requests and responses, so a drag reruns nothing else.

Both talk through their state and not through a trigger, since a rerun can drop a trigger.
"""

import base64
import gc
import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitDuplicateElementKey

from playground.frontend import assets
from playground.hosts.embedded.channel import decode_request
from playground.hosts.embedded.embedded_session import Arguments, EmbeddedSession
from playground.hosts.embedded.result import Result
from playground.maths.solution import Solution
from playground.text.language import language_of


@dataclass
class ScriptState:
    """What one playground keeps between runs of the script."""

    name: str
    embedded: EmbeddedSession
    request: str = ""  # the last one that was answered
    returned: Result | None = None  # what the script was last given


def draw(arguments: Arguments, key: str | int | None, call_site: str) -> Solution | None:
    """Draw the playground, and return its solution."""
    if not st.runtime.exists():  # the script was started with `python`
        return EmbeddedSession(arguments).wait_for_result().solution
    _exempt_modules_from_collection()
    key, container = _container(key, call_site)
    name = f"svm-playground-{hashlib.sha256(str(key).encode()).hexdigest()[:16]}"
    if name not in st.session_state:
        language = language_of(st.context.locale or "") or "en"
        st.session_state[name] = ScriptState(name, EmbeddedSession(arguments, language))
    state: ScriptState = st.session_state[name]
    _answer(state)
    state.embedded.update(arguments)
    state.returned = result = state.embedded.wait_for_result()
    with container:
        _page(name)
        _relay(state)
    return result.solution


@cache
def _exempt_modules_from_collection() -> None:
    """Streamlit collects all garbage after every rerun, and so after every frame of a drag.

    Walking the imported modules takes several times as long as the frame. Freezing what is alive
    now, once, spares that. Those objects are still freed when nothing refers to them.
    """
    gc.collect()
    gc.freeze()


def _container(key: str | int | None, call_site: str) -> tuple[str | int, DeltaGenerator]:
    """Without a key, a playground is known by the line that draws it, and by its turn in a loop."""
    if key is not None:
        return key, st.container(key=key, gap=None)
    turn = 0
    while True:
        with suppress(StreamlitDuplicateElementKey):
            return (own := f"{call_site}-{turn}"), st.container(key=own, gap=None)
        turn += 1


def _answer(state: ScriptState) -> None:
    request = st.session_state.get(f"{state.name}-relay", {}).get("request", "")
    with state.embedded.lock:
        if request and request != state.request:
            state.request = request
            state.embedded.answer(decode_request(request))


@st.fragment
def _relay(state: ScriptState) -> None:
    _answer(state)
    data = {"name": state.name, "response": state.embedded.response}
    _component("script_relay")(key=f"{state.name}-relay", data=data, on_request_change=_nothing)
    result = state.embedded.result()
    if result is not None and result is not state.returned:
        st.rerun()


@st.fragment
def _page(name: str) -> None:
    wanted = st.session_state.get(f"{name}-page", {}).get("wanted") or []
    files = {
        file: {"type": asset.media_type, "data": base64.b64encode(assets.gzipped(file)).decode()}
        for file, asset in assets.FILES.items()
        if file in wanted
    }
    data = {"name": name, "files": files}
    _component("script", assets.style())(key=f"{name}-page", data=data, on_wanted_change=_nothing)


def _component(script: str, style: str | None = None) -> Callable[..., Any]:
    """Not in a shadow root, where the styles that Plotly adds to the document would not reach."""
    code = assets.script(script).decode()
    return st.components.v2.component(f"svm_{script}", js=code, css=style, isolate_styles=False)


def _nothing() -> None:
    """A component's state must have a callback."""
