"""Each support vector's term of y(x), adding up."""

import numpy as np

from playground.analysis.terms import Probe
from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure
from playground.text.language import _, ngettext, notated
from playground.text.numbers import decision

MAX_TERMS = 10


def probe_figure(probe: Probe, bias: float, selection: int | None) -> Figure:
    named = (np.arange(len(probe.terms)) < MAX_TERMS) | (probe.support == selection)
    names = ["▸ " * int(j == selection) + _("point {i}", i=j + 1) for j in probe.support[named]]
    values = probe.terms[named].tolist()
    if not named.all():
        names.append(ngettext("{count} more", "{count} more", int(np.count_nonzero(~named))))
        values.append(float(probe.terms[~named].sum()))
    names, values = [*names, "b", notated("{y}(x)")], [*values, bias, probe.value]
    ends = np.array([*np.cumsum(values[:-1]), probe.value])
    starts, rows = ends - values, -np.arange(len(values), dtype=float)
    lows, highs = np.column_stack((starts, rows - 0.35)), np.column_stack((ends, rows + 0.35))
    signs = np.append(np.where(np.array(values[:-1]) > 0, 1, -1), 0)
    colors = {**palette.CLASS, 0: palette.INK}
    traces = [
        marks.boxes(lows[signs == s], highs[signs == s], color) for s, color in colors.items()
    ]
    traces.append(marks.line(np.array([[0, 1], [0, -len(values)]]), palette.AXIS, 1.5))
    ticks = tuple((-k, f"{name}: {decision(values[k])}") for k, name in enumerate(names))
    across = Axis.around(np.append(ends, 0), _("running total of {λ}ⱼ{t}ⱼ{κ}(xⱼ, x)"))
    return axes.chart(traces, across, Axis(0.4 - len(values), 0.6, ticks=ticks), left=150, grid="x")
