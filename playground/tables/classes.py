"""Which spellings are one class, and which class comes first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from playground.tables.cells import folded, is_missing, number, tidy

LABEL_HEADINGS = {
    *("label", "labels", "class", "classes", "target", "outcome", "category", "group"),
    *("species", "kind", "diagnosis"),
}
_NEGATIVE = re.compile(r"[-−]|no|nein|nee|false|neg|negative|(no|not|non)[-_ ].*")


def class_key(cell: str) -> tuple[int, float, str]:
    """Equal for "1" and "+1.0", or "Yes" and "yes". In sorted order the −1 class is first."""
    name = folded(cell)
    for mark in ".,":
        if (value := number(name, mark)) is not None:
            return 1, value, ""
    return (0 if _NEGATIVE.fullmatch(name) else 2), 0.0, name


def group_spellings(cells: Iterable[str]) -> dict[str, list[str]]:
    """Each class's usual spelling → all its spellings, whatever the order of the rows."""
    counts = Counter(cells)
    groups = defaultdict(list)
    for cell in sorted(counts, key=lambda cell: (-counts[cell], cell)):
        if not is_missing(tidy(cell)):
            groups[class_key(cell)].append(cell)
    return {tidy(groups[key][0]): groups[key] for key in sorted(groups)}
