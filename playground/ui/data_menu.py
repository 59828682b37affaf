"""The Data menu: presets, the user's own files and pasted text, and the table of points."""

import streamlit as st
from msgspec.structs import replace

from playground import tables
from playground.limits import MAX_POINTS
from playground.scene import files
from playground.scene.edits import Swap
from playground.scene.model import Scene
from playground.scene.presets import DEFAULT_SIZE, PRESETS, Fixed, Generated
from playground.session import Session
from playground.ui import column_picker, point_editor, state

SIZES = (10, 20, 40, DEFAULT_SIZE, 100, 200, 500, 1_000, 2_000, 5_000, MAX_POINTS)
EDITOR = "editor"


def menu(session: Session) -> None:
    _presets(session)
    st.file_uploader(
        "Your own file: CSV, TSV, text, .xlsx, LIBSVM, ARFF, or a saved scene",
        key="upload",
        on_change=state.callback(_open_upload, session),
    )
    with st.form("paste", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_area("Or paste rows from a spreadsheet", key="pasted", height=68)
        st.form_submit_button(
            "Load", on_click=state.callback(lambda: _open(session, state.read("pasted").encode()))
        )
    with st.container(horizontal=True):
        st.button("Edit the points as a table", on_click=state.callback(_open_dialog, EDITOR))
        st.button("Swap the classes", on_click=state.callback(session.apply, Swap()))


def show_dialog(session: Session) -> None:
    dialog = state.read("dialog")
    if dialog is None:
        return
    title = "The points" if dialog == EDITOR else "Choose the columns"

    @st.dialog(title, width="medium", on_dismiss=state.callback(state.write, "dialog", None))
    def until_done() -> None:
        if point_editor.show(session) if dialog == EDITOR else column_picker.show(session, dialog):
            state.write("dialog", None)
            st.rerun()

    until_done()


def _presets(session: Session) -> None:
    name, size, noise, seed = state.read("preset") or ("", DEFAULT_SIZE, None, 0)

    def choose(name: str) -> None:
        state.write("preset", (name, size, None, 0))
        preset, view = PRESETS[name], session.scene.view
        scene = preset.scene(size) if isinstance(preset, Generated) else preset.scene()
        session.load(scene.viewed(tab=view.tab, panel=view.panel))
        if isinstance(preset, Fixed) and preset.credit:
            session.tell(f"{preset.title}. {preset.credit}")

    with st.container(key="presets", horizontal=True, gap="xsmall"):
        for key, preset in PRESETS.items():
            st.button(preset.title, on_click=state.callback(choose, key))
    if not isinstance(chosen := PRESETS.get(name), Generated):
        return

    def vary(size: int, noise: float | None, seed: int) -> None:
        """New points, under the kernel and C that the user has chosen since."""
        state.write("preset", (name, size, noise, seed))
        drawn, now = chosen.scene(size, noise, seed), session.scene
        problem = replace(drawn.problem, settings=now.problem.settings)
        scene = Scene(problem, drawn.view).viewed(tab=now.view.tab, panel=now.view.panel)
        session.load(scene.fitted() if problem.settings.standardize else scene)

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        sizing = state.bound("size", size, lambda new: vary(new, noise, seed))
        st.select_slider("Points", SIZES, **sizing)
        level = chosen.noise if noise is None else noise
        st.slider(
            "Noise",
            0.0,
            1.0,
            step=0.05,
            **state.bound("noise", level, lambda new: vary(size, new, seed)),
        )
        st.button("Draw again", on_click=state.callback(vary, size, noise, seed + 1))


def _open_upload(session: Session) -> None:
    if file := state.read("upload"):
        _open(session, file.getvalue())


def _open(session: Session, data: bytes) -> None:
    with session.reporting():
        if files.looks_like_json(data):
            session.load(files.from_json(data))
        else:
            table = tables.read_table(data)
            choice = tables.propose(table)
            if tables.is_ambiguous(table) or table.row_count > MAX_POINTS:
                state.write("dialog", table)
            else:
                column_picker.load(session, tables.extract(table, choice))
        state.write("menu-Data", False)


def _open_dialog(dialog: str) -> None:
    state.write("dialog", dialog)
    state.write("menu-Data", False)
