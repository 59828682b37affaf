"""How a feature plugs into a session. The session itself knows none of them."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from playground.scene.record import Command

Function = TypeVar("Function")
Value = TypeVar("Value")

# "connection": on the server only, and freed when the visitor goes. "tab": it outlives a reload and
# a restart of the server. "browser": it outlives the tab too, and every new tab gets it.
Lifetime: TypeAlias = Literal["connection", "tab", "browser"]


@dataclass(frozen=True)
class StateKey(Generic[Value]):
    """Names a feature's own state: `session[key]` is its value, or None.

    A value that outlives the connection is sent as JSON, so it must be an immutable `Record`.
    """

    name: str
    type: type[Value]
    lifetime: Lifetime = "tab"
    is_undone: bool = False  # a change to it is an undo step


class Hook(Generic[Function]):
    """An extension point: a place where the page calls whatever functions the features give it."""

    def calls(self, function: Function) -> "tuple[Hook[Function], Function]":
        """An entry for `Feature.hooks`."""
        return self, function


@dataclass(frozen=True)
class Feature:
    """All that a folder of `features/` adds to the page."""

    commands: tuple[type[Command], ...] = ()
    state: tuple[StateKey[Any], ...] = ()
    hooks: tuple[tuple[Hook[Any], Any], ...] = ()
