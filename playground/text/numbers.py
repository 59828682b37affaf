"""Numbers as plain text, the same on the page and in the command."""

import math
from collections.abc import Iterable

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    if math.isinf(value):
        return "∞"
    text = rounded(value, digits)
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def rounded(value: float, digits: int) -> str:
    """To this many significant digits, or to a whole number if that is longer and under a million.

    So no zero stands for a digit that was rounded away: 2744 is never 2740.
    """
    text = f"{value + 0.0:.{digits}g}"
    return f"{value:.0f}" if "e+" in text and abs(value) < 999_999.5 else text


def decision(value: float, digits: int = 4) -> str:
    """A value of y or b. The margins are at ±1, so 1e-17 is rounding error and is written as 0."""
    return number(round(value, 12), digits)


def point(coordinates: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in coordinates)})"


def signed(label: float) -> str:
    return "+1" if label > 0 else "−1"


def subscript(index: int) -> str:
    """A point's number as a subscript. Points are numbered from 1."""
    return str(index + 1).translate(SUBSCRIPTS)


def interval(low: float, high: float) -> str:
    """An interval of b, with enough digits to tell its ends apart."""
    digits = next((d for d in range(3, 17) if decision(low, d) != decision(high, d)), 17)
    return f"[{decision(low, digits)}, {decision(high, digits)}]"
