"""The tabs beside the canvas. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from playground.errors import InputError, SolverLimitError
from playground.scene.model import Tab
from playground.session import Session
from playground.ui import component
from playground.ui.controls import control
from playground.ui.views import kernel, lift, multipliers, path, perceptron, solution

VIEWS: dict[Tab, Callable[[Session], None]] = {
    "Lift": lift.show,
    "Multipliers": multipliers.show,
    "Solution": solution.show,
    "Kernel": kernel.show,
    "Path": path.show,
    "Perceptron": perceptron.show,
}


def show(session: Session) -> None:
    name = session.scene.view.tab
    strip = st.container()
    with st.container(key="tab-panel", height="stretch", gap=None):
        # Each view has a place of its own, so that the last one is gone before this one is ready.
        places = {
            tab: st.container(key=f"view-{tab}", height="stretch", gap="xsmall")
            if tab == name
            else st.empty()
            for tab in VIEWS
        }
    with strip:
        component.fields("tabs", control("tabs", "tab", "Views", "look", options=list(VIEWS)))
    with places[name]:
        try:
            VIEWS[name](session)
        except (InputError, SolverLimitError) as error:
            st.text(str(error))
