"""Weka's ARFF, and KEEL's dialect of it: @attribute lines, then @data and the rows."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from playground.errors import InputError
from playground.tables.cells import tidy
from playground.tables.rows import MAX_COLUMNS, Row, check_size, collect
from playground.tables.table import Table, columns_of
from playground.tables.text import content_lines
from playground.tables.wording import counted, quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CELL = re.compile(rf",((?:\s*+(?:\d+\s+)?(?:{_QUOTED}))?[^,%]*)(%.*)?")
_SPARSE_CELL = re.compile(r"([0-9]{1,9})\s+(.+)")


class Attribute(NamedTuple):
    name: str
    values: list[str]  # empty unless it is nominal


def is_arff(text: str) -> bool:
    _, first = next(content_lines(text, "%"), (0, ""))
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(text: str) -> Table:
    lines = content_lines(text, "%")
    attributes, output = _read_header(lines)
    rows = collect(Row(line, _row(line, content, attributes)) for line, content in lines)
    names = [attribute.name for attribute in attributes]
    last_if_nominal = len(names) - 1 if attributes and attributes[-1].values else None
    return Table(
        columns_of(rows, names),
        [row.line for row in rows],
        usual_mark=".",
        declared_label=names.index(output) if output in names else last_if_nominal,
    )


def _read_header(lines: Iterator[tuple[int, str]]) -> tuple[list[Attribute], str]:
    attributes: list[Attribute] = []
    output = ""
    for line, content in lines:
        keyword, *rest = content.split(maxsplit=1)
        if keyword.lower() == "@data":
            return attributes, output
        if match := _ATTRIBUTE.match(content):
            values = _cells(match[2][1:].rpartition("}")[0]) if match[2].startswith("{") else []
            attributes.append(Attribute(tidy(_unquoted(match[1])), list(map(_unquoted, values))))
            check_size(line, 1, len(attributes))
        elif keyword.lower() in ("@output", "@outputs") and rest:
            output = tidy(_unquoted(rest[0]))
        elif keyword.lower() not in ("@relation", "@input", "@inputs"):
            raise InputError(
                f"Line {line} has {quoted(content)} where an ARFF header has @attribute or @data. "
                "Correct it, or put a line with @data above the rows."
            )
    raise InputError("This ARFF file has no @data line. Put one between the header and the rows.")


def _row(line: int, content: str, attributes: list[Attribute]) -> list[str]:
    if content.startswith("{") and content.endswith("}"):
        return _sparse_row(line, content[1:-1], attributes)
    cells = _cells(content) if "," in content else content.split(maxsplit=MAX_COLUMNS)
    if len(cells) != len(attributes):
        raise InputError(
            f"Line {line} has {counted(len(cells), 'value')}, but the header declares "
            f"{counted(len(attributes), 'attribute')}. Give one value for each, or ? if missing."
        )
    return [_unquoted(cell) for cell in cells]


def _sparse_row(line: int, content: str, attributes: list[Attribute]) -> list[str]:
    """{0 1.5, 2 yes}: what is left out is 0, or a nominal attribute's first value."""
    cells = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    for pair in filter(None, _cells(content)):
        match = _SPARSE_CELL.fullmatch(pair)
        if not match or int(match[1]) >= len(cells):
            raise InputError(
                f"Line {line} has {quoted(pair)} where a sparse row has an attribute's number, "
                "from 0, and its value. Write it like {0 1.5, 2 yes}."
            )
        cells[int(match[1])] = _unquoted(match[2])
    return cells


def _cells(content: str) -> list[str]:
    # The comma in front lets the first cell be empty like any other.
    matches = islice(_CELL.finditer("," + content), MAX_COLUMNS + 1)
    return [match[1].strip() for match in matches]


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", cell[1:-1])
    return cell
