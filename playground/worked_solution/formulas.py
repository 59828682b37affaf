"""A problem's formulas as Markdown with LaTeX, before anything is solved."""

from fractions import Fraction

from playground.errors import InputError
from playground.formula import typed_equation
from playground.maths.kernels import FeatureKernel
from playground.scene.outcome import Outcome
from playground.scene.settings import Settings
from playground.text import latex
from playground.text.language import _
from playground.text.markup import escaped
from playground.worked_solution.notation import formula, paragraphs


def problems(outcome: Outcome) -> str:
    """The primal, its Lagrangian and the dual."""
    settings = outcome.settings
    C, x = latex.given(settings.C), feature_vector(outcome)
    margin = r"{t}_i(w\cdot " + x + " + b)"
    gram, bounds = "{κ}(x_i,x_j)", r"{λ}_i \ge 0"
    penalty, floor, prices, stationary = "", "", "", ""
    if settings.rule.is_boxed:
        penalty, floor = " + " + latex.term(C, r"\sum_i \xi_i"), r",\ \ \xi_i \ge 0"
        prices, stationary = r" - \sum_i \mu_i\xi_i", r",\ \ {λ}_i + \mu_i = " + C
        bounds = r"0 \le {λ}_i \le " + C
    elif settings.rule.has_ridge:
        penalty = rf" + \tfrac{{{C}}}{{2}}\sum_i \xi_i^2"
        stationary = r",\ \ {λ}_i = " + latex.term(C, r"\xi_i")
        gram = rf"({gram} + \tfrac{{\delta_{{ij}}}}{{{C}}})"
    objective = rf"\tfrac{{1}}{{2}}\Vert w\Vert^2{penalty}"
    less, plus = (r" - \xi_i", r" + \xi_i") if settings.rule.has_slack else ("", "")
    balance = r"\sum_i {λ}_i {t}_i = 0"
    dual = r"\max\ \sum_i {λ}_i - \tfrac{1}{2}\sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j\," + gram
    return paragraphs(
        _(r"**Primal**, for $i = 1,\dots,{count}$", count=len(outcome.labels)),
        subject_to(rf"\min\ {objective}", rf"{margin} \ge 1{less}{floor}"),
        _("**Lagrangian**"),
        formula(rf"L = {objective} - \sum_i {{λ}}_i({margin} - 1{plus}){prices}"),
        _(
            "It is stationary where {conditions}.",
            conditions=formula(rf"w = \sum_i {{λ}}_i {{t}}_i {x},\ \ {balance}{stationary}"),
        ),
        _("**Dual**, with {kernel}", kernel=kernel_text(settings)),
        subject_to(dual, rf"{bounds},\ \ {balance}"),
    )


def subject_to(objective: str, constraints: str) -> str:
    return _(
        "{objective} &ensp;subject to&ensp; {constraints}",
        objective=formula(objective),
        constraints=formula(constraints),
    )


def feature_vector(outcome: Outcome) -> str:
    return "x_i" if outcome.kernel and outcome.kernel.is_linear else r"\varphi(x_i)"


def units(outcome: Outcome) -> str:
    """What x means in the formulas, where that is not what the canvas shows."""
    if not outcome.settings.standardize:
        return ""
    first, second = (
        formula(f"({latex.total([f'x_{k}', latex.number(-center)])})/{latex.number(scale)}")
        for k, center, scale in zip((1, 2), outcome.units.center, outcome.units.scale, strict=True)
    )
    return _(
        "Standardised: here $x_1$ stands for about {first}, and $x_2$ for {second}.",
        first=first,
        second=second,
    )


def feature_formulas(kernel: FeatureKernel) -> list[str]:
    """Each feature with its factor, as LaTeX without dollar signs."""
    return [latex.term(latex.surd(Fraction(1), f.radicand), f.name) for f in kernel.written()]


def kernel_text(settings: Settings) -> str:
    """The kernel's equation, with its current numbers. One that cannot be read stays text."""
    plain = settings.kernel_formula()
    if settings.kernel != "formula":
        return formula("{κ}(x, z) = " + latex.of_plain(plain))
    try:
        return f"${typed_equation(plain)}$"
    except InputError:
        return escaped(plain)
