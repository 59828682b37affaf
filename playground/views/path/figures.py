"""The multipliers, the margin's width and the categories against log C."""

import math

import numpy as np

from playground.analysis import terms
from playground.analysis.path import PATH_VALUES, Path
from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Indices, Vector
from playground.scene.descriptions import category_name
from playground.scene.new_points import percent
from playground.text.language import _, notated
from playground.text.numbers import number, subscript

MAX_LINES = 60
TRAINING = {"color": palette.MUTED, "width": 2, "dash": marks.DOTTED}
UNSEEN = {"color": palette.GRAM[0], "width": 2.5, "dash": "solid"}
ACROSS = Axis.of_logs(np.log10(PATH_VALUES), "C", most=4)


def multipliers_figure(path: Path, C: float, selection: int | None, has_tips: bool) -> Figure:
    """One line for each point, which ends where its λ reaches 0."""
    shown = terms.largest(np.count_nonzero(path.multipliers, axis=0), MAX_LINES, selection)
    logs = np.log10(np.where(path.multipliers > 0, path.multipliers, np.nan))

    def lines(indices: Indices, color: str, width: float) -> Trace:
        heights = np.vstack((logs[:, indices], np.full(len(indices), np.nan))).T.ravel()
        across = np.tile([*np.log10(path.C), np.nan], len(indices))
        return marks.line(np.column_stack((across, heights)).round(4), color, width)

    traces = [lines(shown[path.labels[shown] == t], palette.CLASS[t], 1.2) for t in (-1, 1)]
    traces.append(lines(shown[shown == selection], palette.INK, 3.5))
    if has_tips:  # over a thousand texts, which no frame of a gesture needs
        symbol, values = notated("{λ}"), path.multipliers.T
        texts = {i: [f"{symbol}{subscript(i)} = {number(x, 4)}" for x in values[i]] for i in shown}
        traces.append(_tips(path, *((logs[:, i], texts[i]) for i in shown)))
    return against_C(traces, Axis.of_logs(logs[:, shown].ravel(), notated("{λ}"), most=3), C)


def width_figure(path: Path, C: float) -> Figure:
    logs = np.log10(np.where(np.isfinite(path.widths), path.widths, np.nan))
    trace = marks.line(np.column_stack((np.log10(path.C), logs)), palette.INK, 2.5)
    tips = _tips(path, (logs, [_("width {width}", width=number(w)) for w in path.widths]))
    return against_C([trace, tips], Axis.of_logs(logs, _("width 2/‖w‖"), most=3), C)


def errors_figure(path: Path, training: Vector, unseen: Vector, C: float) -> Figure:
    traces = [
        marks.scatter(np.column_stack((np.log10(path.C), 100 * shares)), "lines", line=line)
        for shares, line in ((training, TRAINING), (unseen, UNSEEN))
    ]
    in_training = [_("errors {share}", share=percent(share)) for share in training]
    on_unseen = [_("unseen {share}", share=percent(share)) for share in unseen]
    traces.append(_tips(path, (100 * training, in_training), (100 * unseen, on_unseen)))
    heights = Axis.around(100 * np.concatenate((training, unseen, [0, 0.04])), _("errors, %"))
    return against_C(traces, heights, C)


def counts_figure(path: Path, C: float) -> Figure:
    traces, tips = [], []
    for category in marks.RINGS:
        if any(counts := path.counts[category]):
            tips.append((np.array(counts), [f"{n} {category_name(category)}" for n in counts]))
            places = np.column_stack((np.log10(path.C), path.counts[category]))
            traces.append(marks.line(places, palette.CATEGORY[category], 1.5))
            traces.append(
                marks.scatter(places, "markers", marker=marks.ring_marker(category, 9, 1.3))
            )
    most = max(max(path.counts[category]) for category in marks.RINGS)
    heights = Axis.around(np.array([0, max(most, 4)]), _("support vectors"), room=0.12)
    return against_C([*traces, _tips(path, *tips)], heights, C)


def _tips(path: Path, *curves: tuple[Vector, list[str]]) -> Trace:
    """What a hover or a tap shows. A curve is its height and its text at each C."""
    names = [f"C = {number(C)}" for C in path.C]
    known = [(k, y, texts[k]) for ys, texts in curves for k, y in enumerate(ys) if math.isfinite(y)]
    places = np.array([(math.log10(path.C[k]), y) for k, y, _text in known]).reshape(-1, 2)
    return marks.tips(places.round(4), [f"{names[k]}\n{text}" for k, _y, text in known])


def against_C(traces: list[Trace], heights: Axis, C: float) -> Figure:
    """With a rule at the current C."""
    now = [[math.log10(C), heights.low], [math.log10(C), heights.high]] if math.isfinite(C) else []
    rule = marks.line(np.array(now).reshape(-1, 2), palette.color("accent"), 2)
    return axes.chart([*traces, rule], ACROSS, heights, left=40)
