"""Telling printed points from a table, and making a `DataTable` of them."""

import re
from dataclasses import replace
from statistics import median_high

from playground.errors import InputError
from playground.tables.cells import LABEL_HEADINGS, is_number
from playground.tables.formats import arrays
from playground.tables.printed.code import CodeArrays, read_code
from playground.tables.printed.labels import Labelling, label
from playground.tables.printed.notation import plain_text
from playground.tables.printed.points import INNERMOST_BRACKETS, NUMBER, PrintedPoint, find_points
from playground.tables.printed.unbracketed import BARE_ROW, with_brackets
from playground.tables.rows import Row, check_width, too_large
from playground.tables.table import Column, DataTable, Hints, columns_of
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, whole

MAX_CHARACTERS = 2_000_000  # 10,000 points with every digit take a quarter of this
_SAMPLE = 5_000  # characters from each end of the text
_COORDINATE = re.compile(rf"(?<![\w.]){NUMBER}|[-+]$")
_ONE_DIMENSION = re.compile(
    r"(?i)\b1-?d\b|(one|1)[- ]dimension|(real|number) line|∈ ?R(?![\w^])|一维"
)


def is_printed(text: str) -> bool:
    """Whether more of its numbers stand in brackets than in bare rows."""
    if len(text) > 2 * _SAMPLE:
        text = f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}"
    text, inside = with_brackets(plain_text(text)), 0
    for match in INNERMOST_BRACKETS.finditer(text):
        if (numbers := len(_COORDINATE.findall(match[1]))) > 1:
            is_a_cell = text[match.start() - 1] in '"\t'
            inside += 2 if is_a_cell else numbers
    rows = BARE_ROW.finditer(INNERMOST_BRACKETS.sub("()", text))
    return inside > sum(max(2, len(_COORDINATE.findall(row[0]))) for row in rows)


def read_printed(text: str, hints: Hints) -> DataTable:
    if len(text) > MAX_CHARACTERS:
        cause = N_("Points in brackets or code may take up to {limit} characters.")
        raise too_large(_(cause, limit=whole(MAX_CHARACTERS)))
    text = with_brackets(plain_text(text))
    code = read_code(text)
    grids = {n: arrays.grid_of(a) for n, a in code.arrays.items() if a.squeeze().ndim <= 2}
    by_rows = hints._replace(transposed=bool(hints.transposed))  # as a square matrix is typed
    if not (found := arrays.with_labels(grids, by_rows, is_code=True)):
        _refuse_to_compute(code, [n for n in code.computed if n not in grids])
        found = arrays.in_columns(grids, hints)
    has_unread_labels = any(map(arrays.is_label_name, code.unread))
    if not found:
        return _from_points(text, has_unread_labels)
    table, used = found
    stems = {name.rstrip("0123456789") for name in used if name[-1].isdigit()}
    if len(table.columns) == 2:  # x2 is written out, but x1 is not
        _refuse_to_compute(code, [n for n in code.unread if n.rstrip("0123456789") in stems])
    note = N_("Code is never run, so what line {line} does to {name} was left out.")
    changed = (name for name in used if name in code.computed)
    notes = [_(note, line=code.computed[name], name=quoted(name)) for name in changed]
    return arrays.reported(replace(table, notes=(*table.notes, *notes)), used, list(grids))


def no_points() -> InputError:
    way_out = _("Write them like this: Class 1: (4, 1), (5, −1). Class 2: (0, 1), (−3, 2).")
    return refusal(_("No points were found in this text."), way_out)


def _refuse_to_compute(code: CodeArrays, names: list[str]) -> None:
    for name in names:
        if not arrays.is_held_out(name):
            cause = N_("Line {line} computes {name}, and pasted code is never run.")
            cause = _(cause, line=(code.unread | code.computed)[name], name=quoted(name))
            raise refusal(cause, _("Print its values, and paste those."))


def _from_points(text: str, has_unread_labels: bool) -> DataTable:
    text = re.sub(
        r"\b(?:(?:\w{1,5}\.)?(?:asarray|array|tensor|matrix)|c|Point|rbind)(?=\()", "", text
    )
    if not (points := find_points(text)):
        raise no_points()
    found = label(text, points)
    if has_unread_labels:  # they may contradict whatever the arrays' names suggest
        found = Labelling(found.points, [None] * len(found.points))
    rows = [Row(point.line, point.cells) for point in found.points]
    width = median_high(len(row.cells) for row in rows)
    headings = {point.headings for point in found.points}
    names = (headings.pop() if len(headings) == 1 else ()) or [None] * width
    has_labels = _has_labels_inside(found, width, bool(_ONE_DIMENSION.search(text)))
    check_width(rows, 2 if has_labels and width == 3 else width, width)
    columns = columns_of(rows, names)
    if not has_labels:
        cells = [name.text if name else "" for name in found.classes]
        signed = {name.sign: name.text for name in found.classes if name}
        order = (signed[-1], signed[1]) if {*signed} == {-1, 1} and all(cells) else ()
        columns = (*columns, Column(_("class"), cells, order=order))
    lacks_classes = not all(columns[-1].cells)
    return DataTable(
        columns,
        [row.line for row in rows],
        _left_out(points, found.points),
        declared_label=len(columns) - 1 if lacks_classes or not has_labels else None,
        has_header=False,
        is_inferred=True,
        lacks_classes=lacks_classes,
    )


def _has_labels_inside(found: Labelling, width: int, is_on_a_line: bool) -> bool:
    """As in (2, 3, +), or in (2, +) for points on a line."""
    last = [point.cells[-1] for point in found.points]
    if all(found.classes) and len({*found.classes}) > 1:  # then only if they say the same
        return width > 2 and len({*zip(last, found.classes, strict=True)}) == len({*last}) == 2
    if width > 2:
        return True
    name = (found.points[0].headings or ("",))[-1]
    is_named = name in LABEL_HEADINGS or (re.fullmatch(r"[yt]\d", name) and len({*last}) == 2)
    writes_plus = any(point.cells[0].startswith("+") for point in found.points)
    are_signs = {*last} == {"+1", "-1"} and not writes_plus
    are_signs |= is_on_a_line and len({*last}) == 2 and {*last} <= {"+1", "1", "0", "-1"}
    return bool(is_named or are_signs or not any(map(is_number, last)))


def _left_out(found: list[PrintedPoint], used: list[PrintedPoint]) -> tuple[str, ...]:
    kept = {id(point) for point in used}
    points = [point for point in found if id(point) not in kept]
    note = N_(
        "Left out, since they do not seem to be training points: {points}. Line numbers: {lines}."
    )
    shown = ", ".join([point.shown for point in points[:5]] + ["…"] * (len(points) > 5))
    lines = listed(dict.fromkeys(point.line for point in points), 5)
    return (_(note, points=shown, lines=lines),) if points else ()
