"""Telling printed points from a table, and making a `Table` of them."""

import re
from dataclasses import replace
from itertools import groupby
from statistics import median_high

from playground.tables.cells import LABEL_HEADINGS, is_number
from playground.tables.formats import arrays
from playground.tables.printed import class_names
from playground.tables.printed.code import read_code
from playground.tables.printed.labels import Labelling, label
from playground.tables.printed.notation import plain_text
from playground.tables.printed.points import INNERMOST_BRACKETS, NUMBER, Point, find_points
from playground.tables.rows import Row, check_width, too_large
from playground.tables.table import Column, Hints, Table, columns_of, how_to_write_rows
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, whole

MAX_CHARACTERS = 2_000_000  # 10,000 points with every digit take a quarter of this
_SAMPLE = 5_000  # characters from each end of the text
_COORDINATE = re.compile(rf"(?<![\w.]){NUMBER}|[-+]$")
_BARE_ROW = re.compile(
    rf"(?m)(?<![\w.]){NUMBER}(?:[ \t,;|\"]++{NUMBER}(?!\w))++|^\W?{NUMBER}[ \t,;]++\w++$"
)
_SET = re.compile(rf"\{{ ?{NUMBER}(?:, ?{NUMBER})*+ ?\}}")
_ASSIGNMENT = rf"[^\W\d]\w*+ ?= ?(?:{NUMBER}|[-+]|\w++)"
# Lines that would be points or vectors if they had brackets: (what stays outside)(what goes inside)
_PAIR_LINE = re.compile(rf"(?m)^( ?)({NUMBER}(?: ?[,;\t] ?| ){NUMBER})[ ,;]*+$")
_VECTOR_LINE = re.compile(r"(?m)^( ?[^\W\d]\w*+ ?[=:] ?)((?:[-+\w.]++[ ,;]++){2,}+[-+\w.]*+) ?$")
_NAMED_LINE = re.compile(rf"(?m)^([^=\n]*: ?| ?)({_ASSIGNMENT}(?:, ?{_ASSIGNMENT})++) ?$")


def is_printed(text: str) -> bool:
    """Whether more of its numbers stand in brackets than in bare rows."""
    if len(text) > 2 * _SAMPLE:
        text = f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}"
    text, inside = _with_brackets(plain_text(text)), 0
    for match in INNERMOST_BRACKETS.finditer(text):
        if (numbers := len(_COORDINATE.findall(match[1]))) > 1:
            is_a_cell = text[match.start() - 1] in '"\t'
            inside += 2 if is_a_cell else numbers
    rows = _BARE_ROW.finditer(INNERMOST_BRACKETS.sub("()", text))
    return inside > sum(max(2, len(_COORDINATE.findall(row[0]))) for row in rows)


def read_printed(text: str, hints: Hints) -> Table:
    if len(text) > MAX_CHARACTERS:
        cause = N_("Points in brackets or code may take up to {limit} characters.")
        raise too_large(_(cause, limit=whole(MAX_CHARACTERS)))
    text = _with_brackets(plain_text(text))
    code = read_code(text)
    grids = {n: arrays.grid_of(a) for n, a in code.arrays.items() if a.squeeze().ndim <= 2}
    by_rows = hints._replace(transposed=bool(hints.transposed))  # as a square matrix is typed
    if not (found := arrays.with_labels(grids, by_rows, is_code=True)):
        for name, line in code.computed.items():
            if name not in grids and not arrays.is_held_out(name):
                cause = N_("Line {line} computes {name}, and pasted code is never run.")
                way_out = _("Print its values, and paste those.")
                raise refusal(_(cause, line=line, name=quoted(name)), way_out)
        found = arrays.in_columns(grids, hints)
    if not found:
        return _from_points(text)
    table, used = found
    note = N_("Code is never run, so what line {line} does to {name} was left out.")
    changed = (name for name in used if name in code.computed)
    notes = [_(note, line=code.computed[name], name=quoted(name)) for name in changed]
    return arrays.reported(replace(table, notes=(*table.notes, *notes)), used, list(grids))


def _with_brackets(text: str) -> str:
    """Puts brackets around numbers that are no table, but were printed without any."""
    if not re.search(r"(?m)^ ?\+", text):
        text = re.sub(r"(?m)^ ?- ", "", text)  # these are bullets, and not signs
    if re.search(rf"[(\[{{]\s*+{NUMBER}", text):
        return text
    if len({*re.findall(r"\bx(\d+) ?=", text)}) > 2 and re.search(r"\b[yt]\d+ ?=", text):
        return re.sub(rf"\b(x\d+ ?= ?)({NUMBER})", r"\1(\2, 0)", text)  # points on a line
    lines = [line for line in text.splitlines() if line.strip()]
    blocks = [(key, [*group]) for key, group in groupby(lines, lambda s: bool(_PAIR_LINE.match(s)))]
    headings = [group[-1] for is_pairs, group in blocks[:-1] if not is_pairs]
    if len(headings) > 1 and all(h.rstrip().endswith(":") or _names_a_class(h) for h in headings):
        return _PAIR_LINE.sub(r"\1(\2)", text)
    with_numbers = [line for line in lines if len(re.findall(NUMBER, line)) > 2]
    for pattern in (_NAMED_LINE, _VECTOR_LINE):
        if 2 * len(pattern.findall(text)) > max(len(with_numbers), 2):
            return pattern.sub(r"\1(\2)", text)
    return text


def _names_a_class(line: str) -> bool:
    return not _BARE_ROW.search(line) and any(find(line[:200]) for find in class_names.FINDERS)


def _from_points(text: str) -> Table:
    text = re.sub(
        r"\b(?:(?:\w{1,5}\.)?(?:asarray|array|tensor|matrix)|c|Point|rbind)(?=\()", "", text
    )
    if not re.search(rf"[(\[]\s*+{NUMBER}|\{{\s*+\{{", text):  # sets of points on a line
        text = _SET.sub(lambda numbers: re.sub(NUMBER, r"(\g<0>, 0)", numbers[0]), text)
    if not (points := find_points(text)):
        raise refusal(_("No points were found in this text."), how_to_write_rows())
    found = label(text, points)
    rows = [Row(point.line, point.cells) for point in found.points]
    width = median_high(len(row.cells) for row in rows)
    headings = {point.headings for point in found.points}
    names = (headings.pop() if len(headings) == 1 else ()) or [None] * width
    has_labels = _has_labels_inside(found, width)
    check_width(rows, 2 if has_labels and width == 3 else width, width)
    columns = columns_of(rows, names)
    if not has_labels:
        cells = [name.text if name else "" for name in found.classes]
        signed = {name.sign: name.text for name in found.classes if name}
        order = (signed[-1], signed[1]) if {*signed} == {-1, 1} and all(cells) else ()
        columns = (*columns, Column(_("class"), cells, order=order))
    lacks_classes = not all(columns[-1].cells)
    return Table(
        columns,
        [row.line for row in rows],
        _left_out(points, found.points),
        declared_label=len(columns) - 1 if lacks_classes or not has_labels else None,
        has_header=False,
        is_inferred=True,
        lacks_classes=lacks_classes,
    )


def _has_labels_inside(found: Labelling, width: int) -> bool:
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
    return bool(is_named or are_signs or not any(map(is_number, last)))


def _left_out(found: list[Point], used: list[Point]) -> tuple[str, ...]:
    kept = {id(point) for point in used}
    points = [point for point in found if id(point) not in kept]
    note = N_("Left out, since the text gives them no class: {points}. Line numbers: {lines}.")
    shown = ", ".join([point.shown for point in points[:5]] + ["…"] * (len(points) > 5))
    lines = listed(dict.fromkeys(point.line for point in points), 5)
    return (_(note, points=shown, lines=lines),) if points else ()
