"""The value of a term on arrays of coordinates, in their precision."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from playground.formula.terms import FUNCTIONS, SCALAR, Term, matrix_product

Value: TypeAlias = Any  # an array or a scalar, or a tuple of them for a vector or a matrix


def _dot(u: Value, v: Value) -> Value:
    return u[0] * v[0] + u[1] * v[1]


OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": lambda *parts: reduce(np.add, parts),
    "*": lambda *parts: reduce(np.multiply, parts),
    **{"/": np.divide, "^": np.power, "_1": lambda v: v[0], "_2": lambda v: v[1]},
    **{"negative": np.negative, "min": np.minimum, "max": np.maximum},
    **{name: getattr(np, name) for name in FUNCTIONS},
    "·": _dot,
    "norm": lambda v: np.sqrt(_dot(v, v)),
    "norm1": lambda v: np.abs(v[0]) + np.abs(v[1]),
}


def evaluate(term: Term, x: Value, z: Value = (None, None)) -> Value:
    """The term's value, or NaN or inf where it has none. x and z are pairs of arrays."""
    real = np.result_type(x[0], np.float64).type
    known = {"x": x, "x1": x[0], "x2": x[1], "z": z, "z1": z[0], "z2": z[1]}
    known |= {"pi": np.arccos(real(-1)), "e": np.exp(real(1))}

    def value(term: Term) -> Value:
        match term:
            case Term(name, ()):
                return real(name) if term.is_number else known[name]
            case Term("^", (Term("norm", (vector,)), Term("2"))):  # spares a root and a square
                v = value(vector)
                return _dot(v, v)
        parts = [value(part) for part in term.parts]
        if term.name == "matrix":
            return tuple(parts)
        if term.name == "@":
            return tuple(matrix_product(parts[0], parts[1], _dot))
        operation = OPERATIONS[term.name]
        if term.size == SCALAR:
            return operation(*parts)
        return tuple(
            operation(*(part[entry] if isinstance(part, tuple) else part for part in parts))
            for entry in range(term.size)
        )

    with np.errstate(all="ignore"):
        return value(term)


def constant_value(term: Term) -> float:
    """Worked out in extended precision, so that 10^-1 and 1/(2 × √2²) round as they should."""
    with np.errstate(over="ignore"):
        return float(evaluate(term, np.zeros(2, np.longdouble)))


def is_finite(constant: Term) -> bool:
    return bool(np.isfinite(evaluate(constant, np.zeros(2))).all())
