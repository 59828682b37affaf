"""Where a view leaves slow work, and what it wants to find again in the next frame."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

Value = TypeVar("Value")


class AsyncResult(NamedTuple, Generic[Value]):
    value: Value | None  # the newest there is, perhaps for earlier inputs
    is_current: bool  # it belongs to these inputs
    is_done: bool


class ViewContext:
    """Runs a view's slow work and holds its caches. This base class runs it at once, for tests.

    The page's subclass, `Jobs`, works in the background and forgets what is no longer wanted.
    """

    in_gesture = False

    def kept(self, name: str, make: Callable[[], Value]) -> Value:
        """The same object from frame to frame, such as a warm solver."""
        return make()

    def held(self, name: str, value: Value) -> Value:
        """The value as it was when the gesture began, such as an axis."""
        return value

    def later(
        self, name: str, inputs: object, compute: Callable[[], Value], live: bool = False
    ) -> AsyncResult[Value]:
        """Computed once for equal inputs, and not during a gesture, unless it is `live`."""
        return self.stepwise(name, inputs, lambda: iter([compute()]), live)

    def stepwise(
        self, name: str, inputs: object, steps: Callable[[], Iterator[Value]], live: bool = False
    ) -> AsyncResult[Value]:
        """Like `later`, for work that shows each step as it is reached."""
        last = deque(steps(), maxlen=1)
        return AsyncResult(last[0] if last else None, is_current=True, is_done=True)
