"""The kernel perceptron after some of its corrections, beside the SVM's boundary."""

from dataclasses import replace

import numpy as np

from playground.drawing import axes, canvas, marks, palette
from playground.drawing.marks import Figure
from playground.maths.perceptron import Run
from playground.numerics.contours import Field
from playground.scene.model import View
from playground.scene.outcome import Outcome

MOST_COUNTS = 12


def perceptron_figure(run: Run, step: int, outcome: Outcome, view: View) -> Figure:
    to_user, counts = outcome.units.to_user, run.counts(step)
    points, px = outcome.placed, axes.pixel(view.window)
    traces = list(axes.grid(view.window, view.axis_names))
    if step:
        corners = outcome.units.to_model(view.window.corners)
        field = Field(run.function(step), corners, outcome.points[counts > 0])
        tints = [marks.area(to_user(field.region(t)), palette.TINT[t]) for t in (-1, 1)]
        curve = marks.line(to_user(field.curve(0)), palette.INK, 3.5, name="perceptron")
        traces = [*tints, *traces, curve]
    svm = canvas.boundary(outcome, view.window)
    traces.append(marks.line(svm, palette.MUTED, 3.5, marks.DOTTED, name="SVM"))

    # Halos are the SVM's categories, which the perceptron does not have.
    size = 0.85 * marks.point_size(len(points))
    traces += marks.points_at(points, replace(outcome, solution=None), view, size)
    counted = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MOST_COUNTS)]
    texts = [str(count) for count in counts[counted]]
    traces.append(marks.text(points[counted] + 16 * px, texts, palette.INK, 16) | {"name": "α"})
    if step:
        star = {"symbol": "star-open", "size": 30, "color": palette.INK, "line": {"width": 2}}
        traces.append(marks.scatter(points[run.mistakes[[step - 1]]], "markers", marker=star))
    return axes.framed(traces, view.window)
