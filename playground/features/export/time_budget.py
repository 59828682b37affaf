"""Time limits for exports. However large the scene, what would take too long is left out."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from playground.deadline import pacer
from playground.errors import SolverLimitError
from playground.text.language import _
from playground.ui.context import AsyncResult, Value, ViewContext

# This thread's own time, so that a busy server gives the same file as an idle one.
clock = time.thread_time

BudgetUsed: TypeAlias = Callable[[], float]  # returns the share used so far; at 1 it is spent


def time_budget(seconds: float) -> BudgetUsed:
    """Start a budget of this many seconds."""
    began = clock()
    return lambda: (clock() - began) / seconds


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Stop the work inside after this long, as the solver's own time limit would."""
    outer, end = pacer.get(), clock() + seconds

    def pace() -> float:
        if clock() >= end:
            raise SolverLimitError(_("This would take too long to export. See it in the app."))
        return outer()

    token = pacer.set(pace)
    try:
        yield
    finally:
        pacer.reset(token)


class TimeLimitedContext(ViewContext):
    """Runs a view's background work at once, caches it, and gives each piece a time limit.

    Work that once ran out of time gets none again. `overruns` counts the pieces cut short.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._done: list[tuple[str, object, AsyncResult[Any]]] = []
        self._too_slow: set[str] = set()
        self._kept: dict[str, Any] = {}
        self.overruns = 0

    def kept(self, name: str, make: Callable[[], Value]) -> Value:
        if name not in self._kept:
            self._kept[name] = make()
        return self._kept[name]

    def stepwise(
        self, name: str, inputs: object, steps: Callable[[], Iterator[Value]], live: bool = False
    ) -> AsyncResult[Value]:
        for earlier_name, earlier_inputs, work in self._done:
            if earlier_name == name and earlier_inputs == inputs:
                return work
        seconds, began = 0 if name in self._too_slow else self._seconds, clock()
        try:
            with time_limit(seconds):
                work = super().stepwise(name, inputs, steps)
        finally:
            if is_cut_short := clock() - began >= seconds:
                self._too_slow.add(name)
                self.overruns += 1
        if not is_cut_short:
            self._done.append((name, inputs, work))
        return work
