"""Each support vector's term of y(x), adding up."""

import numpy as np

from playground.drawing import marks, palette
from playground.drawing.marks import Figure
from playground.numerics.terms import Probe
from playground.text import numbers

MOST_TERMS = 12


def probe_figure(probe: Probe, bias: float, selection: int | None) -> Figure:
    named = (np.arange(len(probe.terms)) < MOST_TERMS) | (probe.support == selection)
    names = [
        f"<b>▸ point {j + 1}</b>" if j == selection else f"point {j + 1}"
        for j in probe.support[named]
    ]
    values = probe.terms[named].tolist()
    if not named.all():
        names.append(f"{np.count_nonzero(~named):,} more")
        values.append(float(probe.terms[~named].sum()))
    names += ["b", "<b>y(x)</b>"]
    values += [bias, probe.value]
    waterfall = {
        "type": "waterfall",
        "orientation": "h",
        "y": [f"{name}: {numbers.number(v, 4)}" for name, v in zip(names, values, strict=True)],
        "x": values,
        "measure": ["relative"] * (len(values) - 1) + ["absolute"],
        "increasing": {"marker": {"color": palette.CLASS[1]}},
        "decreasing": {"marker": {"color": palette.CLASS[-1]}},
        "totals": {"marker": {"color": palette.INK}},
        "connector": {"line": {"color": palette.AXIS}},
        "hoverinfo": "skip",
    }
    return marks.figure(
        [waterfall],
        xaxis=marks.axis("running total of λⱼtⱼκ(xⱼ, x)"),
        yaxis=marks.axis(autorange="reversed", type="category", dtick=1),
    )
