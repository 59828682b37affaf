"""The canvas with its legend and its status line."""

from collections import Counter

from msgspec import Struct

from playground.figures import canvas, marks, palette
from playground.figures.marks import Figure
from playground.figures.regions import Regions, regions
from playground.maths.solution import Category, Solution
from playground.scene import descriptions
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, notated, whole
from playground.text.numbers import decision, number, point, signed
from playground.ui.blocks import Block, LegendItem
from playground.ui.context import ViewContext
from playground.ui.layer import Handle
from playground.views.canvas import status
from playground.views.canvas.layers import LAYERS


class CanvasFrame(Struct, frozen=True):
    figure: Figure
    handles: list[Handle]
    status: list[Block]
    legend: list[LegendItem]


def canvas_frame(
    outcome: Outcome, view: View, context: ViewContext | None = None, names_classes: bool = False
) -> CanvasFrame:
    """`names_classes` puts the classes in the legend, for a page whose toolbar lacks them."""
    outcome = outcome.seen_in(view)
    drawn = regions(outcome, view.window).rounded(view.window) if outcome.solution else None
    layers = [layer(outcome, view, context or ViewContext()) for layer in LAYERS]
    under = [trace for layer in layers for trace in layer.under]
    over = [trace for layer in layers for trace in layer.over]
    return CanvasFrame(
        figure=canvas.canvas_figure(outcome, view, drawn, under, over),
        handles=[handle for layer in layers for handle in layer.handles],
        status=status.blocks(outcome, view, layers, is_rough=bool(drawn and drawn.is_rough)),
        legend=[
            *_legend(outcome, view, drawn, names_classes),
            *(key for layer in layers for key in layer.keys),
        ],
    )


def describe(outcome: Outcome, view: View, index: int) -> str:
    """A point's numbers, for its tip."""
    heading = _(
        "Point {i} at {place}, {t} = {label}",
        i=index + 1,
        place=point(outcome.placed[index], 6),
        label=signed(outcome.labels[index]),
    )
    if (solution := outcome.solution) is None or view.hidden:
        return heading
    numbers = notated(
        "{y}(x) = {value}, {λ} = {multiplier}, ξ = {slack}",
        value=decision(solution.values[index]),
        multiplier=number(solution.multipliers[index], 4),
        slack=number(solution.slacks[index], 4),
    )
    return f"{heading}\n{numbers}\n{descriptions.category_name(solution.categories[index])}"


def _legend(
    outcome: Outcome, view: View, drawn: Regions | None, names_classes: bool
) -> list[LegendItem]:
    """Only what occurs."""
    keys = _categories(outcome, outcome.solution) if outcome.solution else []
    blank = {"fillcolor": palette.UNDECIDED}
    if drawn and len(drawn.undecided):
        keys.append(LegendItem(_("undecided"), blank, condition=notated("{y} ≈ 0")))
    if len(canvas.outside_domain(outcome, view.window)):
        keys.append(LegendItem(_("outside the kernel's domain"), blank))
    if canvas.has_hulls(outcome):
        marker = canvas.COMMON_MARKER | {"size": 15, "line": {"width": 2}}
        keys.append(LegendItem(_("a point in both hulls"), {"marker": marker}))
    names = {label: descriptions.class_name(view, label) for label in (-1, 1)}
    if names_classes or names[1] != signed(1) or names[-1] != signed(-1):
        keys[:0] = [
            LegendItem(name, {"marker": marks.class_marker(t, 12)}) for t, name in names.items()
        ]
    return keys


def _categories(outcome: Outcome, solution: Solution) -> list[LegendItem]:
    counts = Counter[Category](solution.categories)
    return [
        LegendItem(
            descriptions.category_name(category, counts[category]),
            {"marker": marks.ring_marker(category, 16)},
            whole(counts[category]),
            descriptions.category_condition(category, outcome.settings),
            category,
        )
        for category in marks.RINGS
        if counts[category]
    ]
