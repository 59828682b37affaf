"""What a user can do to a scene, as data. Calling an edit on a scene gives the next scene."""

from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from playground.scene import attempt_values
from playground.scene.model import Scene
from playground.scene.presets.loading import current_source, drawn
from playground.scene.problem import Problem
from playground.scene.record import (
    Command,
    Coordinate,
    Index,
    Label,
    Point,
    Positive,
    Record,
    changed,
)
from playground.scene.settings import C_POWERS
from playground.scene.view import PRACTICE, View


class Change(Command, frozen=True):
    """A command that needs nothing but the scene. A gesture can preview one."""

    def __call__(self, scene: Scene) -> Scene:
        raise NotImplementedError


class Target(Record, frozen=True):
    """A point as the user saw it. An Undo still on its way may give it another index."""

    index: Index
    point: Point

    def find(self, problem: Problem) -> int | None:
        """Its index now, or None if it has gone."""
        if problem.points[self.index : self.index + 1] == (self.point,):
            return self.index
        return problem.points.index(self.point) if self.point in problem.points else None


class Add(Change, frozen=True):
    point: Point
    label: Label

    def __call__(self, scene: Scene) -> Scene:
        points, labels = scene.problem.points, scene.problem.labels
        origins = [*range(len(points)), None]
        return scene.with_points((*points, self.point), (*labels, self.label), origins)


class Move(Change, frozen=True):
    target: Target
    to: Point

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        points = list(scene.problem.points)
        points[index] = self.to
        return scene.with_points(points, scene.problem.labels).viewed(selection=index)


class Flip(Change, frozen=True):
    """Give a point the other label."""

    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        labels = list(scene.problem.labels)
        labels[index] = -1 if labels[index] > 0 else 1
        return scene.with_points(scene.problem.points, labels)


class Erase(Change, frozen=True):
    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        points, labels = scene.problem.points, scene.problem.labels
        kept = [i for i in range(len(points)) if i != index]
        return scene.with_points([points[i] for i in kept], [labels[i] for i in kept], kept)


class Select(Change, frozen=True):
    target: Target | None = None

    def __call__(self, scene: Scene) -> Scene:
        return scene.viewed(selection=self.target.find(scene.problem) if self.target else None)


class Clear(Change, frozen=True):
    """Remove the points, and all that belongs to them."""

    def __call__(self, scene: Scene) -> Scene:
        return Scene(Problem(settings=scene.problem.settings)).seen_as(scene.view)


class Configure(Change, frozen=True):
    """Change fields of the `Settings`."""

    changes: dict[str, Any]

    def __call__(self, scene: Scene) -> Scene:
        return scene.under(changed(scene.problem.settings, self.changes))


class SetPenalty(Change, frozen=True):
    """Set C from its slider, whose last stop is the hard margin."""

    changes: dict[Literal["C"], Positive]

    def __call__(self, scene: Scene) -> Scene:
        settings = scene.problem.settings
        C = self.changes.get("C", settings.C)
        if 10 ** C_POWERS[1] < C:
            return scene.under(replace(settings, margin="hard"))
        margin = settings.margin if settings.rule.has_slack else "soft"
        return scene.under(replace(settings, margin=margin, C=C))


class SetView(Change, frozen=True, tag="look"):
    """Change fields of the `View`."""

    changes: dict[str, Any]

    def __call__(self, scene: Scene) -> Scene:
        return Scene(scene.problem, changed(scene.view, self.changes))


class ZoomToFit(Change, frozen=True, tag="fit"):
    def __call__(self, scene: Scene) -> Scene:
        return scene.fitted()


class Zoom(Change, frozen=True):
    by: Positive

    def __call__(self, scene: Scene) -> Scene:
        window = scene.view.window
        halves = {name: getattr(window, name) / self.by for name in ("half_width", "half_height")}
        return scene.viewed(window=changed(window, halves))


class Regenerate(Change, frozen=True, tag="vary"):
    """Draw the points again, with these fields of their `Source` changed."""

    changes: dict[str, Any]

    def __call__(self, scene: Scene) -> Scene:
        if (source := current_source(scene.problem, scene.view)) is None:
            return scene
        fresh = drawn(changed(source, self.changes))
        points, labels = fresh.problem.points, fresh.problem.labels
        redrawn = scene.with_points(points, labels, origins=[None] * len(points))
        return redrawn.viewed(source=fresh.view.source)


class Pin(Change, frozen=True):
    """Keep a dotted copy of the street as it is now, or remove that copy."""

    def __call__(self, scene: Scene) -> Scene:
        return scene.viewed(pinned=None if scene.view.pinned else scene.problem)


class Swap(Change, frozen=True):
    """Make the other class the positive one."""

    def __call__(self, scene: Scene) -> Scene:
        view, names, settings = scene.view, scene.view.class_names, scene.problem.settings
        weights = replace(settings, class_weights=settings.class_weights[::-1])
        return (
            Scene(_swapped(scene.problem), view)
            .under(weights)
            .viewed(
                columns=view.columns and replace(view.columns, classes=view.columns.classes[::-1]),
                class_names=names if names == View().class_names else names[::-1],
                source=view.source and replace(view.source, swapped=not view.source.swapped),
                tests=view.tests and _swapped(view.tests),
            )
        )


class ToggleMark(Change, frozen=True, tag="guess"):
    """Mark a point as a support vector, or take the mark off."""

    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        marks = tuple(sorted({*scene.view.attempt.marks} ^ {index}))
        attempt = replace(scene.view.attempt, task="marks", marks=marks)
        return scene.viewed(**PRACTICE, attempt=attempt)


class MoveHandle(Change, frozen=True, tag="steer"):
    """Move handles of the student's street."""

    changes: dict[Literal["start", "end", "edge"], Point]

    def __call__(self, scene: Scene) -> Scene:
        for handle, to in self.changes.items():
            street = attempt_values.steered(scene, handle, to)
            scene = scene.viewed(attempt=replace(scene.view.attempt, street=street))
        return scene


class SetMultiplier(Change, frozen=True, tag="climb"):
    """Move the student's chosen λ towards a value, and its partner with it."""

    changes: dict[Literal["multiplier"], Coordinate]

    def __call__(self, scene: Scene) -> Scene:
        for to in self.changes.values():
            scene = scene.viewed(attempt=attempt_values.climbed(scene, to))
        return scene


def _swapped(problem: Problem) -> Problem:
    return replace(problem, labels=tuple(-t for t in problem.labels))


PointEdit: TypeAlias = Add | Move | Flip | Erase | Select | Clear | Swap | Regenerate
# The changes that a lesson file can name. Their tags are part of its format.
Edit: TypeAlias = (
    PointEdit
    | Configure
    | SetView
    | ZoomToFit
    | Zoom
    | Pin
    | ToggleMark
    | MoveHandle
    | SetMultiplier
)
