"""Wraps a `Solution` in the `Outcome` and the `View` that the page's figures expect."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.scaling import UNCHANGED
from playground.maths.class_weights import class_weights
from playground.maths.kernels import Kernel
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View, Window
from playground.text.numbers import subscript


@dataclass(frozen=True)
class Subject:
    """What is to be plotted. Of the outcome's `problem`, only the kind of margin is real."""

    outcome: Outcome
    view: View

    @classmethod
    def of(cls, solution: Solution) -> Self:
        return cls.posed(solution, solution, solution.classes, solution.columns)

    @classmethod
    def posed(
        cls,
        problem: Solution | Answer,
        solution: Solution | None,
        classes: NDArray[Any],
        columns: tuple[Hashable, ...] | None,
    ) -> Self:
        points, kernel = problem.points, problem.kernel
        assert isinstance(kernel, Kernel)
        settings = _margin_of(solution) if solution else Settings()
        extremes = np.column_stack(([points.min(axis=0), points.max(axis=0)], [0, 0]))[:, :2]
        corners = Problem.of(extremes, (1, 1), settings)
        outcome = Outcome(
            corners, UNCHANGED, points, points, problem.labels, kernel=kernel, solution=solution
        )
        names = ["x" if points.shape[1] == 1 else f"x{subscript(k)}" for k in (0, 1)]
        if columns and columns != tuple(range(len(columns))):  # pandas numbers unnamed columns
            names = [*map(str, columns), ""]
        negative, positive = (_name(label) for label in classes.tolist())
        view = View(
            window=Window.around(corners),
            axis_names=(names[0], names[1]),
            class_names=(negative, positive),
        )
        return cls(outcome, view)

    @property
    def solution(self) -> Solution:
        assert self.outcome.solution is not None
        return self.outcome.solution

    @property
    def dimension(self) -> int:
        return int(self.outcome.points.shape[1])


def _margin_of(solution: Solution) -> Settings:
    if math.isinf(solution.C):
        return Settings(margin="hard")
    negative, positive = map(float, class_weights(solution.labels, solution.class_weight))
    return Settings(
        margin="soft" if solution.loss == "hinge" else "squared",
        C=solution.C,
        weighting="equal" if negative == positive == 1 else "ratio",
        class_weights=(negative, positive),
    )


def _name(label: object) -> str:
    return f"{label:g}" if isinstance(label, float) else str(label)
