"""Which exercise each student gets, and its exact answer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from playground.analysis.exact import Exact
from playground.features.exercises.codes import Choices, ExerciseCode
from playground.features.exercises.generator import RECIPES, Exercise, exercise_of
from playground.features.exercises.homework.roster import Student
from playground.scene.outcome import Outcome, solve
from playground.scene.problem import Problem
from playground.tables.wording import quoted
from playground.text.language import _
from playground.worked_solution.solution_values import Worked


@dataclass(frozen=True)
class Variant:
    """One exercise of a set."""

    number: int  # from 1
    student: Student
    exercise: Exercise
    note: str = ""  # for the lecturer

    @property
    def file_name(self) -> str:
        return f"{self.number:03}"

    @cached_property
    def outcome(self) -> Outcome:
        return solve(self.exercise.scene.problem)

    @cached_property
    def exact(self) -> Exact:
        """The solver's answer in fractions, which meet the KKT conditions exactly."""
        exact = Worked.of(self.outcome).exact
        assert exact, "an exercise is made to have short fractions"
        return exact

    @property
    def is_linear(self) -> bool:
        return RECIPES[self.exercise.code.kind].degree == 1

    @property
    def support(self) -> list[int]:
        """The support vectors, counted from 0."""
        return np.flatnonzero(self.exact.multipliers).tolist()

    @property
    def weights(self) -> list[float]:
        return [math.sqrt(w.radicand) * w.moment for w in self.exact.weights]

    @property
    def width(self) -> float:
        return 2 / math.sqrt(self.exact.norm_squared)

    @property
    def new_value(self) -> Fraction:
        """y at the exercise's new point."""
        code, scene, new_point = self.exercise
        kernel, problem = RECIPES[code.kind].kernel, scene.problem
        rows = zip(self.exact.multipliers, problem.labels, problem.points, strict=True)
        terms = (m * t * kernel((int(x1), int(x2)), new_point) for m, t, (x1, x2) in rows)
        return sum(terms, self.exact.bias)


def variants(
    kind: str, size: int, seed: int, students: tuple[Student, ...], count: int
) -> Iterator[Variant]:
    """One for each student, then unnamed ones until there are `count`. All are different.

    Each depends on the seed and on the student's identity, and not on a place in the list. In the
    rare case that it was already dealt, the later student draws again.
    """
    streams = [(student, f"student {student.identity}") for student in students]
    streams += [(Student(), f"variant {k + 1}") for k in range(count - len(students))]
    dealt: dict[Problem, Student] = {}
    for number, (student, stream) in enumerate(streams, 1):
        choices, note = Choices(f"{seed} {stream}"), ""
        while (
            exercise := exercise_of(ExerciseCode.drawn(kind, size, choices))
        ).scene.problem in dealt:
            other = dealt[exercise.scene.problem]
            if str(student) and other != student:
                note = _(
                    "{later} drew the same exercise as {earlier}, and got another. If {earlier} "
                    "joined after the set was handed out, move that row to the end of the list.",
                    later=quoted(str(student)),
                    earlier=quoted(str(other)),
                )
        dealt[exercise.scene.problem] = student
        yield Variant(number, student, exercise, note)
