"""A solution's λ, w, b and y(x) as Markdown with LaTeX, for a scene of any size."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from playground.analysis import terms
from playground.analysis.exact import MAX_FEATURES, Exact, solve_exactly
from playground.maths.arrays import Indices, Vector
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.text import latex, numbers
from playground.text.language import _, ngettext
from playground.text.latex import Number
from playground.worked_solution import penalty
from playground.worked_solution.formulas import feature_vector, units
from playground.worked_solution.notation import combination, formula, paragraphs

MAX_TERMS = 10  # of a sum that is written in full
FIRST_TERMS = 4  # of one that is not
NOISE = 1e-12  # what moves y by less than this is rounding, and is written as ≈ 0


@dataclass(frozen=True)
class Worked:
    """A solution's numbers: exact fractions where they are verified and short, else floats."""

    outcome: Outcome
    solution: Solution
    kernel: Kernel
    exact: Exact | None
    selection: int | None = None
    digits: int = 4
    most_rows: int = 6

    @classmethod
    def of(cls, outcome: Outcome, selection: int | None = None) -> "Worked":
        solution, kernel, settings = outcome.solution, outcome.kernel, outcome.settings
        assert solution and kernel
        # Standardising divides by a square root.
        exact = None if settings.standardize else solve_exactly(solution, kernel, settings.loss)
        return cls(outcome, solution, kernel, exact, selection)

    def numbers(self) -> str:
        """w, b and y(x), then the support vectors that they come from."""
        table = self._table(self._slack_column())
        return paragraphs(units(self.outcome), self._classifier(), table, self._precision())

    def bias(self) -> str:
        """Each support vector's own estimate of b, and which of them count."""
        return paragraphs(units(self.outcome), self._bias_rule(), self._table(self._bias_columns()))

    def overview(self, bias_first: bool = False) -> str:
        """Both of those, around one table."""
        if bias_first:
            parts = (self._bias_rule(), self._table(self._bias_columns()), self._classifier())
        else:
            table = self._table(self._slack_column() | {"$e_i$": self._cells(self.estimates)})
            parts = (self._classifier(), table, self._bias_rule())
        return paragraphs(units(self.outcome), *parts, self._precision())

    def _classifier(self) -> str:
        objective = self.exact.objective if self.exact else self.solution.dual_objective
        summary = _(
            "{bias}, &ensp;{width}, &ensp;objective {objective}",
            bias=formula(f"b {self.equals(self.b)}"),
            width=self.width(),
            objective=formula(self.equals(objective)),
        )
        return paragraphs(self.weights(), summary, self.decision())

    def _precision(self) -> str:
        if self.exact:
            return _(
                "These fractions are exact: they meet the KKT conditions in rational arithmetic."
            )
        return _("Rounded. Fractions appear where the exact answer is verified and short.")

    def _slack_column(self) -> dict[str, list[str]]:
        has_slack = self.outcome.settings.rule.has_slack
        return {r"$\xi_i$": self._cells(self.known.slacks)} if has_slack else {}

    def _bias_columns(self) -> dict[str, list[str]]:
        no = _("no: ${λ}_i = {C}$", C=penalty.symbol(self.outcome.settings))
        verdicts = [_("**yes**") if i in self._counting else no for i in self._rows]
        return {"$e_i$": self._cells(self.estimates), _("counts"): verdicts}

    @cached_property
    def _counting(self) -> Indices:
        """The support vectors whose estimate is certain to be b."""
        return terms.fixes_bias(self.solution, self.outcome.settings.rule.has_ridge)

    def _bias_rule(self) -> str:
        rule, C = self.outcome.settings.rule, penalty.symbol(self.outcome.settings)
        estimate = r"e_i = {t}_i - \sum_j {λ}_j {t}_j {κ}(x_j,x_i)"
        if rule.is_boxed:
            who = _("Only those with $0 < {λ}_i < {C}$ are certain to lie on the margin.", C=C)
        elif rule.has_ridge:
            estimate += " - {t}_i{λ}_i/" + C
            who = _(
                "Under the squared loss every support vector counts, once its slack is allowed for."
            )
        else:
            who = _("Under the hard margin every support vector lies on the margin, and counts.")
        b = formula(f"b {self.equals(self.b)}")
        if self.known.bias_interval:
            result = _(
                "There is none, so any $b$ in {interval} is optimal. The midpoint is {bias}, and "
                r"$\xi$ and the categories depend on that choice.",
                interval=self.interval(),
                bias=b,
            )
        elif len(self._counting) == 0:
            result = _("There is none, but the points' bounds on $b$ meet, so {bias}.", bias=b)
        else:
            result = _("So {bias}.", bias=b)
        meaning = _(
            "Each support vector's {estimate} is the $b$ that would make its constraint active.",
            estimate=formula(estimate),
        )
        return paragraphs(meaning, f"{who} {result}")

    def weights(self) -> str:
        steps = [self._sum("#" if self.kernel.is_linear else r"\varphi#")]
        if self.exact:
            steps += [latex.vector(latex.surd(w.moment, w.radicand) for w in self.exact.weights)]
        elif self._rounded_weights is not None:
            steps += [latex.vector(map(self.number, self._rounded_weights))]
        start = r"w = \sum_i {λ}_i {t}_i " + feature_vector(self.outcome)
        return formula(f" {self.relation} ".join([start, *steps]))

    def width(self) -> str:
        width = self.number(self.solution.margin_width)
        if self.exact and self.exact.norm_squared:
            width = latex.surd(Fraction(2), 1 / self.exact.norm_squared)
        return formula(rf"2/\Vert w\Vert {self.relation} {width}")

    def decision(self) -> str:
        if isinstance(self.kernel, FeatureKernel) and self._rounded_weights is not None:
            features = self.kernel.written()
            factors = (
                [weight.coefficient for weight in self.exact.weights]
                if self.exact
                else self._rounded_weights * [math.sqrt(f.radicand) for f in features]
            )
            written = [(self.number(a), f.name) for a, f in zip(factors, features, strict=True)]
        else:
            written = [("1", self._sum("{κ}(#,x)"))]
        total = combination([*written, (self.number(self.b), "")])
        return formula(f"{{y}}(x) {self.relation} {total}")

    def interval(self) -> str:
        """The interval of optimal b, with enough digits to tell its ends apart."""
        ends = self.known.bias_interval
        assert ends
        low, high = ends if self.exact else denoised(np.array(ends))
        apart = (d for d in range(self.digits, 17) if latex.number(low, d) != latex.number(high, d))
        digits = next(apart, 17)
        return formula(rf"[{latex.number(low, digits)},\ {latex.number(high, digits)}]")

    @property
    def known(self) -> Exact | Solution:
        """The fractions if there are any, and otherwise the floats."""
        return self.exact or self.solution

    @property
    def b(self) -> Number:
        return self.exact.bias if self.exact else float(denoised(self.solution.bias))

    @property
    def estimates(self) -> Vector:
        if self.exact:
            return self.exact.estimates
        return denoised(terms.bias_estimates(self.solution, self.outcome.settings.rule.has_ridge))

    @property
    def relation(self) -> str:
        return latex.relation(self.known.bias)

    def number(self, value: Number) -> str:
        return latex.number(value, self.digits)

    def equals(self, value: Number) -> str:
        return f"{self.relation} {self.number(value)}"

    def place(self, index: int) -> str:
        """Beside exact fractions, a point's coordinates are written in full."""
        digits = 9 if self.exact else self.digits
        return f"({', '.join(latex.number(v, digits) for v in self.solution.points[index])})"

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.solution.multipliers)

    @cached_property
    def _rounded_weights(self) -> Vector | None:
        """w, where its features are few enough to write out."""
        kernel, weights = self.kernel, self.solution.weights
        if not isinstance(kernel, FeatureKernel) or kernel.feature_count(2) > MAX_FEATURES:
            return None
        features = kernel.features(self.solution.points[self.support])
        if weights is None:
            weights = (self.solution.multipliers * self.solution.labels)[self.support] @ features
        return np.where(np.abs(weights * features).max(axis=0, initial=0) < NOISE, 0.0, weights)

    @cached_property
    def _rows(self) -> list[int]:
        """The support vectors that fit: the selected one first, then those on the margin."""
        support = self.support
        ranked = support[np.lexsort((self.solution.slacks[support], support != self.selection))]
        return sorted((ranked if self.exact else ranked[: self.most_rows]).tolist())

    def _cells(self, values: Any) -> list[str]:
        return [f"${self.number(values[i])}$" for i in self._rows]

    def _table(self, columns: dict[str, list[str]]) -> str:
        columns = {
            "$i$": [f"**▸ {i + 1}**" if i == self.selection else str(i + 1) for i in self._rows],
            "$x_i$": [f"${self.place(i)}$" for i in self._rows],
            formula("{t}_i"): [numbers.signed(self.solution.labels[i]) for i in self._rows],
            formula("{λ}_i"): self._cells(self.known.multipliers),
        } | columns
        hidden = len(self.support) - len(self._rows)
        more = ngettext(
            "… and {count} more support vector.", "… and {count} more support vectors.", hidden
        )
        table = latex.table(columns, zip(*columns.values(), strict=True))
        return paragraphs(table, more if hidden else "")

    def _sum(self, symbol: str) -> str:
        """Σ λᵢtᵢ·symbol over points that are in the table, with their coordinates in place of #."""
        is_cut = len(self.support) > min(len(self._rows), MAX_TERMS)
        written = [
            latex.term(
                self.number(self.known.multipliers[i] * int(self.solution.labels[i])),
                symbol.replace("#", self.place(i)),
            )
            for i in (self._rows[:FIRST_TERMS] if is_cut else self._rows)
        ]
        return latex.total(written + [r"\cdots"] * is_cut)


def denoised(values: Vector | float) -> Vector:
    """With 0 for rounding error. The values must be in the units of y."""
    return np.where(np.abs(values) < NOISE, 0.0, values)
