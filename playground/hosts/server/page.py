"""Streamlit's part: it opens a session and mounts the page. An edit causes no rerun.

Where the WebSocket is blocked, the same messages arrive here, on the component's trigger.
"""

from contextlib import suppress
from threading import Thread

import msgspec
import streamlit as st
from babel import negotiate_locale
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground.frontend.assets import STATIC, style
from playground.hosts.server.visitor_limit import VisitorLimit, stated_cap
from playground.session.json_patch import to_text
from playground.session.protocol import Connection, decode_message
from playground.session.state import Session
from playground.text.language import Locale, _, languages, writing_for

# Relative to the page's own address, so that it works under any base path or proxy prefix.
LOADER = """
const base = location.origin + location.pathname.replace(/\\/?$/, "/");
export default async (component) =>
  (await import(base + "playground/static/SCRIPT")).mount(component);
"""

_door = VisitorLimit(stated_cap(), lambda tab: runtime.get_instance().is_active_session(tab))


def page() -> None:
    st.set_page_config("SVM playground", str(STATIC / "icon.svg"), layout="wide")
    if "visit" not in st.session_state and (visit := _new_visit()):
        st.session_state["visit"] = visit
    if "visit" in st.session_state:
        _serve(st.session_state["visit"])
    else:
        _ask_to_wait()


def _serve(visit: Connection) -> None:
    st.html(f"<style>{style()}</style>")
    _attend(visit)
    messages = []
    if text := (st.session_state.get("page") or {}).get("message"):
        with suppress(msgspec.DecodeError):
            messages.append(decode_message(text))
    script = LOADER.replace("SCRIPT", "main.js")
    mount = st.components.v2.component("svm_playground", js=script, isolate_styles=False)
    mount(
        key="page", data={"reply": to_text(visit.answer(messages))}, on_message_change=lambda: None
    )


def _ask_to_wait() -> None:
    with writing_for(Locale(_language())):
        st.title(_("The playground is full just now"), anchor=False)
        st.write(_("Keep this tab open: it will let you in as soon as there is a place."))
    mount = st.components.v2.component("svm_door", js=LOADER.replace("SCRIPT", "door.js"))
    mount(key="door", on_knock_change=lambda: None)


def _new_visit() -> Connection | None:
    """None if the server is full."""
    address = (st.context.url or "").rstrip("/") + "/"
    session = Session(st.query_params.to_dict(), address, "X-Several-Copies" in st.context.headers)
    session.prefer(language=_language())
    has_work = (st.session_state.get("door") or {}).get("knock") == "with work"
    tab = get_script_run_ctx()
    return Connection(session) if tab and _door.admits(session, tab.session_id, has_work) else None


def _language() -> str:
    wanted = [st.query_params.get("lang", ""), (st.context.locale or "").replace("-", "_")]
    return negotiate_locale(wanted, languages(), aliases={}) or "en"


# Streamlit releases this when the tab's connection ends, on its event loop, which must not wait.
@st.cache_resource(
    scope="session", show_spinner=False, on_release=lambda visit: Thread(target=visit.rest).start()
)
def _attend(_visit: Connection) -> Connection:
    return _visit


def apologize(error: Exception) -> bool:
    """Streamlit has logged the traceback; the page gets a sentence."""
    with writing_for(Locale(_language())):
        st.error(_("Something went wrong. Your points are safe: reload the page."))
    return True
