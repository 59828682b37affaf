"""The Streamlit script of the app. It opens a session and mounts the page as a component.

Edits travel on the page's own WebSocket and cause no rerun. Where that is blocked, they arrive
here instead, as the value of the component's trigger.
"""

from contextlib import suppress
from threading import Thread

import msgspec
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground.features.installed import APP
from playground.frontend.assets import ICON, style
from playground.hosts.server.open_files import waiting_message
from playground.hosts.server.visitor_limit import VisitorLimit, visitor_cap
from playground.session.frames.json_patch import to_text
from playground.session.protocol import Connection, decode_message
from playground.session.state import Session
from playground.text.language import Locale, _, language_of, writing_for

# Relative to the page's own address, so that it works under any base path or proxy prefix.
LOADER = """
const base = location.origin + location.pathname.replace(/\\/?$/, "/");
export default async (component) =>
  (await import(base + "playground/static/SCRIPT")).mount(component);
"""

_visitor_limit = VisitorLimit(
    visitor_cap(), lambda tab: runtime.get_instance().is_active_session(tab)
)


def page() -> None:
    st.set_page_config("SVM playground", str(ICON), layout="wide")
    if "connection" not in st.session_state and (connection := _new_connection()):
        st.session_state["connection"] = connection
    if "connection" in st.session_state:
        _serve(st.session_state["connection"])
    else:
        _show_waiting_room()


def _serve(connection: Connection) -> None:
    st.html(f"<style>{style()}</style>")
    _rest_on_disconnect(connection)
    messages = []
    if text := (st.session_state.get("page") or {}).get("message"):
        with suppress(msgspec.DecodeError):
            messages.append(decode_message(text))
    script = LOADER.replace("SCRIPT", "app.js")
    mount = st.components.v2.component("svm_playground", js=script, isolate_styles=False)
    reply = to_text(connection.answer(messages))
    mount(key="page", data={"reply": reply}, on_message_change=lambda: None)


def _show_waiting_room() -> None:
    with writing_for(Locale(_language())):
        title, advice = waiting_message()
    st.title(title, anchor=False)
    st.write(advice)
    script = LOADER.replace("SCRIPT", "waiting_room.js")
    mount = st.components.v2.component("svm_waiting_room", js=script)
    mount(key="waiting_room", on_retry_change=lambda: None)


def _new_connection() -> Connection | None:
    """A connection to a new session, or None if the server is full."""
    address = (st.context.url or "").rstrip("/") + "/"
    session = Session(
        APP,
        parameters=st.query_params.to_dict(),
        address=address,
        among_copies="X-Several-Copies" in st.context.headers,
    )
    session.prefer(language=_language())
    has_work = (st.session_state.get("waiting_room") or {}).get("retry") == "with work"
    tab = get_script_run_ctx()
    is_admitted = tab and _visitor_limit.admits(session, tab.session_id, has_work)
    return Connection(session) if is_admitted else None


def _language() -> str:
    """The language that the address asks for, or else the browser's."""
    asked = st.query_params.get("lang", "")
    return language_of(asked) or language_of(st.context.locale or "") or "en"


def _rest_in_thread(connection: Connection) -> None:
    Thread(target=connection.rest).start()  # the caller is the event loop, which must not wait


@st.cache_resource(scope="session", show_spinner=False, on_release=_rest_in_thread)
def _rest_on_disconnect(_connection: Connection) -> Connection:
    """Stop the session's work when its tab disconnects, which is when Streamlit releases this."""
    return _connection


def apologize(error: Exception) -> bool:
    """Show a sentence in place of the traceback, which Streamlit has logged."""
    with writing_for(Locale(_language())):
        st.error(_("Something went wrong. Your points are safe: reload the page."))
    return True
