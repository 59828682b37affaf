"""The three documented errors. Each message names the cause and the way out."""

from typing import Any

from numpy.typing import NDArray


class InputError(ValueError):
    """Bad input, or a function that is not a kernel on these points."""


class NotSeparableError(ValueError):
    """The hard margin has no solution.

    `witness` holds each point's weight in a point common to both classes' convex hulls in
    feature space. Each class's weights add up to 1.
    """

    def __init__(self, message: str, witness: NDArray[Any]) -> None:
        super().__init__(message)
        self.witness = witness

    def __reduce__(self) -> tuple[type, tuple[str, NDArray[Any]]]:
        return type(self), (str(self), self.witness)


class SolverLimitError(RuntimeError):
    """Time, memory or precision ran out with no usable answer."""
