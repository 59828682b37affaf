"""Support vector machines whose every answer is checked against the KKT conditions.

These names are the public interface. Everything else in the package is internal.
"""

from playground.errors import InputError, NotSeparableError, SolverLimitError
from playground.maths.kernels import RBF, Linear, Polynomial
from playground.maths.solution import Solution
from playground.numerics.fit import fit

__all__ = [
    "RBF",
    "InputError",
    "Linear",
    "NotSeparableError",
    "Polynomial",
    "Solution",
    "SolverLimitError",
    "fit",
]
