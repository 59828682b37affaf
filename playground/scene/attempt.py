"""A student's own attempt at the problem, as it is saved. `attempts.py` gives it its meaning."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from playground.limits import MAX_POINTS
from playground.scene.record import Coordinate, Index, Point, Record

AttemptTask: TypeAlias = Literal["street", "marks", "dual"]


class StreetHandles(Record, frozen=True):
    """A street in the user's coordinates: two points of its line, and one of either margin."""

    start: Point
    end: Point
    edge: Point


class Attempt(Record, frozen=True):
    task: AttemptTask | None = (
        None  # None is the street where one can be drawn, and otherwise the marks
    )
    street: StreetHandles | None = None
    marks: Annotated[tuple[Index, ...], Meta(max_length=MAX_POINTS)] = ()
    multipliers: Annotated[tuple[Coordinate, ...], Meta(max_length=MAX_POINTS)] = ()  # then zeros
    moved: Index | None = None  # the λ in hand
    partner: Index | None = None  # the λ that follows it, to keep Σλt = 0

    def without(self, index: int) -> "Attempt":
        """Once this point is erased, and those after it have moved up."""

        def renumbered(i: int | None) -> int | None:
            return None if i is None or i == index else i - (i > index)

        return replace(
            self,
            marks=tuple(i - (i > index) for i in self.marks if i != index),
            multipliers=self.multipliers[:index] + self.multipliers[index + 1 :],
            moved=renumbered(self.moved),
            partner=renumbered(self.partner),
        )

    def of_first(self, count: int) -> "Attempt":
        """Without what it says of any later point, such as one that an undo took away."""
        marks = tuple(i for i in self.marks if i < count)
        return replace(self, marks=marks, multipliers=self.multipliers[:count])
