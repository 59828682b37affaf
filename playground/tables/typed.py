"""One cell as typed into the point editor."""

from playground.limits import MAX_COORDINATE
from playground.tables.cells import EITHER_WAY, class_key, folded, number
from playground.tables.coordinates import either_way
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _

_SIGNS = {class_key(sign + rest): int(sign + "1") for sign in "-+" for rest in ("", "1", "ve")}


def typed_number(text: str) -> float:
    """Any number that a table may hold, or a fraction."""
    parts = [folded(part) for part in text.split("/", 1)]
    if unclear := [part for part in parts if "," in part and EITHER_WAY.fullmatch(part)]:
        raise refusal(either_way(unclear[0]))
    top, bottom = [*map(number, parts), 1.0][:2]
    if top is None or not bottom or not abs(top / bottom) <= MAX_COORDINATE:
        cause = N_("{text} is not a number. Write it like -1.5, 1e-3 or 1/3.")
        if top and bottom:
            cause = N_("{text} is not a number within ±{limit}.")
        raise refusal(_(cause, text=quoted(text), limit=MAX_COORDINATE))
    return top / bottom


def typed_label(text: str, class_names: tuple[str, str]) -> int:
    """±1 from a class's name or a sign. With classes 1 and 2, "1" is a name and "+1" a sign."""
    exact = dict(zip(class_names, (-1, 1), strict=True))
    named = {class_key(name): sign for name, sign in exact.items()}
    is_signed = folded(text).startswith(("+", "-")) and not set(named) <= set(_SIGNS)
    meanings = named | _SIGNS if is_signed else _SIGNS | named
    if sign := exact.get(text.strip()) or meanings.get(class_key(text)):
        return sign
    cause = N_("{text} is not a class. Write −1, +1 or one of {names}.")
    raise refusal(_(cause, text=quoted(text), names=listed(class_names)))
