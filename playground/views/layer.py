"""Marks and words that a feature adds to the canvas."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from playground.drawing.marks import Trace
from playground.scene.record import Point
from playground.views.blocks import Binding, Key


class Handle(Struct, frozen=True):
    """A place on the canvas that can be dragged, or moved by keys. Its layer draws it."""

    label: str
    binding: Binding
    point: Point


class Layer(NamedTuple):
    under: Sequence[Trace] = ()  # the points
    over: Sequence[Trace] = ()
    keys: Sequence[Key] = ()
    handles: Sequence[Handle] = ()
    status: str = ""  # Markdown, after the training errors
