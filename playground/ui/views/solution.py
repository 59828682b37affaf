"""The Solution tab: the problem, and its answer with the numbers put in."""

import numpy as np
import streamlit as st

from playground.drawing.probe import probe_figure
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.numerics import terms
from playground.session import Session
from playground.text import numbers
from playground.ui import component
from playground.ui.views.parts import needed_solution, panel
from playground.working import formulas, report


def show(session: Session) -> None:
    name, outcome = panel(session, "Problem", "Numbers", "Bias", "Probe"), session.outcome
    if name == "Problem" and outcome.kernel and len(outcome.labels):
        st.markdown("Eliminating w and b from the Lagrangian leaves a problem in λ alone.")
        st.markdown(formulas.problems(outcome))
    elif solution := needed_solution(session):
        if name == "Probe":
            _probe(session, solution)
            return
        worked = report.Worked.of(outcome, session.scene.view.selection)
        if name == "Numbers":
            st.markdown("Only the support vectors appear in w, and so in y(x).")
            st.markdown(worked.numbers())
        else:
            st.markdown("Each support vector's eᵢ is the b that would make its constraint active.")
            st.markdown(worked.bias())


def _probe(session: Session, solution: Solution) -> None:
    outcome, view = session.outcome, session.scene.view
    if view.probe is None or outcome.kernel is None:
        st.markdown(
            "Choose **Probe** in the toolbar and click the canvas to place an unlabelled x."
        )
        return
    probe = terms.probe(solution, outcome.kernel, outcome.units.to_model(np.array(view.probe)))
    verdict = "class +1" if probe.value > 0 else "class −1"
    caption = (
        f"At x = {numbers.point(view.probe)} the support vectors' terms and b add up to "
        f"y(x) ≈ {numbers.number(probe.value, 4)}: "
        f"{verdict if abs(probe.value) > TOLERANCE else 'undecided'}."
    )
    st.markdown(caption)
    component.plot("probe", probe_figure(probe, solution.bias, view.selection), caption)
