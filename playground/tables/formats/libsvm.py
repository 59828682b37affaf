"""LIBSVM's sparse format: `label index:value index:value …`, where an absent index means 0."""

import re
from itertools import islice

from playground.tables.rows import MAX_COLUMNS, check_size, content_lines, paced
from playground.tables.table import Column, DataTable
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _

_START = re.compile(r"[^\s,;:]+\s+(qid:\d+\s+)?\d+:[^\s,;:]+(\s+\d+:|\s*#|$)")
_PAIR = re.compile(r"([0-9]{1,18}):([^:]+)")


def is_libsvm(text: str) -> bool:
    lines = dict(islice(content_lines(text, "#"), 50)).values()
    featured = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_START.match(line)) for line in featured) > len(featured)


def read_libsvm(text: str) -> DataTable:
    rows: dict[int, dict[int, str]] = {}  # by line
    labels, features = [], set[int]()  # only those that occur, so a huge index costs nothing
    for line, content in content_lines(text, "#"):
        label, *pairs = content.partition("#")[0].split(maxsplit=MAX_COLUMNS + 1)
        if ":" in label:
            raise refusal(_("Line {line} has no label. Write it first: +1 1:0.5 2:3.", line=line))
        check_size(line, len(rows) + 1, len(pairs))
        rows[line] = _values(line, pairs)
        labels.append(label)
        features.update(rows[line])
        check_size(line, len(rows), len(features))
    cells = ((i, [row.get(i, "0") for row in paced(rows.values())]) for i in sorted(features))
    columns = (*(Column(None, values, index) for index, values in cells), Column("label", labels))
    return DataTable(columns, list(rows), (), ".", declared_label=len(features), has_header=False)


def _values(line: int, pairs: list[str]) -> dict[int, str]:
    values: dict[int, str] = {}
    for pair in (pair for pair in pairs if not pair.startswith("qid:")):  # used only for ranking
        if not (match := _PAIR.fullmatch(pair)):
            cause = N_("Line {line} has {text} where a LIBSVM file has index:value, such as 2:0.5.")
            raise refusal(_(cause, line=line, text=quoted(pair)))
        if int(match[1]) in values:
            cause = N_("Line {line} gives feature {number} twice. Remove one of them.")
            raise refusal(_(cause, line=line, number=match[1]))
        values[int(match[1])] = match[2]
    return values
