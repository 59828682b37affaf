"""Coordinates that take some arithmetic → decimals: (1 + √2)/2, 1½, ½(1, 3) and (±1, ±1).

Brackets that group part of a number are written ⟮ ⟯ here, so that they are not taken for a point's.
"""

import re
from functools import lru_cache
from itertools import product

from playground.deadline import checkpoint
from playground.errors import InputError
from playground.formula import read_number

MAX_DEPTH = 5  # of brackets within one number

_GROUP = r"⟮[^⟮⟯]*+⟯"
for _level in range(MAX_DEPTH):
    _GROUP = rf"⟮(?:[^⟮⟯]|{_GROUP})*+⟯"
_TERM = rf"(?:[\d.√π/·*^]|{_GROUP})++"
_SUM = r"[-+\d. √π/·*^⟮⟯]{1,60}+"
_GROUPING = re.compile(rf"(?<=[√/^])\(({_SUM})\)|\(({_SUM})\)(?=[/^]\d|/[√(])")
_PAIR = (
    rf"(?P<open>[(\[]) ?(?P<x1>[-+±∓]?{_TERM})(?P<comma> ?[,;] ?| )(?P<x2>[-+±∓]?{_TERM}) ?"
    r"(?P<close>[)\]]'?)"
)
_FRACTION = rf"(?=[\d.]*+[√/⟮]|\d*+\.\d*[1-9]){_TERM}"  # a whole number may be a label instead
_SCALED = re.compile(
    rf"(?P<before>(?:[=,:;{{]|\band) ?)(?P<factor>[-±]?{_FRACTION} ?|[-±]|(?<=x\d = )\d++){_PAIR}"
)
_DIVIDED = re.compile(rf"{_PAIR}(?P<after>\)?)/(?P<divisor>{_TERM})")


def worked_out(text: str) -> str:
    """The text with a decimal for each such number. One that has no value stays as it is."""
    for _ in range(2):
        text = _GROUPING.sub(lambda group: f"⟮{group[1] or group[2]}⟯", text)
    signs_are_labels = re.search(r"\+ ?[(\[]", text) is not None  # as in +(1, 2), -(3, 4)
    text = _SCALED.sub(lambda m: m[0] if signs_are_labels else _scaled(m), text)
    text = _DIVIDED.sub(lambda m: _times(f"1/⟮{m['divisor'].rstrip('.')}⟯", m) + m["after"], text)
    if "±" in text:
        together = "∓" in text
        text = re.sub(_PAIR, lambda pair: _with_each_sign(pair[0], together), text)
    return re.sub(_TERM, lambda term: _decimal(term[0]), text) if "⟮" in text else text


def _scaled(match: re.Match[str]) -> str:
    factor = match["factor"].rstrip(" ·*")
    factors = [factor.replace("±", sign) for sign in "+-"] if "±" in factor else [factor]
    points = (_times(factor + "1" * (factor in "+-"), match) for factor in factors)
    return match["before"] + ", ".join(points)


def _times(factor: str, pair: re.Match[str]) -> str:
    x1, x2 = (f"⟮{factor}⟯·⟮{pair[name]}⟯" for name in ("x1", "x2"))
    return f"{pair['open']}{x1}{pair['comma']}{x2}{pair['close']}"


def _with_each_sign(point: str, together: bool) -> str:
    """(±1, ±1) is four points, or two in a text that also writes ∓."""
    if together:
        points = [point.translate(str.maketrans("±∓", signs)) for signs in ("+-", "-+")]
    else:
        template = point.replace("±", "%s")
        points = [template % signs for signs in product("+-", repeat=point.count("±"))]
    return ", ".join(dict.fromkeys(points))


@lru_cache(1000)
def _decimal(term: str) -> str:
    if "⟮" not in term:
        return term
    checkpoint()
    formula = term.rstrip(".")  # which ends the sentence
    try:
        value = read_number(formula.replace("⟮", "(").replace("⟯", ")"))
    except InputError:
        return term
    return repr(value + 0.0).removesuffix(".0") + term[len(formula) :]
