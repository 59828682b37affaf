"""The value of a term on arrays of coordinates, in their precision."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from playground.formula.terms import FUNCTIONS, Term

Value: TypeAlias = Any  # an array or a scalar, or a pair of them for a vector


def _dot(u: Value, v: Value) -> Value:
    return u[0] * v[0] + u[1] * v[1]


OPERATIONS: dict[str, Callable[..., Value]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power},
    **{"negative": np.negative, "min": np.minimum, "max": np.maximum},
    **{name: getattr(np, name) for name in FUNCTIONS},
    "·": _dot,
    "norm": lambda v: np.sqrt(_dot(v, v)),
    "norm1": lambda v: np.abs(v[0]) + np.abs(v[1]),
}


def evaluate(term: Term, x: Value, z: Value = (None, None)) -> Value:
    """x and z are pairs of arrays that broadcast. Where the term is undefined, NaN or inf."""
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
        operation, parts = OPERATIONS[term.name], [value(part) for part in term.parts]
        if not term.is_vector:
            return operation(*parts)
        return tuple(
            operation(*(part[axis] if isinstance(part, tuple) else part for part in parts))
            for axis in (0, 1)
        )

    with np.errstate(all="ignore"):
        return value(term)
