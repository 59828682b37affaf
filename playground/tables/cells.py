"""What one cell holds: nothing, a number or a name."""

import re
import unicodedata

_SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_NO_VALUE = {"", "?", "na", "n/a", "nan", "null", "<null>", "<na>", *_SPREADSHEET_ERRORS}
_NO_NUMBER = {"-", "--", "–", "—", ".", "none", *_NO_VALUE}  # "-" and "none" can name a class

_SPACES = " \u00a0\u202f\u2009'’"  # between thousands, in French and Swiss spelling
_THOUSANDS = {".": "," + _SPACES, ",": "." + _SPACES}  # by decimal mark
_NUMBER = {
    mark: re.compile(
        rf"[-+−]?(\d+([{mark}]\d*)?|[{mark}]\d+)([eE][-+−]?\d+)?(?<!,)"
        rf"|[-+−]?[1-9]\d?\d?([{thousands}]\d\d\d)+([{mark}]\d+)?"
    )
    for mark, thousands in _THOUSANDS.items()
}
_TO_PYTHON = {
    mark: str.maketrans({**dict.fromkeys(thousands), mark: ".", "−": "-"})
    for mark, thousands in _THOUSANDS.items()
}
_EITHER_WAY = re.compile(r"[-+−]?[1-9]\d?\d?[.,]\d\d\d")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f\u200b\ufeff]")


def is_missing(cell: str) -> bool:
    return cell.lower() in _NO_VALUE


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _NO_NUMBER


def is_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_number(cell)


def number(cell: str, mark: str) -> float | None:
    """The cell's value if its decimal mark is `mark`, or None if it then makes no sense."""
    return float(cell.translate(_TO_PYTHON[mark])) if _NUMBER[mark].fullmatch(cell) else None


def reads_either_way(cell: str) -> bool:
    """Whether, like 1,234, it is a different number in London and in Berlin."""
    return bool(_EITHER_WAY.fullmatch(cell))


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that this cell proves, if any."""
    if "." not in cell and "," not in cell:
        return None
    marks = [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
    return marks[0] if len(marks) == 1 else None


def tidy(name: str) -> str:
    """A name without the differences that cannot be seen."""
    return " ".join(_INVISIBLE.sub(" ", unicodedata.normalize("NFC", name)).split())


def folded(name: str) -> str:
    return tidy(name).casefold()
