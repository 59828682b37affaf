"""The solution as C grows, each solve starting from the one before."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from playground.deadline import Deadline, numerical_limits
from playground.errors import SolverLimitError
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.class_weights import ClassWeight
from playground.maths.kernels import Kernel
from playground.maths.kkt import Loss
from playground.maths.solution import Category, Solution
from playground.solver.fit import PreparedProblem

PATH_VALUES = (*(float(f"{digit}e{power}") for power in range(-3, 6) for digit in (1, 3)), 1e6)


@dataclass(frozen=True)
class Path:
    """Certified solutions only: the path ends where precision or time runs out."""

    labels: Vector
    C: Vector
    multipliers: Matrix  # one row for each C
    widths: Vector
    counts: dict[Category, list[int]]
    solutions: list[Solution]


def trace_path(
    points: Points, labels: Vector, kernel: Kernel, loss: Loss, class_weight: ClassWeight = None
) -> Path:
    """Solve at each of `PATH_VALUES`."""
    solutions: list[Solution] = []
    with suppress(SolverLimitError), numerical_limits():  # what was reached still stands
        problem = PreparedProblem(points, labels, kernel, Deadline(), class_weight)
        for C in PATH_VALUES:
            solution = problem.solve(C, loss, start=solutions[-1] if solutions else None)
            if not solution.certified:
                break
            solutions.append(solution)
    tallies = [Counter(solution.categories) for solution in solutions]
    return Path(
        labels=labels,
        C=np.array([solution.C for solution in solutions]),
        multipliers=np.array([s.multipliers for s in solutions]).reshape(-1, len(labels)),
        widths=np.array([solution.margin_width for solution in solutions]),
        counts={category: [tally[category] for tally in tallies] for category in Category},
        solutions=solutions,
    )
