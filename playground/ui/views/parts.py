"""What the views have in common."""

import streamlit as st

from playground.edits import Look
from playground.maths.solver.solution import Solution
from playground.session import Session
from playground.ui import state


def panel(session: Session, *names: str) -> str:
    """A switch between the parts of a view. Returns the open one."""
    view = session.scene.view
    name = view.panel if view.panel in names else names[0]
    binding = state.bound(
        f"panel-{view.tab}", name, lambda new: session.apply(Look({"panel": new}))
    )
    st.segmented_control("Part", names, required=True, label_visibility="collapsed", **binding)
    return name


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
