"""Numbers as plain text, the same on the page and in the command."""

import math
from collections.abc import Iterable

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    if math.isinf(value):
        return "∞"
    text = f"{value + 0.0:.{digits}g}"
    if "e+" in text and abs(value) < 1e6:
        text = f"{float(text):.0f}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def decision(value: float) -> str:
    """A value of y, whose scale is set by the margins at ±1. So 1e-17 is rounding, and 0."""
    return number(round(value, 12), 4)


def point(coordinates: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in coordinates)})"


def signed(label: float) -> str:
    return "+1" if label > 0 else "−1"


def subscript(index: int) -> str:
    """Points are numbered from 1."""
    return str(index + 1).translate(SUBSCRIPTS)


def interval(low: float, high: float) -> str:
    """With enough digits to tell its ends apart."""
    digits = next((d for d in range(3, 17) if number(low, d) != number(high, d)), 17)
    return f"[{number(low, digits)}, {number(high, digits)}]"
