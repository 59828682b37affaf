"""The middle steps of the working: the active set, its linear equations, and w, b and y(x)."""

import numpy as np

from playground.analysis.exact import is_singular
from playground.maths.arrays import EPS
from playground.text import latex
from playground.text.language import _, ngettext
from playground.worked_solution.notation import (
    MULTIPLIER,
    Section,
    bullets,
    formula,
    indexed,
    listed,
    paragraphs,
)
from playground.worked_solution.quantities import WorkingNumbers


def active_set(working: WorkingNumbers) -> Section:
    rule, C, margin = working.rule, working.C, "{t}_i {y}(x_i)"
    at_zero = [i for i in working.indices if working.multipliers[i] == 0]
    groups = [
        (
            working.free,
            "0 < {λ}_i < " + C if rule.is_boxed else "{λ}_i > 0",
            f"{margin} = 1" + rule.has_ridge * f" - {{λ}}_i/{C}",
        ),
        (working.at_upper, "{λ}_i = " + C, rf"{margin} \le 1"),
        (at_zero, "{λ}_i = 0", rf"{margin} \ge 1"),
    ]
    rows = [(listed(who), formula(bound), formula(needs)) for who, bound, needs in groups if who]
    touching = [i for i in at_zero if working.surpluses[i] == 0]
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


def equations(working: WorkingNumbers) -> Section:
    if not working.free:
        return Section(_("The bounds on b"), _bounds_on_bias(working))
    worked, Q, t = working.worked, working.training_gram, working.labels

    def equation(factors: list[latex.Number], bias: list[str], target: int) -> str:
        """Σⱼ factorⱼ·λⱼ, with C put in for each λⱼ at its upper bound."""
        unknown = working.in_multipliers({j: factors[j] for j in working.free})
        known = working.given(sum(working.penalties[j] * factors[j] for j in working.at_upper))
        terms = [part for part in (unknown, known, *bias) if part != "0"]
        return formula(f"{latex.total(terms)} {worked.relation} {target}")

    lines = [
        f"$i = {i + 1}$: &ensp;" + equation([t[j] * Q[i, j] for j in working.indices], ["b"], t[i])
        for i in working.free
    ]
    lines.append(formula(r"\sum_j {λ}_j {t}_j = 0") + ": &ensp;" + equation([*t], [], 0))
    general = r"\sum_j {λ}_j {t}_j {K}_{ij}" + working.rule.has_ridge * (
        " + {t}_i{λ}_i/" + working.C
    )
    if working.rule.is_boxed:
        lead = _(
            "Each point with $0 < {λ}_i < {C}$ gives {equation}. With the known ${λ}$ put in:",
            C=working.C,
            equation=formula(general + " + b = {t}_i"),
        )
    else:
        lead = _(
            "Each support vector gives {equation}:", equation=formula(general + " + b = {t}_i")
        )
    return Section(_("The equations"), paragraphs(lead, bullets(lines), *_their_solution(working)))


def classifier(working: WorkingNumbers) -> Section:
    worked = working.worked
    norm = r"\Vert w\Vert^2 = \sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j {K}_{ij} "
    values = {
        "norm": formula(norm + worked.equals(working.norm_squared)),
        "bias": formula(f"b {worked.equals(worked.b)}"),
    }
    if working.norm_squared:
        width = _("{norm}, so the width is {width}.", width=worked.width(), **values)
    else:
        width = _("{norm}, so ${y}$ is constant: there is no boundary and no street.", **values)
    decision = _(
        "With {bias}, the decision function is {y_of_x}.", y_of_x=worked.decision(), **values
    )
    return Section(_("The weights and the width"), paragraphs(worked.weights(), width, decision))


def _their_solution(working: WorkingNumbers) -> tuple[str, str]:
    worked = working.worked
    values = [
        f"{indexed(MULTIPLIER, i)} {worked.equals(working.multipliers[i])}" for i in working.free
    ]
    solution = formula(r",\ \ ".join([*values, f"b {worked.equals(worked.b)}"]))
    if not _are_dependent(working):
        return _("Their solution is {solution}.", solution=solution), _ties(working)
    if worked.exact:
        many = _("They are dependent. All their solutions give the same $w$ and $b$.")
    else:
        many = _("To within rounding they are dependent, so other ${λ}$ give the same $w$ and $b$.")
    return many, _("One that is within the bounds is {solution}.", solution=solution)


def _are_dependent(working: WorkingNumbers) -> bool:
    """Whether the equations are dependent, as they are when the free φ(xᵢ) − φ(x₀) are."""
    Q = working.training_gram[np.ix_(working.free, working.free)]
    differences = Q[1:, 1:] - Q[1:, :1] - Q[:1, 1:] + Q[0, 0]
    if working.worked.exact:
        return is_singular(differences)
    return bool((np.linalg.eigvalsh(differences) <= 8 * len(Q) * EPS * np.abs(Q).max()).any())


def _ties(working: WorkingNumbers) -> str:
    if not working.worked.solution.has_ties:
        return ""
    return _("Points tie on the margin, so other ${λ}$ may be optimal too.")


def _bounds_on_bias(working: WorkingNumbers) -> str:
    worked, estimates = working.worked, working.worked.estimates
    lines = []
    for i in working.indices:
        is_floor = (working.labels[i] > 0) != (i in working.at_upper)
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
        r"Every ${λ}$ is 0 or ${C}$, so no equation fixes $b$. Each point bounds it instead, by "
        r"${t}_i - \sum_j {λ}_j {t}_j {K}_{ij}$:",
        C=working.C,
    )
    return paragraphs(lead, bullets(lines), result, _ties(working))
