"""What a session has to say or to give: a notice, work in progress, or a file."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from playground.ui.blocks import Button

Result = TypeVar("Result")
# Slow work. It returns its result, or is a generator that first yields what share is done.
Compute: TypeAlias = Callable[[], Result | Generator[float, None, Result]]


class Notice(NamedTuple):
    text: str
    is_error: bool = False
    remedies: tuple[Button, ...] = ()


@dataclass(eq=False)
class Task:
    """Slow work for a command. `compute` runs in another thread and must not touch the session.

    `finish` then gets its result, and may change the session.
    """

    label: str
    compute: Compute[Any]
    finish: Callable[[Any], None]
    share: float | None = None  # how much is done, if `compute` says

    def run(self) -> Generator[tuple[Any] | None, None, None]:
        """Yields None whenever `share` has risen, and at last the result in a tuple."""
        result = self.compute()
        while isinstance(steps := result, Generator):
            try:
                self.share = next(steps)
                yield None
            except StopIteration as stop:
                result = stop.value
        yield (result,)


class Download(Struct, frozen=True):
    name: str
    mime: str
    data: bytes
