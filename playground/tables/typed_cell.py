"""One number or class as it is typed by hand, in the point editor or in an exercise."""

import re
from contextlib import suppress

from playground.errors import InputError
from playground.formula import read_number
from playground.limits import MAX_COORDINATE
from playground.tables.cells import EITHER_WAY, class_key, folded, number
from playground.tables.coordinates import either_way
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _

_FORMULA = re.compile(r"[√π×]|sqrt|\d\^[-+{\d.]+\}?$")
_SIGNS = {class_key(sign + rest): int(sign + "1") for sign in "-+" for rest in ("", "1", "ve")}


def typed_number(text: str) -> float:
    """Any number that a table may hold, a fraction, or one such as √2/2 or 10^-3."""
    parts = [folded(part) for part in text.split("/", 1)]
    if unclear := [part for part in parts if "," in part and EITHER_WAY.fullmatch(part)]:
        raise refusal(either_way(unclear[0]), _("Use a decimal point and no commas."))
    top: float | None
    bottom: float | None
    if _FORMULA.search(text):
        top, bottom = read_number(text), 1.0
    else:
        top, bottom = [*map(number, parts), 1.0][:2]
    if top is None or not bottom or not abs(top / bottom) <= MAX_COORDINATE:
        cause = N_("{text} is not a number. Write it like -1.5, 1e-3 or 1/3.")
        if top and bottom:
            cause = N_("{text} is not a number within ±{limit}.")
        raise refusal(_(cause, text=quoted(text), limit=MAX_COORDINATE))
    return top / bottom


def as_decimal(cell: str) -> str:
    """A fraction or a root as a decimal with every digit. Any other cell stays as it is."""
    if "/" in cell or _FORMULA.search(cell):
        with suppress(InputError):
            return repr(typed_number(cell))
    return cell


def are_signs(class_names: tuple[str, str]) -> bool:
    """Whether the names are only spellings of −1 and +1, in either order."""
    return all(class_key(name) in _SIGNS for name in class_names)


def typed_label(text: str, class_names: tuple[str, str]) -> int:
    """±1 from a class's name or a sign. With classes 1 and 2, "1" is a name and "+1" a sign."""
    exact = {} if are_signs(class_names) else dict(zip(class_names, (-1, 1), strict=True))
    named = {class_key(name): sign for name, sign in exact.items()}
    meanings = named | _SIGNS if folded(text).startswith(("+", "-")) else _SIGNS | named
    if sign := exact.get(text.strip()) or meanings.get(class_key(text)):
        return sign
    cause = N_("{text} is not a class. Write −1, +1 or one of {names}.")
    cause = cause if exact else N_("{text} is not a class. Write −1 or +1.")
    raise refusal(_(cause, text=quoted(text), names=listed(class_names)))
