"""A student's attempt at the problem, as it is saved. `attempt_values.py` evaluates it."""

from collections.abc import Sequence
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

    def renumbered(self, origins: Sequence[int | None]) -> "Attempt":
        """The same attempt once the points have changed. `origins` has each one's former index."""
        now = {old: new for new, old in enumerate(origins) if old is not None}
        given = {now[old]: value for old, value in enumerate(self.multipliers) if old in now}
        return replace(
            self,
            marks=tuple(sorted(now[old] for old in self.marks if old in now)),
            multipliers=tuple(given.get(k, 0.0) for k in range(max(given, default=-1) + 1)),
            moved=None if self.moved is None else now.get(self.moved),
            partner=None if self.partner is None else now.get(self.partner),
        )
