"""Undo and redo: one history for the scene, the lesson in progress and any other work."""

from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from playground.scene.model import Scene
from playground.scene.record import Index, Name, Record
from playground.scene.view import FIELDS_BY_ROLE, NAMES_POINT, UNDONE, View

MAX_STEPS = 100
MAX_POINTS_KEPT = 100_000  # in all steps together, so that large scenes keep fewer
MAX_SAVED_STEPS = 12  # on each side of the present, that outlive a reload
MAX_SAVED_BYTES = 50_000  # on each side, beyond the nearest step


class Snapshot(Record, frozen=True):
    """All that Undo brings back."""

    scene: Scene
    chosen: tuple[Name, ...]  # the settings that the user chose
    states: dict[Name, Any]  # of the features, by the names of their keys

    def only(self, names: tuple[str, ...]) -> "Snapshot":
        """With only these of the features' states."""
        return replace(self, states={k: v for k, v in self.states.items() if k in names})

    def differs_from(self, other: "Snapshot") -> bool:
        """Whether going from one to the other is an undo step. Merely looking around is not."""
        view, other_view = self.scene.view, other.scene.view
        return (self.scene.problem, self.states) != (other.scene.problem, other.states) or any(
            getattr(view, name) != getattr(other_view, name) for name in FIELDS_BY_ROLE[UNDONE]
        )


class UndoStep(Record, frozen=True, dict=True):
    """One change. It holds the state on its far side from the present."""

    snapshot: Snapshot
    view_fields: tuple[Name, ...]  # that the step changed
    state_names: tuple[Name, ...]  # likewise; another tab may since have changed the others

    @cached_property
    def size(self) -> int:
        """In bytes of JSON."""
        return len(msgspec.json.encode(self))


class SavedHistory(Record, frozen=True):
    """The steps nearest to the present.

    They are numbered from `first` up to `end`, and each stays in the slot of its number modulo
    the count of slots. So a new step changes one slot, and the patch to the browser is small.
    """

    slots: dict[str, UndoStep | None]
    first: int
    undoable: Index  # how many of them lie in the past
    end: int


class History:
    def __init__(self) -> None:
        self.past: list[UndoStep] = []  # the nearest step is last, in both lists
        self.future: list[UndoStep] = []
        self._forgotten = 0  # how many steps came before those in `past`

    def record(self, before: Snapshot, after: Snapshot) -> None:
        """Add a step, unless nothing has changed that Undo would bring back."""
        if not before.differs_from(after):
            return
        was, now = before.scene.view, after.scene.view
        fields = (
            name for name in View.__struct_fields__ if getattr(was, name) != getattr(now, name)
        )
        names = sorted(before.states | after.states)
        states = tuple(name for name in names if before.states.get(name) != after.states.get(name))
        self.past.append(UndoStep(before.only(states), tuple(fields), states))
        self.future.clear()
        while len(self.past) > MAX_STEPS or _points_in(self.past) > MAX_POINTS_KEPT:
            del self.past[0]
            self._forgotten += 1

    def undo(self, now: Snapshot) -> Snapshot:
        return _cross(now, self.past, self.future)

    def redo(self, now: Snapshot) -> Snapshot:
        return _cross(now, self.future, self.past)

    def saved(self) -> SavedHistory:
        past, future = _nearest(self.past), _nearest(self.future)
        first, count = self._forgotten + len(self.past) - len(past), 2 * MAX_SAVED_STEPS
        slots: dict[str, UndoStep | None] = dict.fromkeys(map(str, range(count)))
        for number, step in enumerate([*reversed(past), *future], first):
            slots[str(number % count)] = step
        return SavedHistory(slots, first, len(past), first + len(past) + len(future))

    @classmethod
    def restored(cls, saved: SavedHistory) -> "History":
        history, count = cls(), 2 * MAX_SAVED_STEPS
        numbers = range(saved.first, saved.end)[:count]
        steps = [step for number in numbers if (step := saved.slots.get(str(number % count)))]
        history.past, history.future = steps[: saved.undoable], steps[saved.undoable :][::-1]
        history._forgotten = saved.first
        return history


def _points_in(steps: list[UndoStep]) -> int:
    return sum(len(step.snapshot.scene.problem.points) for step in steps)


def _nearest(steps: list[UndoStep]) -> list[UndoStep]:
    """As many as a browser can keep without slowing down, from the nearest on."""
    nearest, size = steps[-1:], 0
    for step in steps[-2 : -MAX_SAVED_STEPS - 1 : -1]:
        if (size := size + step.size) > MAX_SAVED_BYTES:
            break
        nearest.append(step)
    return nearest


def _cross(now: Snapshot, source: list[UndoStep], destination: list[UndoStep]) -> Snapshot:
    """Go over the nearest step. Where the user has since only looked elsewhere, that stays."""
    if not source:
        return now
    step = source.pop()
    destination.append(replace(step, snapshot=now.only(step.state_names)))
    scene = step.snapshot.scene
    names = (*step.view_fields, *FIELDS_BY_ROLE[UNDONE], *FIELDS_BY_ROLE[NAMES_POINT])
    view = replace(now.scene.view, **{name: getattr(scene.view, name) for name in names})
    states = now.states | {name: step.snapshot.states.get(name) for name in step.state_names}
    return Snapshot(Scene(scene.problem, view), step.snapshot.chosen, states)
