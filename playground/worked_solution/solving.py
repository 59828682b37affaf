"""The middle steps of the working: the active set, its linear equations, and w, b and y(x)."""

import numpy as np

from playground.analysis.exact import is_singular
from playground.maths.arrays import EPS
from playground.text import latex
from playground.text.language import _, ngettext
from playground.worked_solution.notation import (
    MULTIPLIER,
    bullets,
    formula,
    indexed,
    listed,
    paragraphs,
)
from playground.worked_solution.quantities import Section, WorkingNumbers


def active_set(board: WorkingNumbers) -> Section:
    rule, margin = board.rule, "{t}_i {y}(x_i)"
    at_zero = [i for i in board.indices if board.multipliers[i] == 0]
    groups = [
        (
            board.free,
            "0 < {λ}_i < C" if rule.is_boxed else "{λ}_i > 0",
            f"{margin} = 1" + rule.has_ridge * " - {λ}_i/C",
        ),
        (board.at_upper, "{λ}_i = C", rf"{margin} \le 1"),
        (at_zero, "{λ}_i = 0", rf"{margin} \ge 1"),
    ]
    rows = [(listed(who), formula(bound), formula(needs)) for who, bound, needs in groups if who]
    touching = [i for i in at_zero if board.surpluses[i] == 0]
    note = ngettext(
        "Point {points} lies on its margin, yet has ${λ} = 0$: it is not a support vector.",
        "Points {points} lie on their margins, yet have ${λ} = 0$: they are not support vectors.",
        len(touching),
        points=listed(touching),
    )
    return Section(
        _("The active set"),
        paragraphs(
            _(
                "Guess from the picture which points are support vectors. The check at the end "
                "proves this guess right."
            ),
            latex.table([_("points"), _("multiplier"), _("which needs")], rows),
            note if touching else "",
        ),
    )


def equations(board: WorkingNumbers) -> Section:
    if not board.free:
        return Section(_("The bounds on b"), _bounds_on_bias(board))
    worked, Q, t = board.worked, board.training_gram, board.labels

    def equation(factors: list[latex.Number], bias: list[str], target: int) -> str:
        """Σⱼ factorⱼ·λⱼ, with C put in for each λⱼ at its upper bound."""
        unknown = board.in_multipliers({j: factors[j] for j in board.free})
        known = board.given(board.C * sum(factors[j] for j in board.at_upper))
        terms = [part for part in (unknown, known, *bias) if part != "0"]
        return formula(f"{latex.total(terms)} {worked.relation} {target}")

    lines = [
        f"$i = {i + 1}$: &ensp;" + equation([t[j] * Q[i, j] for j in board.indices], ["b"], t[i])
        for i in board.free
    ]
    lines.append(formula(r"\sum_j {λ}_j {t}_j = 0") + ": &ensp;" + equation([*t], [], 0))
    general = r"\sum_j {λ}_j {t}_j {K}_{ij}" + board.rule.has_ridge * " + {t}_i{λ}_i/C"
    if board.rule.is_boxed:
        lead = _(
            "Each point with $0 < {λ}_i < C$ gives {equation}. With the known ${λ}$ put in:",
            equation=formula(general + " + b = {t}_i"),
        )
    else:
        lead = _(
            "Each support vector gives {equation}:", equation=formula(general + " + b = {t}_i")
        )
    return Section(_("The equations"), paragraphs(lead, bullets(lines), *_their_solution(board)))


def classifier(board: WorkingNumbers) -> Section:
    worked = board.worked
    norm = r"\Vert w\Vert^2 = \sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j {K}_{ij} "
    values = {
        "norm": formula(norm + worked.equals(board.norm_squared)),
        "bias": formula(f"b {worked.equals(worked.b)}"),
    }
    if board.norm_squared:
        width = _("{norm}, so the width is {width}.", width=worked.width(), **values)
    else:
        width = _("{norm}, so ${y}$ is constant: there is no boundary and no street.", **values)
    decision = _(
        "With {bias}, the decision function is {y_of_x}.", y_of_x=worked.decision(), **values
    )
    return Section(_("The weights and the width"), paragraphs(worked.weights(), width, decision))


def _their_solution(board: WorkingNumbers) -> tuple[str, str]:
    worked = board.worked
    values = [f"{indexed(MULTIPLIER, i)} {worked.equals(board.multipliers[i])}" for i in board.free]
    solution = formula(r",\ \ ".join([*values, f"b {worked.equals(worked.b)}"]))
    if not _are_dependent(board):
        return _("Their solution is {solution}.", solution=solution), _ties(board)
    if worked.exact:
        many = _("They are dependent. All their solutions give the same $w$ and $b$.")
    else:
        many = _("To within rounding they are dependent, so other ${λ}$ give the same $w$ and $b$.")
    return many, _("One that is within the bounds is {solution}.", solution=solution)


def _are_dependent(board: WorkingNumbers) -> bool:
    """They are when the differences φ(xᵢ) − φ(x₀) of the free points are."""
    Q = board.training_gram[np.ix_(board.free, board.free)]
    differences = Q[1:, 1:] - Q[1:, :1] - Q[:1, 1:] + Q[0, 0]
    if board.worked.exact:
        return is_singular(differences)
    return bool((np.linalg.eigvalsh(differences) <= 8 * len(Q) * EPS * np.abs(Q).max()).any())


def _ties(board: WorkingNumbers) -> str:
    if not board.worked.solution.has_ties:
        return ""
    return _("Points tie on the margin, so other ${λ}$ may be optimal too.")


def _bounds_on_bias(board: WorkingNumbers) -> str:
    worked, estimates = board.worked, board.worked.estimates
    lines = []
    for i in board.indices:
        is_floor = (board.labels[i] > 0) != (i in board.at_upper)
        sign = r"\ge" if is_floor else r"\le"
        lines.append(f"$i = {i + 1}$: &ensp;$b {sign} {worked.number(estimates[i])}$")
    b = formula(f"b {worked.equals(worked.b)}")
    if worked.known.bias_interval:
        result = _(
            r"So any $b$ in {interval} is optimal. Take the midpoint, {bias}; the $\xi$ depend on "
            "that choice.",
            interval=worked.interval(),
            bias=b,
        )
    else:
        result = _("The bounds meet, so {bias}.", bias=b)
    lead = _(
        r"Every ${λ}$ is 0 or $C$, so no equation fixes $b$. Each point bounds it instead, by "
        r"${t}_i - \sum_j {λ}_j {t}_j {K}_{ij}$:"
    )
    return paragraphs(lead, bullets(lines), result, _ties(board))
