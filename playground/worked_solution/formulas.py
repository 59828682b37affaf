"""A problem's formulas as Markdown with LaTeX, before anything is solved."""

from dataclasses import dataclass
from fractions import Fraction

from playground.errors import InputError
from playground.formula import typed_equation
from playground.maths.kernels import FeatureKernel
from playground.scene.outcome import Outcome
from playground.scene.settings import Settings
from playground.scene.specs.margins import Margin
from playground.text import latex
from playground.text.language import _
from playground.text.markup import escaped
from playground.worked_solution import penalty
from playground.worked_solution.notation import formula, paragraphs

HALF_NORM = r"\tfrac{1}{2}\Vert w\Vert^2"
BALANCE = r"\sum_i {λ}_i {t}_i = 0"


@dataclass(frozen=True)
class Formulas:
    """The general formulas for this margin and kernel. Properties are LaTeX; methods, Markdown."""

    outcome: Outcome

    @property
    def settings(self) -> Settings:
        return self.outcome.settings

    @property
    def rule(self) -> Margin:
        return self.settings.rule

    @property
    def C(self) -> str:
        return penalty.symbol(self.settings)

    @property
    def objective(self) -> str:
        return HALF_NORM + f" + {penalty.slack_cost(self.settings)}" * self.rule.has_slack

    @property
    def expansion(self) -> str:
        """What w equals at the optimum."""
        return r"\sum_i {λ}_i {t}_i " + feature_vector(self.outcome)

    @property
    def lagrangian(self) -> str:
        surplus = f"{self._margin} - 1" + r" + \xi_i" * self.rule.has_slack
        floors = r" - \sum_i \mu_i\xi_i" * self.rule.is_boxed
        return rf"L = {self.objective} - \sum_i {{λ}}_i({surplus}){floors}"

    def primal(self) -> str:
        constraints = rf"{self._margin} \ge 1" + r" - \xi_i" * self.rule.has_slack
        floors = r",\ \ \xi_i \ge 0" * self.rule.is_boxed
        return subject_to(rf"\min\ {self.objective}", constraints + floors)

    def dual(self) -> str:
        gram = "{κ}(x_i,x_j)"
        if self.rule.has_ridge:
            gram = rf"({gram} + \delta_{{ij}}/{self.C})"
        bounds = rf"0 \le {{λ}}_i \le {self.C}" if self.rule.is_boxed else r"{λ}_i \ge 0"
        objective = r"\max\ \sum_i {λ}_i - \tfrac{1}{2}\sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j\," + gram
        return subject_to(objective, rf"{bounds},\ \ {BALANCE}")

    @property
    def _margin(self) -> str:
        return rf"{{t}}_i(w\cdot {feature_vector(self.outcome)} + b)"


def problems(outcome: Outcome) -> str:
    """The primal, its Lagrangian and the dual."""
    formulas = Formulas(outcome)
    stationary = [f"w = {formulas.expansion}", BALANCE]
    if formulas.rule.is_boxed:
        stationary.append(rf"{{λ}}_i + \mu_i = {formulas.C}")
    elif formulas.rule.has_ridge:
        stationary.append(rf"{{λ}}_i = {formulas.C}\xi_i")
    primal = _(r"**Primal**, for $i = 1,\dots,{count}$", count=len(outcome.labels))
    return paragraphs(
        f"{primal}. {penalty.values(outcome)}".strip(),
        formulas.primal(),
        _("**Lagrangian**"),
        formula(formulas.lagrangian),
        _("It is stationary where {conditions}.", conditions=formula(r",\ \ ".join(stationary))),
        _("**Dual**, with {kernel}", kernel=kernel_text(outcome.settings)),
        formulas.dual(),
    )


def subject_to(objective: str, constraints: str) -> str:
    return _(
        "{objective} &ensp;subject to&ensp; {constraints}",
        objective=formula(objective),
        constraints=formula(constraints),
    )


def feature_vector(outcome: Outcome, index: str = "i") -> str:
    """φ(xᵢ), or simply xᵢ under the linear kernel."""
    return f"x_{index}" if outcome.kernel and outcome.kernel.is_linear else rf"\varphi(x_{index})"


def units(outcome: Outcome) -> str:
    """What x means in the formulas, where that is not what the canvas shows."""
    if not outcome.settings.standardize:
        return ""
    first, second = map(_standardized, ("x_1", "x_2"), outcome.units.center, outcome.units.scale)
    return _(
        "Standardised: here $x_1$ stands for about {first}, and $x_2$ for {second}.",
        first=first,
        second=second,
    )


def _standardized(coordinate: str, center: float, scale: float) -> str:
    if abs(center) > 1e-12 * scale:  # less is the rounding error of a mean of 0
        coordinate = f"({latex.total([coordinate, latex.number(-center)])})"
    return formula(f"{coordinate}/{latex.number(scale)}")


def feature_formulas(kernel: FeatureKernel) -> list[str]:
    """Each feature with its factor, as LaTeX without dollar signs."""
    return [latex.term(latex.surd(Fraction(1), f.radicand), f.name) for f in kernel.written()]


def kernel_text(settings: Settings) -> str:
    """The kernel's equation, with its current numbers. One that cannot be read stays text."""
    plain = settings.kernel_formula()
    if all(parameter.scale != "text" for parameter in settings.spec.parameters):
        return formula("{κ}(x, z) = " + latex.of_plain(plain))
    try:
        return f"${typed_equation(plain)}$"
    except InputError:
        return escaped(plain)
