"""Marks and words that a feature adds to the canvas."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from playground.figures.marks import Trace
from playground.scene.record import Point
from playground.ui.blocks import Binding, Button, LegendItem


class Handle(Struct, frozen=True):
    """A place on the canvas that can be dragged, or moved by keys. Its layer draws it."""

    label: str
    binding: Binding
    point: Point


class Layer(NamedTuple):
    under: Sequence[Trace] = ()  # the points
    over: Sequence[Trace] = ()
    keys: Sequence[LegendItem] = ()
    handles: Sequence[Handle] = ()
    status: str = ""  # Markdown, after the training errors
    advice: tuple[str, Button] | None = None  # a sentence under the status, and its remedy
