"""What a user can do to a scene, as data. Calling an edit on a scene gives the next scene."""

from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from playground.scene import attempt_values
from playground.scene.attempt import Attempt
from playground.scene.model import Problem, Scene, View
from playground.scene.presets.loading import drawn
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


class Change(Command, frozen=True):
    def __call__(self, scene: Scene) -> Scene:
        raise NotImplementedError


class Target(Record, frozen=True):
    """The point that the user saw. An undo on its way may have given it another index."""

    index: Index
    point: Point

    def find(self, problem: Problem) -> int | None:
        if problem.points[self.index : self.index + 1] == (self.point,):
            return self.index
        return problem.points.index(self.point) if self.point in problem.points else None


class Add(Change, frozen=True):
    point: Point
    label: Label

    def __call__(self, scene: Scene) -> Scene:
        attempt = scene.view.attempt.of_first(len(scene.problem.points))
        return Scene(scene.problem.added(self.point, self.label), scene.view).viewed(
            attempt=attempt
        )


class Move(Change, frozen=True):
    target: Target
    to: Point

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        return Scene(scene.problem.moved(index, self.to), replace(scene.view, selection=index))


class Flip(Change, frozen=True):
    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        return Scene(scene.problem.flipped(index), scene.view)


class Erase(Change, frozen=True):
    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        selection = scene.view.selection
        if selection is not None:
            selection = None if selection == index else selection - (selection > index)
        partner, attempt = scene.view.partner, scene.view.attempt.without(index)
        partner -= partner > index
        view = replace(scene.view, selection=selection, partner=partner, attempt=attempt)
        return Scene(scene.problem.without(index), view)


class Select(Change, frozen=True):
    target: Target | None = None

    def __call__(self, scene: Scene) -> Scene:
        return scene.viewed(selection=self.target.find(scene.problem) if self.target else None)


class Clear(Change, frozen=True):
    def __call__(self, scene: Scene) -> Scene:
        return Scene(Problem(settings=scene.problem.settings)).seen_as(scene.view)


class Configure(Change, frozen=True):
    """Change fields of the `Settings`."""

    changes: dict[str, Any]

    def __call__(self, scene: Scene) -> Scene:
        return scene.under(changed(scene.problem.settings, self.changes))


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
        if scene.view.source is None:
            return scene
        fresh = drawn(changed(scene.view.source, self.changes))
        problem = replace(fresh.problem, settings=scene.problem.settings)
        attempt = Attempt(scene.view.attempt.task, scene.view.attempt.street)
        view = replace(scene.view, source=fresh.view.source, selection=None, attempt=attempt)
        return Scene(problem, view)


class Pin(Change, frozen=True):
    """Keep a ghost of the street as it is now, or let the ghost go."""

    def __call__(self, scene: Scene) -> Scene:
        return scene.viewed(pinned=None if scene.view.pinned else scene.problem)


class Swap(Change, frozen=True):
    """Make the other class the positive one."""

    def __call__(self, scene: Scene) -> Scene:
        view, names = scene.view, scene.view.class_names
        return Scene(_swapped(scene.problem), view).viewed(
            class_names=names if names == View().class_names else names[::-1],
            source=view.source and replace(view.source, swapped=not view.source.swapped),
            tests=view.tests and _swapped(view.tests),
        )


class ToggleMark(Change, frozen=True, tag="guess"):
    """Mark a point as a support vector, or take the mark off."""

    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        marks = tuple(sorted({*scene.view.attempt.marks} ^ {index}))
        attempt = replace(scene.view.attempt, task="marks", marks=marks)
        return scene.viewed(tab="Solution", panel="Try", attempt=attempt)


class MoveHandle(Change, frozen=True, tag="steer"):
    """Move handles of the student's street."""

    changes: dict[Literal["start", "end", "edge"], Point]

    def __call__(self, scene: Scene) -> Scene:
        for handle, to in self.changes.items():
            street = attempt_values.steered(scene, handle, to)
            scene = scene.viewed(attempt=replace(scene.view.attempt, street=street))
        return scene


class SetMultiplier(Change, frozen=True, tag="climb"):
    """Move the student's λ in hand towards a value, and its partner with it."""

    changes: dict[Literal["multiplier"], Coordinate]

    def __call__(self, scene: Scene) -> Scene:
        for to in self.changes.values():
            scene = scene.viewed(attempt=attempt_values.climbed(scene, to))
        return scene


def _swapped(problem: Problem) -> Problem:
    return replace(problem, labels=tuple(-t for t in problem.labels))


PointEdit: TypeAlias = Add | Move | Flip | Erase | Select | Clear | Swap | Regenerate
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
