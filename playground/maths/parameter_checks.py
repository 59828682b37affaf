"""Checks of a kernel's parameters. Each returns a plain Python number or raises InputError."""

import math
from numbers import Real

from playground.errors import InputError
from playground.text.language import _


def whole_degree(value: float, most: int) -> int:
    if _is_number(value) and value in range(1, most + 1):
        return int(value)
    raise InputError(
        _(
            "The degree must be a whole number from 1 to {most}, not {value}.",
            most=most,
            value=repr(value),
        )
    )


def positive(name: str, value: float, may_be_zero: bool = False) -> float:
    if _is_number(value) and (0 < value < math.inf or (may_be_zero and value == 0)):
        return float(value)
    given = {"name": name, "value": repr(value)}
    raise InputError(
        _("{name} must be a finite number, 0 or more, not {value}.", **given)
        if may_be_zero
        else _("{name} must be a finite number, greater than 0, not {value}.", **given)
    )


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
