"""Checks what the caller of `widget` or `show` gave, and turns it into the parts of a scene."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from playground.deadline import Deadline, numerical_limits
from playground.errors import InputError
from playground.formula.kernels import TypedKernel
from playground.limits import MAX_NAME_CHARACTERS
from playground.maths.arrays import Points, checked_points, column_names
from playground.maths.kernels import KernelFunction
from playground.scene.field_errors import one_of
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import changed
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS
from playground.scene.view import View, Window
from playground.solver import inputs
from playground.text.language import _
from playground.views.tabs import TABS

UNNAMED = View()
MIN_FILL = 0.25  # points that span less of the axes than this get new ones


@dataclass(frozen=True)
class Data:
    """The caller's points, with the labels and the column names that a scene cannot hold."""

    problem: Problem = field(default_factory=Problem)  # its settings are unused
    classes: tuple[Any, Any] = (-1, 1)
    columns: tuple[Hashable, ...] | None = None

    @classmethod
    def of(cls, points: ArrayLike | None, labels: ArrayLike | None) -> Self:
        """Raises what `fit` would. With neither points nor labels, there are no points."""
        if points is None and labels is None:
            return cls()
        if points is None or labels is None:
            raise InputError(_("Give both the points and their labels, or neither."))
        x = checked_points(points)
        t, classes = inputs.checked_labels(labels, len(x))
        negative, positive = classes.tolist()
        return cls(
            Problem.of(in_plane(x), t, Settings()), (negative, positive), column_names(points)
        )

    @property
    def class_names(self) -> tuple[str, str]:
        return UNNAMED.class_names if self.classes == (-1, 1) else _names(self.classes)

    @property
    def axis_names(self) -> tuple[str, str]:
        is_unnamed = self.columns in (None, (0, 1))  # pandas numbers unnamed columns
        return UNNAMED.axis_names if is_unnamed else _names(self.columns or ())

    def classes_in(self, view: View) -> NDArray[Any]:
        """The labels of −1 and +1 in a scene, where the user may have swapped or replaced them."""
        if view.class_names in (self.class_names, UNNAMED.class_names):
            return np.array(self.classes)
        is_swapped = view.class_names[::-1] == self.class_names
        return np.array(self.classes[::-1] if is_swapped else view.class_names)

    def columns_in(self, view: View) -> tuple[Hashable, ...] | None:
        """The column names, unless the user has since opened a file with others."""
        return self.columns if view.axis_names in (self.axis_names, UNNAMED.axis_names) else None

    def put_in(self, scene: Scene) -> Scene:
        """The scene with these points. Its axes stay if they suit them, as in an animation."""
        points, labels = self.problem.points, self.problem.labels
        origins = None if len(points) == len(scene.problem.points) else [None] * len(points)
        new = scene.with_points(points, labels, origins).viewed(
            axis_names=self.axis_names, class_names=self.class_names, source=None, columns=None
        )
        return new if scene.problem.points and _suits(scene.view.window, new) else new.fitted()


def _names(pair: Sequence[object]) -> tuple[str, str]:
    first, second = (str(item)[:MAX_NAME_CHARACTERS] for item in pair)
    return first, second


def _suits(window: Window, scene: Scene) -> bool:
    points, (low, high) = scene.problem.arrays()[0], window.corners
    fills = Window.around(scene.problem).half_width >= MIN_FILL * window.half_width
    return fills and bool(np.all((low <= points) & (points <= high)))


def in_plane(points: Points) -> Points:
    if points.shape[1] != 2:
        raise InputError(
            _(
                "The canvas shows points with two coordinates, but these have {count}. "
                "Give two columns, or use playground.fit, which takes any number.",
                count=points.shape[1],
            )
        )
    return points


def kernel_settings(kernel: KernelFunction | str, data: Data) -> dict[str, Any]:
    """The fields of `Settings` that name this kernel."""
    points = data.problem.arrays()[0]
    with numerical_limits():
        checked = inputs.checked_kernel(
            kernel, points if len(points) else np.ones((1, 2)), Deadline()
        )
    if isinstance(kernel, TypedKernel):
        return {"kernel": "formula", "formula": kernel.text}
    for name, spec in KERNELS.items():
        if spec.build is type(checked):
            values = {p.field: type(p.default)(getattr(checked, p.name)) for p in spec.parameters}
            changed(Settings(), values)  # raises if one is beyond what a scene holds
            return {"kernel": name, **values}
    raise InputError(
        _(
            "The playground cannot show a kernel that is a Python function. Give Linear(), "
            "Polynomial(...) or RBF(...), or type the formula under More, Custom."
        )
    )


def under_penalty(settings: Settings, C: float) -> Settings:
    """These settings with this C. An infinite one is the hard margin."""
    if math.isinf(C):
        return replace(settings, margin="hard")
    return changed(
        settings, {"C": C, "margin": settings.margin if settings.rule.has_slack else "soft"}
    )


def checked_views(views: Sequence[str] | str | None) -> tuple[str, ...] | None:
    """The tabs' own names, whatever the case that they were given in."""
    if views is None:
        return None
    names = [str(view) for view in np.atleast_1d(views)]
    for name in names:
        if name.capitalize() not in TABS:
            raise InputError(one_of(_("view"), list(TABS), name))
    return tuple(dict.fromkeys(name.capitalize() for name in names))
