"""Puts brackets around numbers that are no table, but were printed without any.

A point on a line gets the second coordinate 0.
"""

import re
from itertools import groupby

from playground.tables.class_names import CLASS_WORD, CONJUNCTION, FINDERS
from playground.tables.printed.points import NUMBER

BARE_ROW = re.compile(
    rf"(?m)(?<![\w.]){NUMBER}(?:[ \t,;|\"]++{NUMBER}(?!\w))++|^\W?{NUMBER}[ \t,;]++\w++$"
)
_ASSIGNMENT = rf"[^\W\d]\w*+ ?= ?(?:{NUMBER}|[-+]|\w++)"
_HAS_BRACKETS = re.compile(
    rf"[(\[]\s*+(?:{NUMBER}\s*+[^\s)\]a-z]|x\d ?= ?{NUMBER} ?[,;] ?x\d ?=)|\{{\s*+\{{"
)
# Lines that would be points or vectors if they had brackets: (what stays outside)(what goes inside)
_PAIR_LINE = re.compile(rf"(?m)^( ?)({NUMBER}(?: ?[,;\t] ?| ){NUMBER})[ ,;]*+$")
_VECTOR_LINE = re.compile(r"(?m)^( ?[^\W\d]\w*+ ?[=:] ?)((?:[-+\w.]++[ ,;]++){2,}+[-+\w.]*+) ?$")
_NAMED_LINE = re.compile(rf"(?m)^([^=\n]*: ?| ?)({_ASSIGNMENT}(?:, ?{_ASSIGNMENT})++) ?$")
_MATLAB_OUTPUT = re.compile(rf"(?m)^( ?\w++ =\n++)((?:(?:[ \t]++{NUMBER})++ ?(?:\n|\Z))++)")

_VALUE = r"[-+±]?(?:\d*+√)?\d++(?:[./]\d++)?(?![\w√])"
_VALUES = rf"{_VALUE}(?:(?:[,;] ?|,? {CONJUNCTION} | ){_VALUE})*+"
_SET = re.compile(rf"(?P<labels>\b[yt]\w* ?(?:∈|in) ?)?\{{ ?{_VALUES} ?\}}")
_X_EQUALS = re.compile(rf"(?P<lead>\bx\d*+ ?= ?)(?P<values>{_VALUES})")
_LISTED = re.compile(
    rf"(?i)(?P<lead>(?:[:=]|\b(?:at|are|points|examples|samples)\b|[是为]) ?)(?P<values>{_VALUES})"
)
_GIVES_NO_POINT = re.compile(rf"(?:\b[ytCbwdn]\d*|γ|{CLASS_WORD}) ?\Z")


def with_brackets(text: str) -> str:
    if not re.search(r"(?m)^ ?\+", text):
        text = re.sub(r"(?m)^ ?- ", "", text)  # these are bullets, and not signs
    if _HAS_BRACKETS.search(text):
        return text
    if sets := [found[0] for found in _SET.finditer(text) if not found["labels"]]:
        are_pairs = len(sets) > 2 and all(found.count(",") == 1 for found in sets)
        return _SET.sub(lambda s: s[0] if s["labels"] or are_pairs else _on_a_line(s[0]), text)
    if len(_MATLAB_OUTPUT.findall(text)) > 1:
        return _MATLAB_OUTPUT.sub(lambda m: f"{m[1].rstrip()} [{m[2]}]\n", text)
    lines = [line for line in text.splitlines() if line.strip()]
    blocks = [(key, [*group]) for key, group in groupby(lines, lambda s: bool(_PAIR_LINE.match(s)))]
    headings = [group[-1] for is_pairs, group in blocks[:-1] if not is_pairs]
    if len(headings) > 1 and all(h.rstrip().endswith(":") or _names_a_class(h) for h in headings):
        return _PAIR_LINE.sub(r"\1(\2)", text)
    if len({*re.findall(r"\bx(\d+) ?=", text)}) > 2 and re.search(r"\b[yt]\d+ ?=", text):
        return _X_EQUALS.sub(_with_points_on_a_line, text)
    with_numbers = [line for line in lines if len(re.findall(NUMBER, line)) > 2]
    if 2 * len(_NAMED_LINE.findall(text)) > max(len(with_numbers), 2):
        return _NAMED_LINE.sub(r"\1(\2)", text)
    if on_a_line := _classes_on_a_line(text):
        return on_a_line
    if 2 * len(_VECTOR_LINE.findall(text)) > max(len(with_numbers), 2):
        return _VECTOR_LINE.sub(r"\1(\2)", text)
    return text


def _names_a_class(line: str) -> bool:
    return not BARE_ROW.search(line) and any(find(line[:200]) for find in FINDERS)


def _classes_on_a_line(text: str) -> str | None:
    """For "positive at x = 1 and x = 2, negative at x = 0", or "Class A: 1, 2. Class B: 0"."""
    pattern = _X_EQUALS if len(re.findall(r"\bx\d*+ ?=", text)) > 1 else _LISTED
    lists = [m for m in pattern.finditer(text) if not _follows_a_setting(m)]
    words = pattern.sub(lambda m: m[0] if _follows_a_setting(m) else m["lead"] + ".", text)
    if len(lists) < 2 or BARE_ROW.search(words):
        return None
    if pattern is _X_EQUALS:
        is_a_pair = re.search(r"\bx1 ?=[^\n]*\bx2 ?=", text[:1000]) and "x3" not in text
        is_one_each = not is_a_pair and all(m["lead"][1] in " =" or "," not in m[0] for m in lists)
    else:  # in a table, a class has several rows
        is_one_each = len(lists) == 2
    has_classes = any(len({name.key for name in find(words[:5000])}) == 2 for find in FINDERS)
    return pattern.sub(_with_points_on_a_line, text) if is_one_each and has_classes else None


def _follows_a_setting(values: re.Match[str]) -> bool:
    """As the numbers in "y = 1", "class: 2" and "C = 10" do."""
    start = values.start()
    is_after_a_name = _GIVES_NO_POINT.search(values.string[max(0, start - 20) : start])
    return values["lead"][0] in ":=" and is_after_a_name is not None


def _with_points_on_a_line(match: re.Match[str]) -> str:
    return match[0] if _follows_a_setting(match) else match["lead"] + _on_a_line(match["values"])


def _on_a_line(values: str) -> str:
    def point(value: re.Match[str]) -> str:
        size = value[0].removeprefix("±")
        return f"({size}, 0)" if size == value[0] else f"({size}, 0), (-{size}, 0)"

    return re.sub(_VALUE, point, values)
