"""What the views have in common."""

import streamlit as st

from playground.maths.solution import Solution
from playground.session import Session
from playground.ui import component
from playground.ui.controls import control


def panel(session: Session, *names: str) -> str:
    """A switch between the parts of a view. Returns the open one."""
    view = session.scene.view
    switch = control("parts", "panel", f"Part of {view.tab}", "look", options=names)
    component.fields(f"parts-{view.tab}", switch)
    return view.panel if view.panel in names else names[0]


def needed_solution(session: Session) -> Solution | None:
    """The solution. Says so if there is none, or if it cannot be trusted."""
    solution = session.outcome.solution
    if solution is None:
        st.markdown("There is no SVM to show yet. The line under the canvas says why.")
    elif not solution.certified:
        st.warning("This solution is uncertified: the numbers below may be wrong.")
    return solution


def of_subset(most: int, total: int, which: str = "evenly spaced") -> str:
    return f" Showing {most:,} of the {total:,} points, {which}." if total > most else ""
