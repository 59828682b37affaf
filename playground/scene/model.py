"""A scene is an immutable pair: the `Problem` to solve, and the `View` of its solution.

These fields, their names and their defaults are the saved format (see `files.py`).
"""

import math
from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Self

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from playground import limits
from playground.analysis.scaling import UNCHANGED, Scaler, standardized
from playground.errors import InputError
from playground.formula import EXAMPLES
from playground.maths.arrays import Points, Vector
from playground.maths.kernels import MAX_DEGREE, Kernel
from playground.maths.kkt import Loss
from playground.scene.attempt import Attempt
from playground.scene.comparison import Comparison
from playground.scene.kernels import KERNELS, KernelSpec
from playground.scene.margins import MARGINS, Margin
from playground.scene.record import Coordinate, Index, Label, Length, Name, Point, Positive, Record
from playground.text.language import _, whole


class Settings(Record, frozen=True):
    """Each kernel keeps its own parameters, so that switching away and back loses nothing."""

    kernel: str = "linear"
    degree: Annotated[int, Meta(ge=1, le=MAX_DEGREE)] = 2
    gamma: Positive = 1.0
    coef0: Annotated[float, Meta(ge=0, le=1e300)] = 0.0
    rbf_gamma: Positive = 1.0
    formula: Annotated[str, Meta(max_length=limits.MAX_FORMULA_CHARACTERS)] = EXAMPLES["Laplacian"]
    margin: str = "soft"
    C: Positive = 1.0
    standardize: bool = False

    def __post_init__(self) -> None:
        for name, known in ((self.kernel, KERNELS), (self.margin, MARGINS)):
            if name not in known:
                raise ValueError(f"{name[:40]!r} is not one of {', '.join(known)}")

    @property
    def entry(self) -> KernelSpec:
        return KERNELS[self.kernel]

    @property
    def rule(self) -> Margin:
        return MARGINS[self.margin]

    def kernel_function(self) -> Kernel:
        return self.entry.build(self)

    @property
    def penalty(self) -> float:
        return self.C if self.rule.has_slack else math.inf

    @property
    def loss(self) -> Loss:
        return self.rule.loss


class Problem(Record, frozen=True):
    """All that a solve depends on."""

    points: tuple[Point, ...] = ()
    labels: tuple[Label, ...] = ()
    settings: Settings = Settings()

    def __post_init__(self) -> None:
        if len(self.points) != len(self.labels):
            counts = {"points": len(self.points), "labels": len(self.labels)}
            raise InputError(_("There are {points} points but {labels} labels.", **counts))
        if len(self.points) > limits.MAX_POINTS:
            most = whole(limits.MAX_POINTS)
            raise InputError(
                _("A scene holds at most {most} points. Erase some, or use a sample.", most=most)
            )

    @classmethod
    def of(cls, points: Points, labels: Iterable[float], settings: Settings) -> Self:
        rows = tuple((x1, x2) for x1, x2 in points.tolist())
        return cls(rows, tuple(1 if label > 0 else -1 for label in labels), settings)

    def arrays(self) -> tuple[Points, Vector]:
        points = np.fromiter(chain.from_iterable(self.points), float, 2 * len(self.points))
        return points.reshape(-1, 2), np.array(self.labels, dtype=float)

    def units(self, points: Points) -> Scaler:
        return standardized(points) if self.settings.standardize else UNCHANGED

    def added(self, point: Point, label: Label) -> "Problem":
        return Problem((*self.points, point), (*self.labels, label), self.settings)

    def moved(self, index: int, to: Point) -> "Problem":
        return replace(self, points=(*self.points[:index], to, *self.points[index + 1 :]))

    def flipped(self, index: int) -> "Problem":
        labels = self.labels
        return replace(self, labels=(*labels[:index], -labels[index], *labels[index + 1 :]))

    def without(self, index: int) -> "Problem":
        points, labels = self.points, self.labels
        return Problem(
            points[:index] + points[index + 1 :],
            labels[:index] + labels[index + 1 :],
            self.settings,
        )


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


class View(Record, frozen=True):
    """Changing any of this never solves again."""

    window: Window = Window()
    axis_names: tuple[Name, Name] = ("x₁", "x₂")
    class_names: tuple[Name, Name] = ("−1", "+1")
    tab: Name = "Lift"
    panel: Name = ""  # which part of the tab is open; its default, if it has none of this name
    selection: Index | None = None
    partner: Index = 1  # the z of the Kernel tab's pair; x is the selection
    probe: Point | None = None
    pinned: Problem | None = None
    slack_segments: bool = False
    snap: bool = False
    bend: Annotated[float, Meta(ge=0, le=1)] = 1.0
    perceptron_step: Index = 0
    camera: Camera = Camera()
    stretch: bool = False  # of a 3-D view's height
    cone: bool = False  # in place of the kernel's own explicit map
    hidden: bool = False  # the solution is kept from view
    sort: Name = ""  # the column that orders the table of points
    first_row: Index = 0  # of that table
    source: Source | None = None
    tests: Problem | None = None  # points that are never trained on; their settings are not used
    shows_new: bool = False  # draw the unseen points on the canvas
    comparison: Comparison = Comparison()
    attempt: Attempt = Attempt()


class Scene(Record, frozen=True):
    problem: Problem = Problem()
    view: View = View()

    def __post_init__(self) -> None:
        if self.view.selection is not None and self.view.selection >= len(self.problem.points):
            raise InputError(_("The selected point does not exist."))

    def viewed(self, **changes: object) -> "Scene":
        return Scene(self.problem, replace(self.view, **changes))

    def seen_as(self, view: View) -> "Scene":
        """These data, through those parts of another view that have nothing to do with data."""
        kept = (
            "tab",
            "panel",
            "snap",
            "slack_segments",
            "camera",
            "shows_new",
            "comparison",
            "hidden",
        )
        return self.viewed(**{name: getattr(view, name) for name in kept})

    def under(self, settings: Settings) -> "Scene":
        """Standardising changes what equal axes are, so then the window is fitted again."""
        scene = Scene(replace(self.problem, settings=settings), self.view)
        return (
            scene if settings.standardize == self.problem.settings.standardize else scene.fitted()
        )

    def fitted(self) -> "Scene":
        return self.viewed(window=Window.around(self.problem))
