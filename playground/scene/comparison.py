"""What the Compare tab sets side by side."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from playground.maths.kernels import MAX_DEGREE
from playground.scene.record import Positive, Record

Degree: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_DEGREE)]
Penalties: TypeAlias = Annotated[tuple[Positive, ...], Meta(min_length=2, max_length=6)]


class Comparison(Record, frozen=True):
    """`penalties` are for C alone. The others are named after the setting that they vary."""

    penalties: Penalties = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
    C: tuple[Positive, Positive, Positive] = (0.1, 1.0, 1000.0)
    rbf_gamma: tuple[Positive, Positive, Positive] = (0.1, 1.0, 30.0)
    degree: tuple[Degree, Degree, Degree] = (2, 3, 6)
