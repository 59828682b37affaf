"""The Lift tab: the points in feature space."""

import streamlit as st

from playground.drawing.lift import MOST_POINTS, lift_figure
from playground.maths.lift import lives_on_the_cone
from playground.scene.edits import Configure
from playground.scene.outcome import Outcome
from playground.session import Session
from playground.ui import component
from playground.ui.controls import control
from playground.ui.views.parts import of_subset

USE_SQUARE = Configure({"kernel": "polynomial", "degree": 2, "gamma": 1, "coef0": 0})


def show(session: Session) -> None:
    outcome, view = session.outcome, session.scene.view
    figure, count = lift_figure(outcome, view), len(outcome.labels)
    if outcome.settings.kernel == "log":
        caption = "In φ(x) = (ln x₁, ln x₂) the canvas's curved boundary is a straight line."
        if not outcome.has_boundary:
            caption = "The points with positive coordinates, at φ(x) = (ln x₁, ln x₂)."
        st.markdown(caption)
        component.plot("log-lift", figure, f"{count} points. {caption}")
        return
    caption = _caption(outcome, view.bend) + of_subset(MOST_POINTS, count)
    controls = [control("slider", "bend", "Bend", "look", range=(0, 1), step=0.02)]
    if not lives_on_the_cone(outcome.kernel):
        controls.append({"kind": "button", "label": "Use (x·z)²", "command": USE_SQUARE})
    elif "edge" in figure["cameras"]:
        controls.append({"kind": "camera", "label": "Edge-on", "camera": "edge"})
    controls.append({"kind": "camera", "label": "Reset view", "camera": "home"})
    st.markdown(caption)
    component.plot("lift", figure, f"{count} points in three dimensions. {caption}", controls)


def _caption(outcome: Outcome, bend: float) -> str:
    lifted = (
        f"φ(x) = (x₁², √2 x₁x₂, x₂²) lifts each{' standardised' * outcome.settings.standardize}"
    )
    if bend < 1:
        return f"Move Bend to the right: {lifted} point from the flat plane onto a cone."
    if not lives_on_the_cone(outcome.kernel):
        square = "(x·z)²: Polynomial with d = 2, c = 0"
        return f"{lifted} point onto a cone, but a plane here belongs to {square}."
    if not outcome.has_boundary:
        return f"{lifted} point onto a cone; with no boundary on the canvas there is no plane here."
    return f"{lifted} point onto a cone, where the boundary is flat."
