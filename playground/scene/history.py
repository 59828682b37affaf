"""Undo and redo. Only a change of the problem, or of its test points, is a step."""

from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from playground.scene.model import Scene

MAX_STEPS = 100
MAX_POINTS_KEPT = 100_000  # in all steps together, so that large scenes keep fewer
FRAMING = ("window", "axis_names", "class_names", "probe", "pinned", "source", "tests", "attempt")


class UndoStep(NamedTuple):
    scene: Scene
    also: tuple[str, ...]  # the fields of the view that the step changed too, as loading does


class History:
    def __init__(self) -> None:
        self.past: deque[UndoStep] = deque(maxlen=MAX_STEPS)
        self.future: deque[UndoStep] = deque()

    def record(self, before: Scene, after: Scene) -> None:
        if (before.problem, before.view.tests) == (after.problem, after.view.tests):
            return
        also = (name for name in FRAMING if getattr(before.view, name) != getattr(after.view, name))
        self.past.append(UndoStep(before, tuple(also)))
        self.future.clear()
        while sum(len(step.scene.problem.points) for step in self.past) > MAX_POINTS_KEPT:
            self.past.popleft()

    def undo(self, scene: Scene) -> Scene:
        return _travel(scene, self.past, self.future)

    def redo(self, scene: Scene) -> Scene:
        return _travel(scene, self.future, self.past)


def _travel(scene: Scene, source: deque[UndoStep], destination: deque[UndoStep]) -> Scene:
    if not source:
        return scene
    earlier, also = source.pop()
    destination.append(UndoStep(scene, also))
    # These name points by their indices.
    is_renumbered = len(earlier.problem.points) != len(scene.problem.points)
    names = (*also, "selection", *["attempt"] * is_renumbered)
    restored = {name: getattr(earlier.view, name) for name in names}
    return Scene(earlier.problem, replace(scene.view, **restored))
