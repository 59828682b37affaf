"""The tabs beside the canvas. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from playground.edits import Look
from playground.errors import InputError, SolverLimitError
from playground.scene import Tab
from playground.session import Session
from playground.ui import state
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
    binding = state.bound("tab", name, lambda tab: session.apply(Look({"tab": tab})))
    tabs = dict(zip(VIEWS, st.tabs(list(VIEWS), height="stretch", **binding), strict=True))
    with tabs[name], st.container(key=f"view-{name}", height="stretch", gap="xsmall"):
        try:
            VIEWS[name](session)
        except (InputError, SolverLimitError) as error:
            st.text(str(error))
