"""A student's attempt at the problem, as it is saved. `attempt_values.py` evaluates it."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from playground.limits import MAX_POINTS
from playground.scene.record import Coordinate, Index, Name, Point, Record

AttemptTask: TypeAlias = Literal["street", "marks", "dual", "weights", "multipliers"]

MAX_MULTIPLIERS = 15  # that a student sets by hand: as many points as the canvas numbers
MAX_WEIGHTS = 9  # that a student types: those of (x·z + 1)³


class StreetHandles(Record, frozen=True):
    """A street in the user's coordinates: two points of its line, and one of either margin."""

    start: Point
    end: Point
    edge: Point


class PaperWork(Record, frozen=True, omit_defaults=True):
    """An answer worked on paper, as it was typed. The text tells 1/3 from a rounded 0.33."""

    weights: Annotated[tuple[Name, ...], Meta(max_length=MAX_WEIGHTS)] = ("",) * MAX_WEIGHTS
    bias: Name = ""
    multipliers: Annotated[tuple[Name, ...], Meta(max_length=MAX_MULTIPLIERS)] = (
        "",
    ) * MAX_MULTIPLIERS

    def __post_init__(self) -> None:
        """A lesson may give only the first few, yet every box needs its place."""
        for name, count in (("weights", MAX_WEIGHTS), ("multipliers", MAX_MULTIPLIERS)):
            force_setattr(self, name, (*getattr(self, name), *[""] * count)[:count])


class Attempt(Record, frozen=True):
    """What the student has done in each task, and which task is open."""

    task: AttemptTask | None = None  # None is the street if one can be drawn, or else the marks
    street: StreetHandles | None = None
    marks: Annotated[tuple[Index, ...], Meta(max_length=MAX_POINTS)] = ()
    multipliers: Annotated[tuple[Coordinate, ...], Meta(max_length=MAX_POINTS)] = ()  # then zeros
    moved: Index | None = None  # the λ that the slider sets
    partner: Index | None = None  # the λ that follows it, to keep Σλt = 0
    shows_smo: bool = False  # the arithmetic of the best step for that pair
    paper: PaperWork = PaperWork()
    code: Name = ""  # of the exercise, for as long as the problem is unchanged

    def renumbered(self, origins: Sequence[int | None]) -> "Attempt":
        """The same attempt once the points have changed. `origins` has each one's former index."""
        now = {old: new for new, old in enumerate(origins) if old is not None}
        given = {now[old]: value for old, value in enumerate(self.multipliers) if old in now}
        texts = dict[int | None, str](enumerate(self.paper.multipliers))
        typed = tuple(texts.get(old, "") for old in origins[:MAX_MULTIPLIERS])
        return replace(
            self,
            paper=PaperWork(self.paper.weights, self.paper.bias, typed),
            marks=tuple(sorted(now[old] for old in self.marks if old in now)),
            multipliers=tuple(given.get(k, 0.0) for k in range(max(given, default=-1) + 1)),
            moved=None if self.moved is None else now.get(self.moved),
            partner=None if self.partner is None else now.get(self.partner),
        )
