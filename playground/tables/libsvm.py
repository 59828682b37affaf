"""LIBSVM's sparse format: `label index:value index:value …`, where an absent index means 0."""

import re
from itertools import islice

from playground.errors import InputError
from playground.tables.rows import MAX_COLUMNS, check_size
from playground.tables.table import Column, Table
from playground.tables.text import content_lines
from playground.tables.wording import quoted

_START = re.compile(r"[^\s,;:]+\s+(qid:\d+\s+)?\d+:[^\s,;:]+(\s+\d+:|\s*#|$)")
_PAIR = re.compile(r"([0-9]{1,18}):([^:]+)")


def is_libsvm(text: str) -> bool:
    lines = [line for _, line in islice(content_lines(text, "#"), 50)]
    featured = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_START.match(line)) for line in featured) > len(featured)


def read_libsvm(text: str) -> Table:
    lines: list[int] = []
    labels: list[str] = []
    features: dict[int, list[str]] = {}  # only those that occur, so a huge index costs nothing
    for line, content in content_lines(text, "#"):
        label, *pairs = content.partition("#")[0].split(maxsplit=MAX_COLUMNS + 1)
        check_size(line, len(lines) + 1, len(pairs))
        if ":" in label:
            raise InputError(f"Line {line} has no label. Write it first, as in +1 1:0.5 2:3.")
        values = _values(line, pairs)
        check_size(line, len(lines) + 1, len(features) + sum(i not in features for i in values))
        for index, value in values.items():
            cells = features.setdefault(index, [])
            cells += ["0"] * (len(lines) - len(cells)) + [value]
        lines.append(line)
        labels.append(label)
    columns = [
        Column(None, cells + ["0"] * (len(lines) - len(cells)), feature=index)
        for index, cells in sorted(features.items())
    ]
    return Table(
        (*columns, Column("label", labels)), lines, usual_mark=".", declared_label=len(columns)
    )


def _values(line: int, pairs: list[str]) -> dict[int, str]:
    values: dict[int, str] = {}
    for pair in pairs:
        if pair.startswith("qid:"):  # a query's number, used only for ranking
            continue
        match = _PAIR.fullmatch(pair)
        if not match:
            raise InputError(
                f"Line {line} has {quoted(pair)} where a LIBSVM file has index:value. "
                "Write it like 2:0.5."
            )
        if int(match[1]) in values:
            raise InputError(f"Line {line} gives feature {match[1]} twice. Remove one of them.")
        values[int(match[1])] = match[2]
    return values
