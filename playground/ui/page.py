"""The page from top to bottom. Streamlit runs `page` again after every edit."""

from functools import cache

import streamlit as st

from playground.drawing import palette
from playground.ui import component, data_menu, lesson_card, share_menu, state, views
from playground.ui.routes import STATIC


def page() -> None:
    st.set_page_config("SVM playground", str(STATIC / "icon.svg"), layout="wide")
    session = state.session()
    state.catch_up()
    st.html(_style())
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html("<h1>SVM playground</h1>")
        for title, menu in MENUS.items():
            popover = st.popover(title, key=f"menu-{title}", on_change="rerun")
            if popover.open:
                with popover:
                    menu(session)
    component.mount("controls", "controls")
    with st.container(key="board"):
        component.canvas(session)
        component.mount("status", "status")
        with st.container(key="side", height="stretch", gap="xsmall"):
            lesson_card.show(session)
            views.show(session)
    data_menu.show_dialog(session)


MENUS = {"Lessons": lesson_card.menu, "Data": data_menu.menu, "Share": share_menu.menu}


def apologize(_: Exception) -> bool:
    """Streamlit has logged the traceback; the page gets a sentence."""
    st.error("Something went wrong in this view. Your points are safe: undo, or open another view.")
    return True


@cache
def _style() -> str:
    sheets = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    return f"<style>{palette.css()}{sheets}</style>"
