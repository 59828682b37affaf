"""The values that the Compare tab sets side by side."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

from msgspec import Meta, defstruct

from playground.scene.record import Positive, Record
from playground.scene.specs.kernels import PARAMETERS

Penalty: TypeAlias = Annotated[Positive, Meta(title="C")]
Penalties: TypeAlias = Annotated[tuple[Penalty, ...], Meta(min_length=2, max_length=6)]


class _ValuesOfC(Record, frozen=True):
    penalties: Penalties = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)  # where only C varies
    C: tuple[Penalty, Penalty, Penalty] = (0.1, 1.0, 1000.0)  # the columns of the grid


if TYPE_CHECKING:
    Comparison = _ValuesOfC
else:
    # Each kernel parameter that can be compared adds a field with its three values.
    _fields = [
        (field, tuple[p.annotation, p.annotation, p.annotation], p.compared)
        for field, p in PARAMETERS.items()
        if p.compared
    ]
    Comparison = defstruct("Comparison", _fields, bases=(_ValuesOfC,), frozen=True)
