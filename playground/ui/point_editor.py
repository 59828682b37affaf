"""An editable table of the points, for typing in an exercise exactly."""

import numpy as np
import pandas as pd
import streamlit as st

from playground.errors import InputError
from playground.numerics.inputs import checked_points
from playground.scene.model import Problem, Scene
from playground.session import Session

SIGNS = {"−1": -1, "+1": 1}


def show(session: Session) -> bool:
    """Returns whether the table has been applied."""
    problem = session.scene.problem
    points, _ = problem.arrays()
    classes = pd.Series(["+1" if label > 0 else "−1" for label in problem.labels], dtype="string")
    # With no step, a cell keeps every digit that is typed.
    coordinate = st.column_config.NumberColumn(format="plain")
    edited = st.data_editor(
        pd.DataFrame({"x₁": points[:, 0], "x₂": points[:, 1], "t": classes}),
        column_config={
            "x₁": coordinate,
            "x₂": coordinate,
            "t": st.column_config.SelectboxColumn(options=list(SIGNS), default="+1"),
        },
        num_rows="dynamic",
        hide_index=True,
        height=380,
        on_change="ignore",  # otherwise a cell is sent late, and a quick Apply would miss it
    )
    st.caption("Type in the last row to add a point. Tick a row and press Delete to remove it.")
    if not st.button("Apply"):
        return False
    try:
        session.show(with_table(session.scene, edited))
    except InputError as error:
        st.error(str(error))
        return False
    return True


def with_table(scene: Scene, table: pd.DataFrame) -> Scene:
    table = table.dropna(how="all", subset=["x₁", "x₂"])
    if len(incomplete := np.flatnonzero(table.isna().any(axis=1))):
        raise InputError(f"Row {incomplete[0] + 1} has an empty cell. Fill it, or delete the row.")
    points = table[["x₁", "x₂"]].to_numpy(float)
    if len(points):
        checked_points(points)
    problem = Problem.of(points, table["t"].map(SIGNS), scene.problem.settings)
    edited = Scene(problem, scene.viewed(selection=None).view)
    low, high = scene.view.window.corners
    return edited if ((points > low) & (points < high)).all() else edited.fitted()
