"""`playground.plot`, as a notebook uses it."""

import subprocess
import sys

import numpy as np
import pytest
from plotly.graph_objects import Figure
from pytest import approx
from scipy.spatial.distance import cdist, pdist

from playground import RBF, InputError, Linear, Polynomial, fit, plot
from playground.scene.presets.catalogue import PRESETS

X, T = PRESETS["noisy"].scene(30).problem.arrays()
KERNELS = [Linear(), Polynomial(), Polynomial(3, 1, 1), RBF(), lambda x, z: np.exp(-cdist(x, z))]


def places(figure, axes):
    """Each point once, by its index."""
    traces = [trace for trace in figure.data if trace.customdata is not None]
    indices = np.concatenate([trace.customdata for trace in traces])
    assert sorted(indices) == list(range(len(indices)))
    assert {trace.type for trace in traces} == {"scatter3d" if "z" in axes else "scatter"}
    rows = np.vstack([np.column_stack([trace[axis] for axis in axes]) for trace in traces])
    return rows[np.argsort(indices)]


@pytest.mark.parametrize("loss", ["hinge", "squared"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_lift_is_in_the_units_of_feature_space(kernel, loss):
    solution, K = fit(X, T, kernel, loss=loss), kernel(X, X)
    figure = plot(solution, view="lift")
    lifted, a = places(figure, "xyz"), solution.multipliers * T
    assert lifted[:, 2] * np.sqrt(a @ K @ a) == approx(solution.decision(X))
    squares = np.add.outer(K.diagonal(), K.diagonal()) - 2 * K
    assert (cdist(lifted, lifted, "sqeuclidean") <= squares + 1e-8).all()
    assert "var(" not in figure.to_json()


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_canvas_has_the_points_and_the_boundary(kernel):
    solution = fit(X, T, kernel)
    figure = plot(solution)
    assert isinstance(figure, Figure)
    assert places(figure, "xy") == approx(X)
    (boundary,) = figure.select_traces({"name": "y = 0"})
    curve = np.column_stack((boundary.x, boundary.y))
    assert solution.decision(curve[~np.isnan(curve[:, 0])]) == approx(0, abs=0.1)


def test_a_solution_with_no_boundary_is_plotted():
    corners = np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)])
    solution = fit(corners, [1, 1, -1, -1])
    assert pdist(places(plot(solution, "lift"), "xyz")) == approx(pdist(corners))
    assert places(plot(solution), "xy") == approx(corners)


def test_every_point_of_a_large_solution_is_lifted():
    points, labels = PRESETS["separable"].scene(1_200).problem.arrays()
    assert len(places(plot(fit(points, labels), "lift"), "xyz")) == 1_200


@pytest.mark.parametrize(
    ("solution", "view", "message"),
    [
        (fit([[0], [1]], [-1, 1]), "canvas", "these have 1"),
        (fit(np.eye(3), [-1, 1, 1]), "lift", "these have 3"),
        (fit(X, T), "cone", "'canvas' or 'lift'"),
        (X, "canvas", "a Solution"),
    ],
)
def test_bad_input_is_named(solution, view, message):
    with pytest.raises(InputError, match=message):
        plot(solution, view)


def test_plotly_is_loaded_only_to_plot_and_streamlit_never():
    script = """
import sys, playground
assert not {"plotly", "playground.figures"} & set(sys.modules)
playground.plot(playground.fit([(0, 0), (1, 1)], [-1, 1]), "lift")
assert "streamlit" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
