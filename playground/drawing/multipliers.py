"""The multipliers as bars, and against each point's margin."""

import math

import numpy as np

from playground.drawing import marks, palette
from playground.drawing.marks import Figure
from playground.maths.solution import Solution
from playground.numerics import terms
from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.text import numbers

MOST_BARS = 200
MOST_POINTS = 1_000


def multipliers_figure(outcome: Outcome, solution: Solution, view: View) -> Figure:
    """Above, λ class by class. Below, λ against ty, on the line that the KKT conditions allow."""
    n, multipliers, margin = len(solution.labels), solution.multipliers, outcome.settings.margin
    bars = terms.largest(multipliers, MOST_BARS, view.selection)
    numbered = n <= marks.NUMBERED_UP_TO
    bars = bars[np.lexsort((bars if numbered else -multipliers[bars], solution.labels[bars]))]
    tops = np.column_stack((np.zeros(n), multipliers))
    tops[bars, 0] = np.arange(len(bars))
    colors = [palette.CLASS[int(label)] for label in solution.labels[bars]]
    upper = [
        {
            "type": "bar",
            "y": multipliers[bars].tolist(),
            "marker": {"color": colors},
            "hoverinfo": "y",
        },
        *marks.points_at(tops, outcome, view, min(9, 3 + 150 / len(bars)), bars),
    ]

    shown = terms.subset(n, MOST_POINTS, view.selection)
    pairs = np.column_stack((terms.margins(solution), multipliers))
    lower = [
        marks.line(terms.allowed_pairs(solution, margin == "squared"), palette.AXIS, 5, name="KKT"),
        *marks.points_at(pairs, outcome, view, 0.8 * marks.point_size(len(shown)), shown),
    ]

    # Where C towers over every λ, the line would flatten them, so it is named but left out.
    shows_C = margin == "soft" and 20 * multipliers.max() >= solution.C
    top = solution.C if shows_C else multipliers.max()
    notes = [
        _note(f"class {label:+d}: Σλ = {numbers.number(total, 5)}".replace("-", "−"), x, anchor)
        for label, total, x, anchor in zip(
            (-1, 1), terms.class_totals(solution), (0, 1), ("left", "right"), strict=True
        )
    ]
    if shows_C:
        level = np.array([[-1, top], [len(bars), top]])
        upper.insert(0, marks.line(level, palette.INK, 2, marks.DASHED, name="C"))
    if margin == "soft":
        where = (
            {"y": top, "yref": "y", "yanchor": "bottom"}
            if shows_C
            else {"x": 0.5, "xanchor": "center"}
        )
        label = f"C = {numbers.number(solution.C)}{'' if shows_C else ', far above'}"
        notes.append(_note(label, 1, "right") | where)

    ticks = {
        "tickvals": list(range(len(bars))),
        "ticktext": [f"λ<sub>{i + 1}</sub>" for i in bars],
        "tickfont": {"size": 18},
    }
    heights = {"range": [-0.13 * top, 1.25 * top]} if math.isfinite(top) else {}
    return marks.figure(
        [*upper, *(trace | {"xaxis": "x2", "yaxis": "y2"} for trace in lower)],
        xaxis=marks.axis(
            range=[-1, len(bars)],
            showgrid=False,
            zeroline=False,
            **(ticks if numbered else {"showticklabels": False}),
        ),
        yaxis=marks.axis("λᵢ", domain=[0.56, 0.97], **heights),
        xaxis2=marks.axis("tᵢ y(xᵢ)", anchor="y2"),
        yaxis2=marks.axis("λᵢ", domain=[0, 0.46], anchor="x2", **heights),
        annotations=notes,
        margin={"l": 8, "r": 8, "t": 16, "b": 8},
    )


def _note(text: str, x: float, anchor: str) -> dict[str, object]:
    place = {"x": x, "y": 0.97, "xref": "paper", "yref": "paper"}
    return {"text": text, "showarrow": False, "xanchor": anchor, "yanchor": "bottom", **place}
