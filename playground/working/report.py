"""The worked solution as Markdown with LaTeX, for the Solution tab and for `--explain`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from playground.maths.kernels import FeatureKernel
from playground.maths.solution import Solution
from playground.numerics import terms
from playground.numerics.exact import Exact, is_short, solve_exactly
from playground.scene import words
from playground.scene.outcome import Outcome
from playground.text import latex, numbers
from playground.text.latex import Number
from playground.working.formulas import feature_factors, feature_names, problems, units

MOST_ROWS = 5
MOST_TERMS = 4
FRACTION_DIGITS = 5


@dataclass(frozen=True)
class Worked:
    """A solution's numbers: exact fractions where they are verified and short, else floats."""

    outcome: Outcome
    solution: Solution
    exact: Exact | None
    selection: int | None

    @classmethod
    def of(cls, outcome: Outcome, selection: int | None = None) -> "Worked":
        solution, kernel = outcome.solution, outcome.kernel
        assert solution and kernel
        exact = None
        if not outcome.settings.standardize:  # which divides by a square root
            exact = solve_exactly(solution, kernel, outcome.settings.loss)
        if exact and not all(
            is_short(v, FRACTION_DIGITS) for v in (*exact.multipliers, exact.bias)
        ):
            exact = None
        return cls(outcome, solution, exact, selection)

    def numbers(self) -> str:
        """λ, then w, b and y(x)."""
        known = self._known
        columns = {r"$\lambda_i$": known.multipliers, r"$\xi_i$": known.slacks}
        table = self._table({name: self._cells(values) for name, values in columns.items()})
        objective = self.exact.objective if self.exact else self.solution.dual_objective
        summary = (
            rf"$b {latex.equals(known.bias)}$, &ensp;$2/\Vert w\Vert {self._width()}$, "
            f"&ensp;objective ${latex.equals(objective)}$"
        )
        return units(self.outcome) + "\n\n".join(
            filter(None, [self._weights(), summary, self._decision(), table, self._precision()])
        )

    def bias(self) -> str:
        """Each support vector's own estimate of b, and which of them count."""
        margin, known = self.outcome.settings.margin, self._known
        squared = margin == "squared"
        counting = set(terms.fixes_bias(self.solution, squared).tolist())
        estimates = (
            self.exact.estimates if self.exact else terms.bias_estimates(self.solution, squared)
        )
        formula = (
            r"e_i = t_i - \sum_j \lambda_j t_j \kappa(x_j,x_i)" + squared * r" - t_i\lambda_i/C"
        )
        rule = {
            "soft": r"Only those with $0 < \lambda_i < C$ are certain to lie on the margin.",
            "squared": "Under the squared loss every support vector counts, once its slack is "
            "allowed for.",
            "hard": "Under the hard margin every support vector lies on the margin, and counts.",
        }[margin]
        result = f"So ${{b {latex.equals(known.bias)}}}$."  # braces keep it on one line
        if known.bias_interval:
            low, high = (latex.number(end, digits=7) for end in known.bias_interval)
            result = (
                f"There is none, so any $b$ in $[{low},\\ {high}]$ is optimal. The midpoint is "
                f"$b {latex.equals(known.bias)}$, and $\\xi$ and the categories depend on "
                "that choice."
            )
        elif not counting:
            result = f"There is none, but the other points' bounds on $b$ meet. {result}"
        verdicts = {i: "**yes**" if i in counting else r"no: $\lambda_i = C$" for i in self._rows}
        columns = {r"$\lambda_i$": self._cells(known.multipliers), "$e_i$": self._cells(estimates)}
        table = self._table(columns | {"counts": verdicts})
        return f"{units(self.outcome)}${formula}$\n\n{rule} {result}\n\n{table}"

    @property
    def _known(self) -> Exact | Solution:
        return self.exact or self.solution

    @property
    def _support(self) -> list[int]:
        return np.flatnonzero(self._known.multipliers).tolist()

    @property
    def _rows(self) -> list[int]:
        """The support vectors that fit: the selected one first, then those on the margin."""
        ranked = sorted(self._support, key=lambda i: (i != self.selection, self.solution.slacks[i]))
        return sorted(ranked if self.exact else ranked[:MOST_ROWS])

    def _cells(self, values: Any) -> dict[int, str]:
        return {i: f"${latex.number(values[i])}$" for i in self._rows}

    def _table(self, columns: dict[str, dict[int, str]]) -> str:
        points, labels = self.solution.points, self.solution.labels
        rows = [
            [
                f"**▸ {i + 1}**" if i == self.selection else str(i + 1),
                numbers.point(points[i], self._digits),
                "+1" if labels[i] > 0 else "−1",
                *(cells[i] for cells in columns.values()),
            ]
            for i in self._rows
        ]
        table = latex.table(["$i$", "$x_i$", "$t_i$", *columns], rows)
        hidden = len(self._support) - len(rows)
        return (
            f"{table}\n\n… and {words.count(hidden, 'more support vector')}." if hidden else table
        )

    def _coefficients(self) -> list[tuple[int, Number]]:
        known, labels = self._known, self.solution.labels
        return [(i, known.multipliers[i] * int(labels[i])) for i in self._support]

    def _sum(self, symbol: str) -> str:
        """Σ λᵢtᵢ·symbol, with the coordinates of xᵢ in place of #."""
        coefficients, written = self._coefficients(), list[str]()
        for i, a in coefficients[:MOST_TERMS]:
            place = ", ".join(latex.number(v, self._digits) for v in self.solution.points[i])
            written.append(latex.times(a, symbol.replace("#", f"({place})")))
        return latex.total(written + [r"\cdots"] * (len(coefficients) > MOST_TERMS))

    @property
    def _digits(self) -> int:
        """Of a coordinate. Beside exact fractions it is written in full."""
        return 9 if self.exact else 4

    def _weights(self) -> str:
        symbol = "#" if self.outcome.settings.kernel == "linear" else r"\varphi#"
        start = rf"$w = \sum_i \lambda_i t_i \varphi(x_i) {self._relation} {self._sum(symbol)}"
        if self.exact:
            parts = [latex.surd(f.moment, f.radicand) for f in self.exact.features]
        elif self.solution.weights is not None:
            parts = [latex.number(weight) for weight in self.solution.weights]
        else:
            return f"{start}$"
        return f"{start} {self._relation} {latex.vector(parts)}$"

    def _width(self) -> str:
        if self.exact and self.exact.norm_squared:
            return f"= {latex.surd(Fraction(2), 1 / self.exact.norm_squared)}"
        width = self.solution.margin_width
        return latex.equals(width) if self.outcome.has_boundary else r"= \infty"

    def _decision(self) -> str:
        kernel, weights = self.outcome.kernel, self.solution.weights
        if isinstance(kernel, FeatureKernel) and weights is not None:
            factors = (
                [f.coefficient for f in self.exact.features]
                if self.exact
                else weights * feature_factors(kernel)
            )
            written = [
                latex.times(a, name)
                for a, name in zip(factors, feature_names(kernel), strict=True)
                if a
            ]
        else:
            written = [self._sum(r"\kappa(#,x)")]
        written += [latex.number(self._known.bias)] if self._known.bias else []
        return f"$y(x) {self._relation} {latex.total(written)}$"

    @property
    def _relation(self) -> str:
        return latex.relation(self._known.bias)

    def _precision(self) -> str:
        if self.exact:
            return "These fractions are exact: they meet the KKT conditions in rational arithmetic."
        return "Rounded to 4 digits. Fractions appear where the exact answer is verified and short."


def explain(outcome: Outcome) -> str:
    worked = Worked.of(outcome)
    sections = {
        "The problem": problems(outcome),
        "The solution": worked.numbers(),
        "The bias": worked.bias(),
    }
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    status = f"{words.status(worked.solution)}. {words.caveat(worked.solution)}".strip()
    return f"# Worked solution\n\n{status}\n\n{body}".replace("&ensp;", " ")
