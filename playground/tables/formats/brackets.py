"""Points as an exam prints them: (2, 3, +), P1 = [2 3] → +1, or Class −1: (0, 1), (1, 0)."""

import re
from collections.abc import Iterator

from playground.tables.cells import is_number
from playground.tables.rows import Row, content_lines

_GROUP = re.compile(r"(?:\(([^][()]{3,200})\)|\[([^][()]{3,200})\])(?:ᵀ|\^T|T\b|')?")
_NUMBER_OR_SIGN = re.compile(r"\W*\d|[-+−–]$")  # or a mistyped one, which must be reported
_DECORATION = re.compile(
    r"(?i)\b\w{1,20} ?[=∈]|\b(?:and|class|label)\b|->|\. *$|[][(){}\"'|,;:\t→=]"
)


def has_brackets(text: str) -> bool:
    """Whether most rows have their coordinates in brackets, rather than beside them."""
    votes = 0
    for _, before, inside, after in _split(text[:5000]):
        outside = [cell for cell in before + after if is_number(cell)]
        row_number = len(before) == 1 and before[0].isdecimal()
        if inside and len(outside) - row_number < 2:
            votes += 2  # a title may have a digit in it too
        elif inside or re.search(r"\d", before[0]):
            votes -= 1
    return votes > 1


def bracketed_rows(text: str) -> Iterator[Row]:
    return (Row(line, [*before, *inside, *after]) for line, before, inside, after in _split(text))


def _split(text: str) -> Iterator[tuple[int, list[str], list[str], list[str]]]:
    """Each point's line, then the cells that start that line, in its brackets and after them."""
    for line, content in content_lines(text, "#"):
        points = [group for group in _GROUP.finditer(content) if _inside(group)]
        if not points:
            yield line, [content], [], []
            continue
        before = _outside(content[: points[0].start()])
        for point, end in zip(points, [*(p.start() for p in points[1:]), None], strict=True):
            yield line, before, _inside(point), _outside(content[point.end() : end])


def _inside(group: re.Match[str]) -> list[str]:
    content = group[1] or group[2]
    separator = next((mark for mark in ";," if mark in content), None)
    cells = [cell.strip(" '\"") for cell in content.split(separator)]
    return cells if sum(bool(_NUMBER_OR_SIGN.match(cell)) for cell in cells) >= 2 else []


def _outside(content: str) -> list[str]:
    return [cell.strip() for cell in _DECORATION.split(content) if cell.strip()]
