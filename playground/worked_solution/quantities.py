"""Every number that the working of a small scene needs: all fractions, or all floats."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from playground.maths.arrays import EPS, Matrix, Vector, as_written
from playground.maths.kkt import TOLERANCE
from playground.maths.mercer import gram_matrix
from playground.scene.margins import Margin
from playground.scene.outcome import Outcome
from playground.text import latex
from playground.text.latex import Number
from playground.worked_solution.notation import MULTIPLIER, combination, indexed
from playground.worked_solution.worked import Worked, denoised

MAX_WORKED_POINTS = 10  # whose dual has 65 terms


class Section(NamedTuple):
    title: str
    text: str  # Markdown with $LaTeX$


@dataclass(frozen=True)
class WorkingNumbers:
    worked: Worked
    gram: Matrix
    C: Any  # a fraction or a float, like the rest
    margins: Vector  # tᵢy(xᵢ)
    norm_squared: Any  # ‖w‖²

    @classmethod
    def of(cls, outcome: Outcome) -> "WorkingNumbers":
        worked = replace(Worked.of(outcome), most_rows=MAX_WORKED_POINTS)
        solution, C = worked.solution, outcome.settings.C
        if exact := worked.exact:
            margins = solution.labels.astype(int) * exact.values
            return cls(worked, exact.embedding.gram(), as_written(C), margins, exact.norm_squared)
        gram = gram_matrix(worked.kernel, solution.points, solution.points)
        lengths = np.sqrt(np.abs(gram.diagonal()))
        gram = np.where(np.abs(gram) < 8 * EPS * np.outer(lengths, lengths), 0.0, gram)
        # Where the terms of y or of ‖w‖² cancel, they need more digits to come out right.
        sizes, norm_squared = np.abs(gram) @ solution.multipliers, 4 / solution.margin_width**2
        in_norm = sizes / max(1, norm_squared) @ solution.multipliers
        digits = min(15, 4 + round(math.log10(np.max([1, sizes.max(), in_norm / 10]))))
        margins = denoised(solution.labels * solution.values)
        return cls(replace(worked, digits=digits), gram, C, margins, norm_squared)

    @property
    def rule(self) -> Margin:
        return self.worked.outcome.settings.rule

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
        return self.gram + np.eye(len(self.gram), dtype=int) / self.C

    @cached_property
    def surpluses(self) -> Vector:
        """tᵢy(xᵢ) − 1 + ξᵢ, which is 0 where a constraint is active."""
        surpluses = self.margins - 1 + self.slacks
        if self.worked.exact:
            return surpluses
        return np.where(np.abs(surpluses) <= TOLERANCE, 0.0, surpluses)

    @cached_property
    def at_upper(self) -> list[int]:
        return [i for i in self.indices if self.rule.is_boxed and self.multipliers[i] == self.C]

    @cached_property
    def free(self) -> list[int]:
        return [i for i in self.indices if self.multipliers[i] > 0 and i not in self.at_upper]

    @property
    def written_C(self) -> str:
        return self.given(self.C) if self.worked.exact else latex.given(self.C)

    def given(self, value: Number) -> str:
        """A number of the question. It is a decimal if the question has decimals."""
        return (latex.number if self._is_whole else latex.decimal)(value, self.worked.digits)

    def in_multipliers(self, factors: dict[int, Any]) -> str:
        """Σ factorᵢ·λᵢ."""
        return combination((self.given(a), indexed(MULTIPLIER, i)) for i, a in factors.items())

    @cached_property
    def _is_whole(self) -> bool:
        return not (self.worked.solution.points % 1).any() and not (self.gram % 1).any()
