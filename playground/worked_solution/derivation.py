"""From the primal to the dual in symbols, and from squared slack to K + I/C."""

from playground.scene.outcome import Outcome
from playground.text import latex
from playground.text.language import _, notated
from playground.worked_solution import penalty
from playground.worked_solution.formulas import BALANCE, HALF_NORM, Formulas, feature_vector
from playground.worked_solution.notation import Section, bullets, formula, paragraphs


def derivation(outcome: Outcome) -> list[Section]:
    """It needs no solution, so it can be shown while the answer is hidden."""
    formulas = Formulas(outcome)
    sections = [_lagrangian(formulas), _derivatives(formulas), _substitution(formulas)]
    if formulas.rule.has_ridge:
        sections.append(_ridge(formulas))
    return [*sections, _dual(formulas)]


def _lagrangian(formulas: Formulas) -> Section:
    if formulas.rule.is_boxed:
        given = _(r"Give each margin a multiplier ${λ}_i \ge 0$, and each slack one $\mu_i \ge 0$:")
    else:
        given = _(r"Give each constraint a multiplier ${λ}_i \ge 0$:")
    return Section(
        _("The Lagrangian"),
        paragraphs(
            formulas.primal(),
            given,
            formula(formulas.lagrangian),
            _(
                "Its maximum over the multipliers is the primal's objective where the constraints "
                "hold, and infinite elsewhere. The problem is convex, so we may minimise first."
            ),
        ),
    )


def _derivatives(formulas: Formulas) -> Section:
    rule, C = formulas.rule, formulas.C
    lines = [
        ("w", f"w - {formulas.expansion}", f"w = {formulas.expansion}"),
        ("b", r"-\sum_i {λ}_i {t}_i", BALANCE),
    ]
    if rule.is_boxed:
        lines.append((r"\xi_i", rf"{C} - {{λ}}_i - \mu_i", rf"{{λ}}_i + \mu_i = {C}"))
    elif rule.has_ridge:
        lines.append((r"\xi_i", rf"{C}\xi_i - {{λ}}_i", rf"\xi_i = {{λ}}_i/{C}"))
    written = (
        _(
            "{derivative}, so {condition}",
            derivative=formula(rf"\partial L/\partial {variable} = {derivative} = 0"),
            condition=formula(condition),
        )
        for variable, derivative, condition in lines
    )
    return Section(_("Set its derivatives to 0"), bullets(written))


def _substitution(formulas: Formulas) -> Section:
    rule, C = formulas.rule, formulas.C
    product, bias = rf"w\cdot {formulas.expansion}", r"b\sum_i {λ}_i {t}_i"
    terms = [HALF_NORM, f"-{product}", f"-{bias}", r"\sum_i {λ}_i"]
    simplified = [rf"{product} = \Vert w\Vert^2", f"{bias} = 0"]
    left = [r"\sum_i {λ}_i", f"-{HALF_NORM}"]
    if rule.is_boxed:
        terms.append(rf"\sum_i ({C} - {{λ}}_i - \mu_i)\xi_i")
        simplified.append(f"{terms[-1]} = 0")
    elif rule.has_ridge:
        terms.append(rf"\sum_i (\tfrac{{1}}{{2}}{C}\xi_i^2 - {{λ}}_i\xi_i)")
        left.append(penalty.ridge_cost(formulas.settings))
        simplified.append(f"{terms[-1]} = {left[-1]}")
    pairs = r"\sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j"
    x_i, x_j = (feature_vector(formulas.outcome, index) for index in "ij")
    norm = rf"\Vert w\Vert^2 = {pairs}\,{x_i}\cdot {x_j} = {pairs} {{K}}_{{ij}}"
    return Section(
        _("Put them back"),
        paragraphs(
            formula(f"L = {latex.total(terms)}"),
            bullets(map(formula, simplified)),
            _(
                "That leaves {rest}, where {norm}.",
                rest=formula(f"L = {latex.total(left)}"),
                norm=formula(norm),
            ),
        ),
    )


def _ridge(formulas: Formulas) -> Section:
    diagonal = r"-\tfrac{1}{2}\sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j\,\delta_{ij}/" + formulas.C
    matrix = notated(penalty.ridged_gram(formulas.settings))
    return Section(
        _("Squared slack moves onto the diagonal"),
        paragraphs(
            _(r"Let $\delta_{ij}$ be 1 where $i = j$, and 0 elsewhere. Since ${t}_i^2 = 1$,"),
            formula(f"{penalty.ridge_cost(formulas.settings)} = {diagonal}"),
            _(
                "So this is the hard margin's dual, with {matrix} in place of {K}. That matrix "
                "serves only for training: {y}(x) uses the plain kernel.",
                matrix=matrix,
            ),
        ),
    )


def _dual(formulas: Formulas) -> Section:
    if formulas.rule.is_boxed:
        bounds = _(
            r"$\mu_i$ has gone, but $\mu_i = {C} - {λ}_i \ge 0$ leaves the upper bound.",
            C=formulas.C,
        )
    else:
        bounds = _("Nothing bounds ${λ}_i$ from above.")
    kernel = _("The points appear only through the kernel.")
    return Section(
        _("The dual"),
        paragraphs(formulas.dual(), f"{bounds} {kernel}", penalty.values(formulas.outcome)),
    )
