"""Weka's ARFF, and KEEL's dialect of it: @attribute lines, then @data and the rows."""

import re
from collections.abc import Iterator
from itertools import islice

from playground.tables.cells import tidy
from playground.tables.rows import MAX_COLUMNS, Row, check_size, check_width, collect, content_lines
from playground.tables.table import DataTable, columns_of
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CELL = re.compile(rf",((?:\s*+(?:\d+\s+)?(?:{_QUOTED}))?[^,%]*)(%.*)?")
_SPACED_CELL = re.compile(rf"{_QUOTED}|%.*|[^\s,]+")
_WEIGHT_AT_END = re.compile(r"(?m)(?<=[ \t,])\{ ?[\d.]++ ?\}(?=[ \t\r]*+(%|$))")
_SPARSE_CELL = re.compile(r"([0-9]{1,9})\s+(.+)")


def is_arff(text: str) -> bool:
    first = next(content_lines(text, "%"), (0, ""))[1]
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(text: str) -> DataTable:
    lines = content_lines(text, "%")
    names, defaults, label = _read_header(lines)
    rows = collect(Row(line, _row(line, content, defaults)) for line, content in lines)
    notes = (_("The rows' weights are not used."),) if _WEIGHT_AT_END.search(text) else ()
    lines_of_rows = [row.line for row in rows]
    return DataTable(columns_of(rows, names), lines_of_rows, notes, ".", declared_label=label)


def _read_header(lines: Iterator[tuple[int, str]]) -> tuple[list[str], list[str], int | None]:
    """The names, what a sparse row leaves out (0, or a nominal's first value), and the label."""
    names, defaults = list[str](), list[str]()
    output, last_if_nominal = "", None
    for line, content in lines:
        keyword, *rest = content.split(maxsplit=1)
        if keyword.lower() == "@data":
            return names, defaults, names.index(output) if output in names else last_if_nominal
        if match := _ATTRIBUTE.match(content):
            nominal = match[2].startswith("{")
            last_if_nominal = len(names) if nominal else None
            names.append(tidy(_unquoted(match[1])))
            defaults.append(_cells(match[2][1:].rpartition("}")[0])[0] if nominal else "0")
            check_size(line, 1, len(names))
        elif keyword.lower() in ("@output", "@outputs") and rest:
            output = tidy(_unquoted(rest[0]))
        elif keyword.lower() not in ("@relation", "@input", "@inputs"):
            cause = N_("Line {line} has {text} where an ARFF header has @attribute or @data.")
            way_out = _("Correct it, or put a line with @data above the rows.")
            raise refusal(_(cause, line=line, text=quoted(content)), way_out)
    raise refusal(_("This ARFF file has no @data line. Put one between the header and the rows."))


def _row(line: int, content: str, defaults: list[str]) -> list[str]:
    if weight := _WEIGHT_AT_END.search(content):
        content = content[: weight.start()].rstrip(", \t")
    if content.startswith("{") and content.endswith("}"):
        cells = defaults.copy()
        for pair in filter(None, _cells(content[1:-1])):
            if not (match := _SPARSE_CELL.fullmatch(pair)) or int(match[1]) >= len(cells):
                cause = N_("Line {line} has {text} where a sparse row has a number and a value.")
                way_out = _("Write it like {0 1.5, 2 yes}, counting the attributes from 0.")
                raise refusal(_(cause, line=line, text=quoted(pair)), way_out)
            cells[int(match[1])] = match[2]
    else:
        if len(cells := _cells(content)) < len(defaults):  # tabs and spaces separate cells too
            words = islice(_SPACED_CELL.finditer(content), MAX_COLUMNS + 1)
            cells = [word[0] for word in words if not word[0].startswith("%")]
        check_width([Row(line, cells)], len(defaults), len(defaults))
    return [_unquoted(cell) for cell in cells]


def _cells(content: str) -> list[str]:
    matches = islice(_CELL.finditer("," + content), MAX_COLUMNS + 1)  # each starts with a comma
    return [match[1].strip() for match in matches]


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\""
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if is_quoted else cell
