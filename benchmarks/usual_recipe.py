"""The baseline for a click: st.plotly_chart, an invisible grid to click on, and a dense QP."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from benchmarks.baselines import KERNELS, moons, textbook

if "data" not in st.session_state:
    st.session_state["data"] = moons(200)


def add_clicked_point() -> None:
    points, labels = st.session_state["data"]
    for clicked in st.session_state["chart"].selection.points[:1]:
        point = (clicked["x"], clicked["y"])
        st.session_state["data"] = np.vstack((points, point)), np.append(labels, 1.0)


points, labels = st.session_state["data"]
kernel = KERNELS["degree 2"]
multipliers, bias = textbook(points, labels, kernel, C=100)
lines = np.linspace(-3, 3, 100)
grid = np.stack(np.meshgrid(lines, lines), axis=-1).reshape(-1, 2)
values = kernel(grid, points) @ (multipliers * labels) + bias
figure = go.Figure(
    [
        go.Contour(x=lines, y=lines, z=values.reshape(100, 100), showscale=False, hoverinfo="skip"),
        go.Scattergl(x=grid[:, 0], y=grid[:, 1], mode="markers", opacity=0),
        go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker={"color": labels}),
    ]
)
figure.data[0].contours = {"start": -1, "end": 1, "size": 1}
st.plotly_chart(figure, key="chart", on_select=add_clicked_point, selection_mode="points")
