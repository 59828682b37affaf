"""What a user can do to a scene, as data. Calling an edit on a scene gives the next scene."""

from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from playground import limits
from playground.errors import InputError
from playground.maths.kernels import MAX_DEGREE
from playground.scene.model import Index, Label, Point, Problem, Record, Scene, View

AnyRecord = TypeVar("AnyRecord", bound=Record)

EXPECTED = {
    "C": "C must be a number greater than 0, such as 10 or 1e-3.",
    "gamma": "γ must be a number greater than 0, such as 0.5.",
    "rbf_gamma": "γ must be a number greater than 0, such as 0.5.",
    "degree": f"The degree must be a whole number from 1 to {MAX_DEGREE}.",
    "coef0": "c must be a number, 0 or more.",
    "formula": f"A formula can have at most {limits.MAX_FORMULA_CHARACTERS} characters.",
}


class Tagged(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """In JSON, {"kind": "add", ...} is an `Add`."""


class Target(Record, frozen=True):
    """The point that the user saw. An undo on its way may have given it another index."""

    index: Index
    point: Point

    def find(self, problem: Problem) -> int | None:
        if problem.points[self.index : self.index + 1] == (self.point,):
            return self.index
        return problem.points.index(self.point) if self.point in problem.points else None


class Add(Tagged, frozen=True):
    point: Point
    label: Label

    def __call__(self, scene: Scene) -> Scene:
        return Scene(scene.problem.added(self.point, self.label), scene.view)


class Move(Tagged, frozen=True):
    target: Target
    to: Point

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        return Scene(scene.problem.moved(index, self.to), replace(scene.view, selection=index))


class Flip(Tagged, frozen=True):
    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        return Scene(scene.problem.flipped(index), scene.view)


class Erase(Tagged, frozen=True):
    target: Target

    def __call__(self, scene: Scene) -> Scene:
        if (index := self.target.find(scene.problem)) is None:
            return scene
        selection = scene.view.selection
        if selection is not None:
            selection = None if selection == index else selection - (selection > index)
        return Scene(scene.problem.without(index), replace(scene.view, selection=selection))


class Select(Tagged, frozen=True):
    target: Target | None = None

    def __call__(self, scene: Scene) -> Scene:
        return scene.viewed(selection=self.target.find(scene.problem) if self.target else None)


class Clear(Tagged, frozen=True):
    def __call__(self, scene: Scene) -> Scene:
        view = replace(scene.view, selection=None, probe=None, pinned=None, perceptron_step=0)
        return Scene(Problem(settings=scene.problem.settings), view)


class Configure(Tagged, frozen=True):
    """Change fields of the `Settings`."""

    changes: dict[str, Any]

    def __call__(self, scene: Scene) -> Scene:
        before = scene.problem.settings
        after = changed(before, self.changes)
        scene = Scene(replace(scene.problem, settings=after), scene.view)
        return scene if after.standardize == before.standardize else scene.fitted()


class Look(Tagged, frozen=True):
    """Change fields of the `View`."""

    changes: dict[str, Any]

    def __call__(self, scene: Scene) -> Scene:
        return Scene(scene.problem, changed(scene.view, self.changes))


class Fit(Tagged, frozen=True):
    def __call__(self, scene: Scene) -> Scene:
        return scene.fitted()


class Pin(Tagged, frozen=True):
    """Keep a ghost of the boundary as it is now, or let the ghost go."""

    def __call__(self, scene: Scene) -> Scene:
        return scene.viewed(pinned=None if scene.view.pinned else scene.problem)


class Swap(Tagged, frozen=True):
    """Make the other class the positive one."""

    def __call__(self, scene: Scene) -> Scene:
        problem = replace(scene.problem, labels=tuple(-t for t in scene.problem.labels))
        names = scene.view.class_names
        return Scene(problem, scene.view).viewed(
            class_names=names if names == View().class_names else names[::-1]
        )


Edit: TypeAlias = Add | Move | Flip | Erase | Select | Clear | Configure | Look | Fit | Pin | Swap


def changed(record: AnyRecord, changes: dict[str, Any]) -> AnyRecord:
    """A copy with these fields changed, checked as a saved scene would be."""
    for name, value in changes.items():
        try:
            record = msgspec.convert(asdict(record) | {name: value}, type(record))
        except msgspec.ValidationError as error:
            expected = EXPECTED.get(name, f"That value of {name} is not allowed: {error}.")
            raise InputError(expected) from error
    return record
