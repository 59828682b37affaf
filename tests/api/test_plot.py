"""`playground.plot`, as a notebook uses it."""

import math

import numpy as np
import pandas as pd
import pytest
from plotly.graph_objects import Figure
from pytest import approx
from scipy.spatial.distance import cdist, pdist

from playground import RBF, InputError, Linear, Polynomial, check, fit, plot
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


def curve(trace):
    rows = np.column_stack(
        [
            np.array(trace[axis], float)
            for axis in "xyz"
            if axis in trace and trace[axis] is not None
        ]
    )
    return rows[~np.isnan(rows).any(axis=1)]


def legend(figure):
    return [trace.name for trace in figure.data if trace.showlegend]


def test_the_legend_counts_the_categories_and_names_the_classes_and_columns():
    table = pd.DataFrame([(-1, 0), (1, 0), (3, 0), (-2, 1)], columns=["<b>age", "weight"])
    solution = fit(table, ["cat", "dog", "dog", "dog"], C=1)
    figure = plot(solution)
    assert {"cat (−1)", "dog (+1)", "y = 0", "y = ±1"} < set(legend(figure))
    wrong = solution.categories.count("misclassified")
    assert wrong and f"misclassified ({wrong})<br>λ = C, ξ &gt; 1" in legend(figure)
    assert figure.layout.xaxis.title.text == "&lt;b&gt;age"
    assert plot(solution, "surface").layout.scene.yaxis.title.text == "weight"
    assert plot(solution, "gram").layout.xaxis.ticktext == ("cat (−1)", "dog (+1)")


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_bars_the_gram_matrix_and_the_surface_hold_the_true_numbers(kernel):
    solution = fit(X, T, kernel)
    assert places(plot(solution, "multipliers"), "xy")[:, 1] == approx(solution.multipliers)
    by_class = X[np.argsort(T, kind="stable")]
    assert plot(solution, "gram").data[0].z == approx(kernel(by_class, by_class))
    heights = np.column_stack((X, solution.decision(X)))
    assert places(plot(solution, "surface"), "xyz") == approx(heights)


def test_the_explicit_map_has_a_plane_only_under_its_own_kernel():
    solution = fit(X, T, Polynomial(2, gamma=0.5))
    figure = plot(solution, "map")
    lifted = np.column_stack((X[:, 0] ** 2, math.sqrt(2) * X[:, 0] * X[:, 1], X[:, 1] ** 2))
    assert places(figure, "xyz") == approx(lifted)
    (plane,) = figure.select_traces({"meta": {"role": "plane", "level": 0}})
    assert curve(plane) @ (0.5 * solution.weights) + solution.bias == approx(0, abs=1e-9)
    other = plot(fit(X, T, RBF()), "map")
    assert "boundary" not in legend(other) and "not drawn" in other.layout.title.text


def test_points_on_a_line_have_every_view():
    x = np.array([[-3], [-2], [-1], [1], [2], [3]])
    solution = fit(x, [0, 0, 1, 1, 0, 0], Polynomial(2, 1, 1), math.inf)  # y = (5 − 2x²)/3
    (thresholds,) = plot(solution).select_traces({"name": "y = 0"})
    assert np.unique(curve(thresholds)[:, 0]) == approx([-(2.5**0.5), 2.5**0.5], abs=1e-4)
    assert places(plot(solution), "xy") == approx(x * (1, 0))
    assert places(plot(solution, "surface"), "xy") == approx(np.hstack((x, (5 - 2 * x**2) / 3)))
    assert places(plot(solution, "map"), "xy") == approx(np.hstack((x, x**2)))
    (line,) = plot(solution, "map").select_traces({"name": "y = 0"})
    assert curve(line)[:, 1] == approx(2.5)
    heights = places(plot(solution, "lift"), "xyz")[:, 2]
    assert heights == approx(solution.decision(x) * solution.margin_width / 2)


@pytest.mark.parametrize("view", ["canvas", "lift", "surface", "map", "multipliers", "gram"])
def test_degenerate_solutions_have_every_view(view):
    for solution in (
        fit([[0], [1]], [False, True], C=math.inf),
        fit([[1], [1]], ["a", "b"]),
        fit([(1, 1), (1, 1)], [0.5, 1.5], RBF(), loss="squared", class_weight={0.5: 2}),
        fit(1e6 + X, T),
    ):
        assert "var(" not in plot(solution, view).to_json()


def test_a_report_is_drawn_beside_the_optimum():
    points, labels = [(-1, 1), (-1, -1), (1, 1), (1, -1), (-2, 0)], [-1, -1, 1, 1, 1]
    multipliers = fit(points, labels, C=10).multipliers
    report = check(points, labels, multipliers, C=10, bias=0.6)
    figure = plot(report)
    yours, best = figure.select_traces({"name": "y = 0"})
    assert curve(yours)[:, 0] == approx(-0.6) and curve(best)[:, 0] == approx(0, abs=1e-9)
    assert (yours.xaxis, best.xaxis) == (None, "x2")
    (blamed,) = figure.select_traces({"name": "at fault"})
    assert curve(blamed) == approx(np.array(points)[list(report.points)])
    assert plot(report, "multipliers").data[0].y == approx(multipliers)


@pytest.mark.parametrize("points", [X, X[:, :1]])
@pytest.mark.parametrize("C", [1, math.inf])
@pytest.mark.parametrize("multipliers", [0 * T, T, 1e30 + T, np.nan * T, T[:3]])
def test_any_report_is_drawn(points, C, multipliers):
    report = check(points, T, multipliers, C=C)
    assert plot(report).layout.title.text.startswith("✗")


@pytest.mark.parametrize(
    ("solution", "view", "message"),
    [
        (fit(np.eye(3), [-1, 1, 1]), "lift", "these have 3"),
        (fit(X, T), "cone", "'canvas', 'lift'"),
        (check(X, T, T), "lift", "'canvas', 'multipliers', not"),
        (X, "canvas", "a Solution"),
    ],
)
def test_bad_input_is_named(solution, view, message):
    with pytest.raises(InputError, match=message):
        plot(solution, view)
