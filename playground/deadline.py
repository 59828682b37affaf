"""What a solve may spend, and what to say when it runs out."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from playground.errors import SolverLimitError
from playground.limits import MAX_SOLVE_SECONDS
from playground.text.language import _

# 80 MB. A solve holds a few arrays of at most twice this, which keeps it under 1 GiB.
MAX_ENTRIES = 10_000_000


# A server sets this. It may hold long work back, and returns for how many seconds it did. Where
# the work is no longer wanted it raises `Cancelled`.
pacer: ContextVar[Callable[[], float]] = ContextVar("pacer", default=lambda: 0.0)


class Cancelled(BaseException):
    """Nobody is waiting for this work any more."""


def checkpoint() -> float:
    """Long work calls this every few milliseconds, so that others get their turn."""
    return pacer.get()()


class Deadline:
    def __init__(self, seconds: float = MAX_SOLVE_SECONDS) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def check(self) -> None:
        self._end += checkpoint()  # time spent waiting for others does not count
        if self.passed:
            raise SolverLimitError(
                _(
                    "The solve was stopped at its time limit of {seconds} s. "
                    "Use fewer points, a smaller C or a wider kernel (a smaller γ).",
                    seconds=f"{self._seconds:g}",
                )
            )


@contextmanager
def numerical_limits() -> Iterator[None]:
    """NumPy's ways of giving up become ours. What only overflows fails the certificate."""
    try:
        with np.errstate(all="ignore"):
            yield
    except MemoryError as error:
        raise out_of_memory() from error
    except (np.linalg.LinAlgError, OverflowError) as error:
        raise out_of_precision() from error


def out_of_memory() -> SolverLimitError:
    return SolverLimitError(
        _(
            "The solve would pass its memory limit of 1 GiB. "
            "Use fewer points or a wider kernel (a smaller γ)."
        )
    )


def out_of_precision() -> SolverLimitError:
    return SolverLimitError(
        _(
            "Floating-point precision ran out: the kernel's values or the multipliers are too "
            "extreme. Standardise (scale) the data, or use a soft margin with a smaller C."
        )
    )
