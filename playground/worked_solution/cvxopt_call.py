"""The dual as cvxopt is given it, a script that makes that call, and what its raw answer means."""

from dataclasses import dataclass

import numpy as np

from playground.formula.numpy_code import numpy_code
from playground.maths.arrays import Indices, Mask, Matrix, Vector
from playground.maths.dual import QP, QPResult, dual_qp, solve_qp
from playground.maths.mercer import gram_matrix
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.text import latex
from playground.text.language import _, ngettext
from playground.worked_solution import penalty
from playground.worked_solution.formulas import units
from playground.worked_solution.notation import bullets, formula, paragraphs
from playground.worked_solution.quantities import without_rounding_error
from playground.worked_solution.solution_values import Worked

MAX_CALL_POINTS = 300  # the dense call takes time in proportion to n³
THRESHOLD = 1e-5  # above which tutorials count a point as a support vector
SAME_BIAS = 1e-3  # in units of y
MAX_WHOLE_SIDE = 6  # of a matrix that is written in full
CORNER_SIDE = 3  # of what is written of a larger one
MAX_ROWS = 8


@dataclass(frozen=True)
class Call:
    """cvxopt's call on a solved scene, at cvxopt's default tolerances."""

    outcome: Outcome
    solution: Solution
    gram: Matrix
    qp: QP
    raw: QPResult | None  # None if cvxopt could not start

    @classmethod
    def of(cls, outcome: Outcome, solution: Solution) -> "Call":
        gram = gram_matrix(solution.kernel, solution.points, solution.points)
        qp = dual_qp(gram, solution.labels, solution.penalties, solution.loss)
        try:
            raw = solve_qp(qp)
        except (ValueError, ArithmeticError):
            raw = None
        return cls(outcome, solution, gram, qp, raw)

    def matrices(self) -> str:
        """P, q, G, h, A and b, each with its formula and its first entries."""
        settings, qp = self.outcome.settings, self.qp
        ridge = rf" + \delta_{{ij}}/{penalty.symbol(settings)}" * settings.rule.has_ridge
        bounds = r"-{λ}_i \le 0"
        if settings.rule.is_boxed:
            bounds += r",\ \ {λ}_i \le " + penalty.symbol(settings)
        blocks = 2 if settings.rule.is_boxed else 1
        P = without_rounding_error(qp.P)
        return paragraphs(
            _(
                r"cvxopt minimises $\tfrac{1}{2}{λ}^\top P{λ} + q^\top {λ}$ subject to "
                r"$G{λ} \le h$ and $A{λ} = b$. Its $b$ is not the bias."
            ),
            units(self.outcome),
            _(
                "$P$ and $q$ give the dual's objective with its sign changed, where {entry}:",
                entry=formula(r"P_{ij} = {t}_i {t}_j\,{κ}(x_i,x_j)" + ridge),
            ),
            _side_by_side(P=_matrix(P), q=_matrix(qp.q[:, None])),
            _("The bounds {bounds}:", bounds=formula(bounds)),
            _side_by_side(G=_matrix(qp.G, blocks), h=_matrix(qp.h[:, None], blocks)),
            _(r"The balance $\sum_i {λ}_i {t}_i = 0$:"),
            _side_by_side(A=_matrix(qp.A), b=_matrix(qp.b[:, None])),
        )

    def script(self) -> str:
        """Python that makes this call. Its names do not depend on the reader's notation."""
        outcome, solution, rule = self.outcome, self.solution, self.outcome.settings.rule
        lines = [
            "import numpy as np",
            "from cvxopt import matrix, solvers",
            f"points = np.array({outcome.placed.tolist()})",
            f"labels = np.array({solution.labels.tolist()})",
        ]
        if outcome.settings.standardize:
            center, scale = outcome.units.center.tolist(), outcome.units.scale.tolist()
            lines.append(f"points = (points - {center}) / {scale}")
        if kernel := numpy_code(solution.kernel):
            lines.append(f"gram = np.array([[{kernel} for z in points] for x in points])")
        else:
            lines.append(f"gram = np.array({self.gram.tolist()})")
        negative, positive = (float(solution.penalties[solution.labels == t][0]) for t in (-1, 1))
        if not rule.has_slack:
            lines.append("n = len(labels)")
        elif negative == positive:
            lines.append(f"n, C = len(labels), {positive!r}")
        else:
            lines.append(f"n, C = len(labels), np.where(labels > 0, {positive!r}, {negative!r})")
        ridge = " + np.eye(n) / C" * rule.has_ridge
        bounds = "-np.eye(n), np.zeros(n)"
        if rule.is_boxed:
            bounds = "np.vstack((-np.eye(n), np.eye(n))), np.append(np.zeros(n), C * np.ones(n))"
        lines += [
            f"P, q = np.outer(labels, labels) * gram{ridge}, -np.ones(n)",
            f"G, h = {bounds}",
            "A, b = labels[None, :], np.zeros(1)",
            "result = solvers.qp(*map(matrix, (P, q, G, h, A, b)))",
            'multipliers, bias = np.ravel(result["x"]), result["y"][0]',
            "print(multipliers, bias)",
        ]
        return "\n".join(lines) + "\n"

    def answer(self, selection: int | None = None) -> str:
        """cvxopt's λ beside the exact ones, and how the two usual short cuts fare on them."""
        if self.raw is None or not np.isfinite(self.raw.multipliers).all():
            return _(
                "On these numbers the plain call fails. The playground rescales the problem "
                "first. Standardising the data usually helps."
            )
        raw, exact = self.raw.multipliers, self.solution.multipliers
        counted = raw > THRESHOLD
        if self.raw.status == "optimal":
            stop = _(
                "cvxopt stops after {count} iterations, near the bounds but never on them. The "
                "playground goes on from such an answer to the exact one.",
                count=self.raw.iterations,
            )
        else:
            stop = _(
                "cvxopt gives up after {count} iterations, so its answer may be far off. "
                "Standardising the data usually helps.",
                count=self.raw.iterations,
            )
        ties = _("Points tie on the margin, so other ${λ}$ may be optimal too.")
        return paragraphs(
            f"{stop} {ties}" if self.solution.has_ties else stop,
            bullets([self._threshold(counted), self._mean_bias(raw, counted)]),
            self._table(raw, _telling_rows(raw, exact, selection)),
        )

    def _threshold(self, counted: Mask) -> str:
        support = self.solution.multipliers > 0
        rule = formula(f"{{λ}} > {latex.number(THRESHOLD)}")
        if (counted == support).all():
            return _(
                "The rule {rule} finds the {count} support vectors here, but no threshold is right "
                "for every scene.",
                rule=rule,
                count=int(support.sum()),
            )
        return _(
            "The rule {rule} counts **{counted}** support vectors, where there are **{count}** "
            "(false: {false}, missed: {missed}).",
            rule=rule,
            counted=int(counted.sum()),
            count=int(support.sum()),
            false=int((counted & ~support).sum()),
            missed=int((support & ~counted).sum()),
        )

    def _mean_bias(self, raw: Vector, counted: Mask) -> str:
        solution, settings = self.solution, self.outcome.settings
        if not counted.any():
            return _("That leaves no point to average $b$ over.")
        mean = float((solution.labels - self.gram @ (raw * solution.labels))[counted].mean())
        low, high = solution.bias_interval or (solution.bias, solution.bias)
        worked = Worked.of(self.outcome)
        averaged = _(
            "Averaging $b$ over those points gives {mean}.",
            mean=formula(latex.number(round(mean, 9))),
        )
        if low - SAME_BIAS <= mean <= high + SAME_BIAS:
            return f"{averaged} {_('Here that is an optimal $b$, to within 0.001.')}"
        if settings.rule.has_ridge:
            cause = _("Under the squared loss no support vector lies on the margin.")
        else:
            inside = r"0 < {λ}_i < " + penalty.symbol(settings)
            cause = _(
                "Only points with {condition} are certain to lie on the margin.",
                condition=formula(inside if settings.rule.is_boxed else "{λ}_i > 0"),
            )
        if solution.bias_interval:
            right = _("Any $b$ in {interval} is optimal.", interval=worked.interval())
        else:
            right = _("In fact {bias}.", bias=formula(f"b {worked.equals(worked.b)}"))
        return f"{averaged} {right} {cause}"

    def _table(self, raw: Vector, shown: Indices) -> str:
        exact = Worked.of(self.outcome).known.multipliers
        rows = [
            [
                str(i + 1),
                f"${latex.number(raw[i], 7)}$",
                f"${latex.number(exact[i], 7)}$",
                _verdict(raw[i] > THRESHOLD, exact[i] > 0),
            ]
            for i in shown
        ]
        header = ["$i$", _("cvxopt's ${λ}_i$"), _("exact ${λ}_i$"), _("the rule")]
        hidden = len(raw) - len(shown)
        more = ngettext("… and {count} more point.", "… and {count} more points.", hidden)
        return paragraphs(latex.table(header, rows), more if hidden else "")


def _verdict(is_counted: bool, is_support: bool) -> str:
    if is_counted == is_support:
        return "✓"
    return _("✗ false") if is_counted else _("✗ missed")


def _telling_rows(raw: Vector, exact: Vector, selection: int | None) -> Indices:
    """The selected point, then in turn the support vectors and the others nearest the threshold."""
    support, others = np.flatnonzero(exact > 0), np.flatnonzero(exact == 0)
    ranks = np.empty(len(raw))
    ranks[support[np.argsort(raw[support], kind="stable")]] = np.arange(len(support))
    ranks[others[np.argsort(-raw[others], kind="stable")]] = np.arange(len(others))
    ranks[np.arange(len(raw)) == selection] = -1
    return np.sort(np.argsort(ranks, kind="stable")[:MAX_ROWS])


def _side_by_side(**matrices: str) -> str:
    return " &emsp;".join(f"${name} = {matrix}$" for name, matrix in matrices.items())


def _matrix(values: Matrix, blocks: int = 1) -> str:
    """In LaTeX. Of a large matrix, the top left corner of each block of rows."""

    def row(entries: Vector) -> str:
        is_cut = len(entries) > MAX_WHOLE_SIDE
        cells = [latex.number(v, 3) for v in (entries[:CORNER_SIDE] if is_cut else entries)]
        return " & ".join(cells + [r"\cdots"] * is_cut)

    rows = []
    for block in np.split(values, blocks):
        is_cut = len(block) > MAX_WHOLE_SIDE
        rows += [*map(row, block[:CORNER_SIDE] if is_cut else block), *[r"\vdots"] * is_cut]
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
