"""Every number that the working of a small scene needs: all fractions, or all floats."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from playground.maths.arrays import EPS, Matrix, Vector
from playground.maths.kkt import TOLERANCE
from playground.maths.mercer import gram_matrix
from playground.scene.outcome import Outcome
from playground.scene.settings import Settings
from playground.scene.specs.margins import Margin
from playground.text import latex
from playground.text.latex import Number
from playground.worked_solution import penalty
from playground.worked_solution.notation import MULTIPLIER, combination, indexed
from playground.worked_solution.solution_values import Worked, denoised

MAX_WORKED_POINTS = 10  # whose dual has 65 terms


@dataclass(frozen=True)
class WorkingNumbers:
    """A solution with what its working needs besides: the Gram matrix, Cᵢ and the margins."""

    worked: Worked
    gram: Matrix
    penalties: Vector  # Cᵢ
    margins: Vector  # tᵢy(xᵢ)
    norm_squared: Any  # ‖w‖²

    @classmethod
    def of(cls, outcome: Outcome) -> "WorkingNumbers":
        worked = replace(Worked.of(outcome), most_rows=MAX_WORKED_POINTS)
        solution = worked.solution
        if exact := worked.exact:
            margins = solution.labels.astype(int) * exact.values
            penalties = solution.penalties if exact.penalties is None else exact.penalties
            return cls(worked, exact.embedding.gram(), penalties, margins, exact.norm_squared)
        gram = without_rounding_error(gram_matrix(worked.kernel, solution.points, solution.points))
        # Where the terms of y or of ‖w‖² cancel, they need more digits to come out right.
        sizes, norm_squared = np.abs(gram) @ solution.multipliers, 4 / solution.margin_width**2
        in_norm = sizes / max(1, norm_squared) @ solution.multipliers
        digits = min(15, 4 + round(math.log10(np.max([1, sizes.max(), in_norm / 10]))))
        margins = denoised(solution.labels * solution.values)
        return cls(replace(worked, digits=digits), gram, solution.penalties, margins, norm_squared)

    @property
    def settings(self) -> Settings:
        return self.worked.outcome.settings

    @property
    def rule(self) -> Margin:
        return self.settings.rule

    @property
    def C(self) -> str:
        """Its symbol."""
        return penalty.symbol(self.settings)

    @property
    def indices(self) -> range:
        return range(len(self.gram))

    @cached_property
    def labels(self) -> list[int]:
        return self.worked.solution.labels.astype(int).tolist()

    @property
    def multipliers(self) -> Vector:
        return self.worked.known.multipliers

    @property
    def slacks(self) -> Vector:
        return self.worked.known.slacks

    @cached_property
    def training_gram(self) -> Matrix:
        """K, or K + I/C under the squared loss."""
        if not self.rule.has_ridge:
            return self.gram
        return self.gram + np.diag(1 / self.penalties)

    @cached_property
    def surpluses(self) -> Vector:
        """tᵢy(xᵢ) − 1 + ξᵢ, which is 0 where a constraint is active."""
        surpluses = self.margins - 1 + self.slacks
        if self.worked.exact:
            return surpluses
        return np.where(np.abs(surpluses) <= TOLERANCE, 0.0, surpluses)

    @cached_property
    def at_upper(self) -> list[int]:
        return np.flatnonzero(self.rule.is_boxed & (self.multipliers == self.penalties)).tolist()

    @cached_property
    def free(self) -> list[int]:
        return [i for i in self.indices if self.multipliers[i] > 0 and i not in self.at_upper]

    def given(self, value: Number) -> str:
        """A number that follows from the data: a decimal if the data has decimals."""
        return (latex.number if self._is_whole else latex.decimal)(value, self.worked.digits)

    def in_multipliers(self, factors: dict[int, Any]) -> str:
        """Σ factorᵢ·λᵢ."""
        return combination((self.given(a), indexed(MULTIPLIER, i)) for i, a in factors.items())

    @cached_property
    def _is_whole(self) -> bool:
        return not (self.worked.solution.points % 1).any() and not (self.gram % 1).any()


def without_rounding_error(gram: Matrix) -> Matrix:
    """With 0 for each entry that is too small beside its row and column to be anything else."""
    lengths = np.sqrt(np.abs(gram.diagonal()))
    return np.where(np.abs(gram) < 8 * EPS * np.outer(lengths, lengths), 0.0, gram)
