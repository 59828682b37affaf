"""The Path tab: the solution against C."""

import streamlit as st
from msgspec.structs import replace

from playground.drawing.path import MOST_LINES, path_figure
from playground.numerics.path import PATH_VALUES, trace_path
from playground.session import Session
from playground.text import numbers
from playground.ui import component, state
from playground.ui.views.parts import needed_solution, of_subset


def show(session: Session) -> None:
    outcome = session.outcome
    kernel, settings = outcome.usable_kernel, outcome.settings
    if kernel is None:
        needed_solution(session)
        return
    margin = "squared" if settings.margin == "squared" else "soft"
    whatever_C = replace(outcome.problem, settings=replace(settings, C=1.0, margin=margin))
    path = state.remembered(
        "path",
        whatever_C,
        lambda: trace_path(outcome.points, outcome.labels, kernel, settings.loss),
    )
    if len(path.C) == 0:
        st.markdown(
            "Precision or time ran out at the smallest C. Standardise, or use fewer points."
        )
        return
    caption = f"Follow the {margin} margin as C grows; click one of {len(path.C)} solves to set C."
    if len(path.C) < len(PATH_VALUES):
        caption += f" Past C = {numbers.number(path.C[-1])}, precision or time ran out."
    st.markdown(
        caption
        + of_subset(MOST_LINES, len(outcome.labels), "those that stay support vectors longest")
    )
    figure = path_figure(path, outcome.labels, settings.penalty, session.scene.view.selection)
    summary = (
        f"From C = {numbers.number(path.C[0])} to {numbers.number(path.C[-1])} the margin's width goes "  # noqa: E501
        f"from {numbers.number(path.widths[0])} to {numbers.number(path.widths[-1])}."
    )
    component.plot("path", figure | {"pick": {"field": "C", "with": {"margin": margin}}}, summary)
