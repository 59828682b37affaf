"""The kernel perceptron after some of its corrections, beside the SVM's boundary."""

from dataclasses import replace

import numpy as np

from playground.analysis.contours.level_curves import Contours
from playground.figures import axes, marks, palette
from playground.figures.labels import Labels
from playground.figures.marks import Figure
from playground.figures.regions import regions
from playground.maths.perceptron import PerceptronRun
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import notated
from playground.text.numbers import subscript

MAX_COUNTS = 8
PIXELS = 400
LAST_MARKER = {"symbol": "square-open", "size": 26, "color": palette.INK, "line": {"width": 2}}


def perceptron_figure(run: PerceptronRun, step: int, outcome: Outcome, view: View) -> Figure:
    to_user, counts, points = outcome.units.to_user, run.counts(step), outcome.placed
    traces = [axes.grid(view.window, view.axis_names)[0]]
    if step:
        corners = outcome.units.to_model(view.window.corners)
        field = Contours(run.function(step), corners, outcome.points[counts > 0], PIXELS)
        tints = [marks.area(to_user(field.region(t)), palette.TINT[t]) for t in (-1, 1)]
        tints.append(marks.area(to_user(field.undecided()), palette.UNDECIDED))
        curve = marks.line(to_user(field.curve(0)), palette.INK, 2.5, name="perceptron")
        traces = [*tints, *traces, curve]
    svm = regions(outcome, view.window, PIXELS).boundary
    traces.append(marks.line(svm, palette.MUTED, 2.5, marks.DOTTED, name="SVM"))

    # Rings are the SVM's categories, which the perceptron does not have.
    size = 0.8 * marks.point_size(len(points))
    traces += marks.points_at(points, replace(outcome, solution=None), view, size)
    last = points[run.mistakes[max(step - 1, 0) : step]]
    traces.append(marks.scatter(last, "markers", marker=LAST_MARKER))
    counted = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MAX_COUNTS)]
    is_crowded = len(points) > marks.NUMBERED_UP_TO
    symbols = ["" if is_crowded else f"{notated('{α}')}{subscript(i)} = " for i in counted]
    texts = [f"{symbol}{counts[i]}" for symbol, i in zip(symbols, counted, strict=True)]
    names = Labels(view.window, points).beside(
        points[counted], texts, 6 if is_crowded else 16, 16 * axes.PIXELS / PIXELS
    )
    traces.append(names | {"textfont": {"color": palette.INK, "size": 16}, "name": "counts"})
    return axes.framed(traces, view.window, PIXELS)
