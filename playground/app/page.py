"""Streamlit's part: it opens a session and mounts the page. An edit causes no rerun.

Where the WebSocket is blocked, the same messages arrive here, on the component's trigger.
"""

from contextlib import suppress
from functools import cache
from threading import Thread

import msgspec
import streamlit as st
from babel import negotiate_locale

from playground.app.protocol import Visit, decode_message
from playground.app.routes import STATIC
from playground.app.session import Session
from playground.app.wire import to_text
from playground.drawing import palette
from playground.text.language import _, languages

# Relative to the page's own address, so that it works under any base path or proxy prefix.
LOADER = """
const base = location.origin + location.pathname.replace(/\\/?$/, "/");
export default async (component) =>
  (await import(base + "playground/static/main.js")).mount(component);
"""


def page() -> None:
    st.set_page_config("SVM playground", str(STATIC / "icon.svg"), layout="wide")
    st.html(f"<style>{style()}</style>")
    if "visit" not in st.session_state:
        st.session_state["visit"] = _new_visit()
    visit = st.session_state["visit"]
    _attend(visit)
    messages = []
    if text := (st.session_state.get("page") or {}).get("message"):
        with suppress(msgspec.DecodeError):
            messages.append(decode_message(text))
    mount = st.components.v2.component("svm_playground", js=LOADER, isolate_styles=False)
    mount(
        key="page", data={"reply": to_text(visit.answer(messages))}, on_message_change=lambda: None
    )


def _new_visit() -> Visit:
    session = Session(st.query_params.to_dict(), (st.context.url or "").rstrip("/") + "/")
    spoken = (st.context.locale or "en").replace("-", "_")
    session.prefer(language=negotiate_locale([spoken], languages(), aliases={}) or "en")
    return Visit(session)


# Streamlit releases this when the tab's connection ends, on its event loop, which must not wait.
@st.cache_resource(
    scope="session", show_spinner=False, on_release=lambda visit: Thread(target=visit.rest).start()
)
def _attend(_visit: Visit) -> Visit:
    return _visit


def apologize(error: Exception) -> bool:
    """Streamlit has logged the traceback; the page gets a sentence."""
    st.error(_("Something went wrong. Your points are safe: reload the page."))
    return True


@cache
def style() -> str:
    sheets = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    return palette.css() + sheets
