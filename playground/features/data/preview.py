"""What was read, as a small picture and a table. The file's own words stay plain text."""

import html

import numpy as np

from playground import tables
from playground.analysis.scaling import needs_standardizing
from playground.features.data.datasets import scene_of
from playground.features.data.table_import import TableImport
from playground.figures import axes, marks, palette
from playground.scene.descriptions import class_name
from playground.scene.settings import Settings
from playground.text.language import _, ngettext
from playground.ui.blocks import Block, Group, LegendItem, Picture, Table, plain

MAX_CELLS, MAX_COLUMNS, MAX_CHARACTERS = 200, 40, 40
PIXELS = 170


def preview(reading: TableImport) -> list[Block]:
    if (table := reading.table) is None:
        return []
    chosen = reading.choice.columns if reading.choice else []
    shown = sorted({*range(min(len(table.columns), MAX_COLUMNS)), *chosen})
    rows = range(min(table.row_count, MAX_CELLS // len(shown)))
    is_pairs = table.is_inferred and len(shown) == 3 and table.declared_label == 2
    names = (
        ("x₁", "x₂", table.names[2]) if is_pairs and not table.columns[0].heading else table.names
    )
    header = [html.escape(short(names[k])) for k in shown]
    cells = [[html.escape(short(table.columns[k].cells[i])) for k in shown] for i in rows]
    is_part = len(chosen) < len(shown)
    shades = [[0.25 * (k in chosen) for k in shown]] * len(rows) if is_part else None
    caption = ngettext(
        "The first {shown} of {count} row.",
        "The first {shown} of {count} rows.",
        table.row_count,
        shown=len(rows),
    )
    drawn = _picture(reading.preview, reading.dataset)
    more: list[Block] = [plain(caption, "muted")] if table.row_count > len(rows) else []
    beside = Group("data-preview", [*drawn[:1], Table(header, cells, shades=shades)])
    return [beside, Group("row data-legend", [*drawn[1:], *more])]


def short(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "…"


def _picture(sample: tables.Dataset | None, whole_set: tables.Dataset | None) -> list[Block]:
    """The picture, and then its legend."""
    if sample is None or whole_set is None:
        return []
    scene = scene_of(sample)
    if needs_standardizing(sample.points):
        scene = scene.under(Settings(standardize=True))  # equal axes would show only a line
    (left, low), (right, high) = scene.view.window.corners
    origin = np.array([(left, 0), (right, 0), (np.nan, np.nan), (0, low), (0, high)])
    traces, size = [marks.line(origin, palette.GRID, 1.5)], 10 if len(sample.labels) <= 30 else 5
    legend: list[Block] = []
    for label in (-1, 1):
        marker, points = marks.class_marker(label, size), sample.points[sample.labels == label]
        traces.append(marks.scatter(points, "markers", marker=marker))
        count = ngettext("{count} point", "{count} points", int(np.sum(whole_set.labels == label)))
        swatch = {"marker": marks.class_marker(label, 12)}
        legend.append(LegendItem(short(class_name(scene.view, label)), swatch, condition=count))
    figure = axes.framed(traces, scene.view.window, PIXELS)
    return [Picture(_("The points that were read"), figure, whole_set.summary()), *legend]
