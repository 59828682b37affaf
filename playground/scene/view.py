"""How a problem is shown: the axes, the open tab, and what each view has been set to.

The fields' names and defaults are the saved format, and are what a lesson file writes.
"""

from enum import Enum, auto
from typing import Annotated, Literal, Self, get_type_hints

import numpy as np
from msgspec import Meta

from playground import limits
from playground.errors import InputError
from playground.maths.arrays import Points
from playground.scene.attempt import Attempt
from playground.scene.comparison import Comparison
from playground.scene.problem import Problem
from playground.scene.record import Coordinate, Index, Length, Name, Point, Record
from playground.text.language import _

PRACTICE = {"tab": "Solution", "panel": "Try"}  # where a student's attempt is made


class Window(Record, frozen=True):
    """What the square canvas shows. The two halves differ only while standardising."""

    x: Coordinate = 0.0
    y: Coordinate = 0.0
    half_width: Length = 3.0
    half_height: Length = 3.0

    def __post_init__(self) -> None:
        if self.half_width < 1e-12 * abs(self.x) or self.half_height < 1e-12 * abs(self.y):
            raise InputError(_("The axes cannot be zoomed in that far."))

    @classmethod
    def around(cls, problem: Problem) -> Self:
        """All the points, with axes that are equal in the units that the SVM sees."""
        points = problem.arrays()[0]
        if len(points) == 0:
            return cls()
        low, high, scale = points.min(axis=0), points.max(axis=0), problem.units(points).scale
        center = (low + high) / 2
        halves = scale * (0.6 * ((high - low) / scale).max() or 3.0)
        halves = np.maximum(halves, 1e-9 * np.abs(center).max()).clip(1e-100, 1e102)
        return cls(*center.tolist(), *halves.tolist())

    @property
    def corners(self) -> Points:
        halves = np.array([self.half_width, self.half_height])
        return np.array([self.x, self.y]) + np.array([-halves, halves])


class Camera(Record, frozen=True):
    """Where a 3-D view is seen from, in degrees."""

    azimuth: Annotated[float, Meta(ge=-360, le=360)] = 40.0
    elevation: Annotated[float, Meta(ge=-90, le=90)] = 12.0
    zoom: Annotated[float, Meta(ge=0.2, le=20)] = 1.0


class Source(Record, frozen=True):
    """The generated preset that the points were drawn from."""

    preset: Name
    size: Annotated[int, Meta(ge=2, le=limits.MAX_POINTS)]
    noise: Annotated[float, Meta(ge=0, le=1)]
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    swapped: bool = False


class TableColumn(Record, frozen=True):
    """One column of the table that the points were read from."""

    position: Annotated[int, Meta(ge=0, lt=2**15)]  # from 0
    heading: Name | None = None
    feature: Annotated[int, Meta(ge=0)] | None = None  # its index in a LIBSVM file


class Columns(Record, frozen=True):
    """How the points were read from a table. A test file is read in the same way."""

    # x₁, then x₂ if there is one, then the label.
    chosen: Annotated[tuple[TableColumn, ...], Meta(min_length=2, max_length=3)]
    count: Annotated[int, Meta(ge=2, le=2**15)]  # of the table's columns
    classes: tuple[Name, Name]  # as the table spells them, the −1 class first
    other_classes: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()  # that were left out
    has_header: bool = True
    is_transposed: bool = False
    decimal_mark: Literal[".", ","] | None = None  # as the user answered, if they were asked


class Role(Enum):
    """How Undo and new data treat a field of the `View`.

    A field with no role starts afresh with new data, and Undo restores it only if the step that
    is undone had changed it.
    """

    UNDONE = auto()  # it is the user's work, so a change to it is an undo step
    NAMES_POINT = auto()  # it is a point's index, so Undo restores it with the points
    KEPT = auto()  # it has nothing to do with the data, so it stays when they are replaced


UNDONE, NAMES_POINT, KEPT = Role


class View(Record, frozen=True):
    """Everything in a scene but the problem. Changing any of it never solves again."""

    # What is known about the data.
    axis_names: Annotated[tuple[Name, Name], UNDONE] = ("x₁", "x₂")
    class_names: Annotated[tuple[Name, Name], UNDONE] = ("−1", "+1")
    source: Annotated[Source | None, UNDONE] = None
    columns: Annotated[Columns | None, UNDONE] = None
    tests: Annotated[Problem | None, UNDONE] = None  # never trained on; its settings are unused

    # Every view.
    tab: Annotated[Name, KEPT] = "Lift"
    panel: Annotated[Name, KEPT] = ""  # the tab's default opens if it has none of this name
    enlarged: Annotated[bool, KEPT] = False  # the open view fills the screen
    hidden: Annotated[bool, KEPT] = False  # the solution is not shown
    selection: Annotated[Index | None, NAMES_POINT] = None

    # The canvas.
    window: Window = Window()
    probe: Annotated[Point | None, UNDONE] = None
    pinned: Annotated[Problem | None, UNDONE] = None
    slack_segments: Annotated[bool, KEPT] = False
    hulls: Annotated[bool, KEPT] = False  # draw the convex hulls and their closest pair
    snap: Annotated[bool, KEPT] = False
    shows_new: Annotated[bool, KEPT] = False  # draw the unseen points

    # Lift.
    bend: Annotated[float, Meta(ge=0, le=1)] = 1.0
    camera: Annotated[Camera, KEPT] = Camera()
    stretch: bool = False  # of a 3-D view's height
    cone: bool = False  # in place of the kernel's own explicit map

    # Compare.
    comparison: Annotated[Comparison, KEPT, UNDONE] = Comparison()

    # Multipliers.
    sort: Name = ""  # the column that orders the table of points
    first_row: Index = 0
    residuals: bool = False  # the KKT conditions are shown with their numerical residuals

    # Solution.
    attempt: Annotated[Attempt, UNDONE] = Attempt()
    sections_shown: Index | None = None  # of a long working; None is all of them
    derivation: bool = False  # write out how the dual follows from the Lagrangian

    # Kernel.
    partner: Annotated[Index, NAMES_POINT] = 1  # the z of the pair, whose x is the selection

    # Perceptron.
    perceptron_step: Index = 0

    @property
    def is_practice(self) -> bool:
        """Whether the panel for a student's attempt is open."""
        return {"tab": self.tab, "panel": self.panel} == PRACTICE


_HINTS = get_type_hints(View, include_extras=True)
FIELDS_BY_ROLE = {
    role: tuple(name for name, hint in _HINTS.items() if role in getattr(hint, "__metadata__", ()))
    for role in Role
}
