"""What `playground.check` returns, and how it reads in a terminal and in a notebook."""

import textwrap
from collections.abc import Hashable
from dataclasses import dataclass
from html import escape
from typing import Any

from numpy.typing import NDArray

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.findings import Diagnosis
from playground.maths.solution import Solution
from playground.text.language import _
from playground.text.numbers import number

TERMINAL_WIDTH = 80


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The verdict on your own λ and b. It is true if they are optimal, and prints as a diagnosis.

    Attributes:
        optimum: The certified `Solution` of the same problem, or None if there is none.

    `mistake` and `points` are described below. The other attributes are internal, and may change.
    """

    diagnosis: Diagnosis
    answer: Answer
    bias: float | None
    optimum: Solution | None
    classes: NDArray[Any]
    columns: tuple[Hashable, ...] | None

    def __bool__(self) -> bool:
        return self.diagnosis.is_right

    @property
    def mistake(self) -> str | None:
        """A short name for the likely mistake, such as "sign_of_b", or None if none fits."""
        return self.diagnosis.mistake.name if self.diagnosis.mistake else None

    @property
    def points(self) -> tuple[int, ...]:
        """The indices, from 0, of the points at fault. The printed report numbers them from 1."""
        return self.diagnosis.points

    @property
    def verdict(self) -> str:
        if self:
            return _("✓ {λ} is optimal.") if self.bias is None else _("✓ {λ} and b are optimal.")
        if self.diagnosis.failures[0].condition == "bias":
            return _("✗ {λ} is right, but b is not.")
        return _("✗ {λ} is not optimal.")

    def __repr__(self) -> str:
        lines = [self.verdict]
        for sentence in self._findings():
            lines += textwrap.wrap(
                sentence, TERMINAL_WIDTH, initial_indent="  - ", subsequent_indent="    "
            )
        for sentence in self._notes():
            lines += textwrap.wrap(
                sentence, TERMINAL_WIDTH, initial_indent="  ", subsequent_indent="  "
            )
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(sentence)}</li>" for sentence in self._findings())
        return (
            f'<div style="border-left: 4px solid {"#008a5e" if self else "#c8102e"}; '
            f'padding-left: 0.8em; max-width: 50em"><p><b>{escape(self.verdict)}</b></p>'
            f"{f'<ul>{items}</ul>' if items else ''}"
            f'<p style="opacity: 0.75">{escape(" ".join(self._notes()))}</p></div>'
        )

    def _findings(self) -> list[str]:
        sentences = [failure.sentence for failure in self.diagnosis.failures]
        if mistake := self.diagnosis.mistake:
            sentences.append(_("Likely cause: {cause}", cause=mistake.sentence))
        return sentences

    def _notes(self) -> list[str]:
        notes = []
        if self.optimum and (self or self.diagnosis.failures[0].condition == "gap"):
            yours, best = (
                number(self.answer.dual_objective, 6),
                number(self.optimum.dual_objective, 6),
            )
            notes.append(
                _(
                    "Your dual objective is {yours}, and the optimum is {best}.",
                    yours=yours,
                    best=best,
                )
            )
        if self and self.optimum and self.optimum.has_ties:
            notes.append(_("Points tie on the margin, so other {λ} may be optimal too."))
        if self.points:
            notes.append(_("Points are numbered from 1, so point 1 is row 0."))
        return notes
