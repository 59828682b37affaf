"""What one cell holds: nothing, a number or the name of a class."""

import re
import unicodedata

from playground.limits import MAX_NAME_CHARACTERS

LABEL_HEADINGS = {"label", "labels", "class", "classes", "target", "outcome", "category", "group"}
LABEL_HEADINGS |= {"species", "kind", "diagnosis"}
AXIS_HEADINGS = [("x1", "x2"), ("x", "y")]

_DASHES = "-−‐‑‒–—―﹣－"
_SPREADSHEET_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_NO_VALUE = {"", "?", "na", "n/a", "nan", "null", "<null>", "<na>", *_SPREADSHEET_ERRORS}
_NO_NUMBER = {*_DASHES, "--", ".", "none", *_NO_VALUE}  # "-" and "none" can name a class
_SIGN = f"[{_DASHES}+＋]?"
PLAIN_SIGNS = str.maketrans({**dict.fromkeys(_DASHES, "-"), "＋": "+"})
_SPACES = " \u00a0\u202f\u2009'’"  # between thousands, in French and Swiss spelling
_THOUSANDS = {".": "," + _SPACES, ",": "." + _SPACES}  # by decimal mark
_NUMBER = {
    mark: re.compile(
        rf"{_SIGN}(\d+([{mark}]\d*)?|[{mark}]\d+)([eE]{_SIGN}\d+)?(?<!,)"
        rf"|{_SIGN}[1-9]\d?\d?([{thousands}]\d\d\d)+([{mark}]\d+)?"
    )
    for mark, thousands in _THOUSANDS.items()
}
_TO_PYTHON = {
    mark: str.maketrans({**dict.fromkeys(thousands), mark: "."}) | PLAIN_SIGNS
    for mark, thousands in _THOUSANDS.items()
}
EITHER_WAY = re.compile(rf"{_SIGN}[1-9]\d?\d?[.,]\d\d\d")  # 1,234 differs in London and in Berlin
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f\u200b\ufeff]")
# "Positive" and "negative", also inside a name such as x_pos. They match without regard to case.
_SIGN_WORD = r"(?<![a-z])(?<!non-)(?<!not )(?:{})(?![a-z])(?![ -](?:semi|defin))|{}"
POSITIVE_WORD = _SIGN_WORD.format(
    r"po[sz][iy]t[iíy]e?[vfw][a-z]{0,4}|x?pos|x?plus|dodatni[a-z]{0,2}|kladn\w{1,3}|dương|positiivi\w+",
    r"положительн\w*|θετικ\w*|正(?:[例类類]|[样樣]本|[实實]例|の|$)|[阳陽]性|양성|긍정"
    r"|позитивн\w*|موجب|[إا]يجابي|مثبت|חיובי|धनात्मक|सकारात्मक|บวก",
)
NEGATIVE_WORD = _SIGN_WORD.format(
    r"n[eé]gat[iíy]e?[vfw][a-z]{0,4}|x?neg|x?minus|ujemn[a-z]{1,3}|záporn\w{1,3}|âm|negatiivi\w+",
    r"отрицательн\w*|αρνητικ\w*|[负負反](?:[例类類]|[样樣]本|[实實]例|の|$)|[阴陰]性|음성|부정"
    r"|негативн\w*|سالب|سلبي|منفی|שלילי|ऋणात्मक|नकारात्मक|ลบ",
)
_POSITIVE = re.compile(POSITIVE_WORD)
_NEGATIVE = re.compile(
    rf"{NEGATIVE_WORD}|^(-\D*|.*[ =(]-1?\)?|\w{{1,3}}-"
    r"|no|nein?|nee|nej|нет|false|(no|not|non)[-_ ].*)$"
)


def is_missing(cell: str) -> bool:
    return cell.lower() in _NO_VALUE


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _NO_NUMBER


def is_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_number(cell)


def number(cell: str, marks: str = ".,") -> float | None:
    """The cell's value with the first of these decimal marks that makes sense of it."""
    mark = next((mark for mark in marks if _NUMBER[mark].fullmatch(cell)), None)
    return float(cell.translate(_TO_PYTHON[mark])) if mark else None


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that this cell proves, if any."""
    marks = [m for m in ".," if ("." in cell or "," in cell) and _NUMBER[m].fullmatch(cell)]
    return marks[0] if len(marks) == 1 else None


def tidy(name: str) -> str:
    """A name without the differences that cannot be seen."""
    return " ".join(_INVISIBLE.sub(" ", unicodedata.normalize("NFC", name)).split())


def folded(name: str) -> str:
    return re.sub(r"^([-+]) ", r"\1", tidy(name).casefold().translate(PLAIN_SIGNS))


def symbol(name: str) -> str:
    """The same for x1, x₁, X_1 and $x_{1}$."""
    return re.sub(r"[\s_${}:=]", "", unicodedata.normalize("NFKC", folded(name)))


def class_key(cell: str) -> tuple[int, float, str]:
    """Equal for "1" and "+1.0", or "Yes" and "yes". In sorted order the −1 class is first."""
    name = folded(cell)
    if (value := number(name)) is not None:
        return 1, value, ""
    start = name[:MAX_NAME_CHARACTERS]
    return (0 if _NEGATIVE.search(start) else 3 if _POSITIVE.search(start) else 2), 0.0, name
