"""The parts that an exercise can ask for: each one's question, answer and quiz fields."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from playground.features.exercises.homework.variants import Variant
from playground.text import latex, numbers
from playground.text.language import N_, _
from playground.worked_solution.notation import formula, listed


class Number(NamedTuple):
    """A quiz field for a number."""

    label: str  # Markdown
    value: float | Fraction


class Pick(NamedTuple):
    """A quiz field in which to choose the right option, or tick all that are right."""

    label: str
    options: dict[str, bool]


class AskedPart(NamedTuple):
    """A sub-question of one exercise. Its texts are Markdown."""

    question: str
    answer: str
    lines: list[list[Number | Pick]]  # the fields of a quiz, line by line


def gram(variant: Variant) -> AskedPart:
    K = variant.exact.embedding.gram()
    lines: list[list[Number | Pick]] = [[] for _row in K]
    for i, j in combinations_with_replacement(range(len(K)), 2):
        lines[i].append(Number(formula(f"{{K}}_{{{i + 1},{j + 1}}} ="), K[i, j]))
    return AskedPart(
        _("Compute the Gram matrix, ${K}_{ij} = {κ}(x_i, x_j)$."),
        _("The Gram matrix is in the working below."),
        lines,
    )


def dual(variant: Variant) -> AskedPart:
    """A quiz cannot mark a polynomial, so it asks for two of its coefficients."""
    K, t, n = variant.exact.embedding.gram(), variant.outcome.labels, variant.exercise.code.size
    terms = {"{λ}_1^2": -K[0, 0] / 2, f"{{λ}}_1{{λ}}_{{{n}}}": -int(t[0] * t[-1]) * K[0, -1]}
    label = N_("In the objective to maximise, the coefficient of {term} is")
    return AskedPart(
        _("Write down the dual problem, with its constraints."),
        _("The dual is in the working below."),
        [[Number(_(label, term=formula(term)), value)] for term, value in terms.items()],
    )


def multipliers(variant: Variant) -> AskedPart:
    values = variant.exact.multipliers
    return AskedPart(
        _("Find every multiplier ${λ}_i$."),
        formula("{λ} = " + latex.vector(map(latex.number, values))),
        [[Number(formula(f"{{λ}}_{{{i + 1}}} ="), value) for i, value in enumerate(values)]],
    )


def support(variant: Variant) -> AskedPart:
    options = {str(i + 1): i in variant.support for i in range(variant.exercise.code.size)}
    return AskedPart(
        _("Say which points are support vectors."),
        _("The support vectors are points {points}.", points=listed(variant.support)),
        [[Pick("", options)]],
    )


def weights(variant: Variant) -> AskedPart:
    question, exact = _("Find $w$ and $b$."), variant.exact
    if not variant.is_linear:
        phi = formula(r"\varphi(x) = (x_1^2,\ \sqrt{2}\,x_1 x_2,\ x_2^2)")
        question = _("Find $w$ and $b$, for the features {phi}.", phi=phi)
    w = latex.vector(latex.surd(weight.moment, weight.radicand) for weight in exact.weights)
    fields = [Number(f"$w_{k} =$", value) for k, value in enumerate(variant.weights, 1)]
    answer = rf"$w = {w},\ \ b = {latex.number(exact.bias)}$"
    return AskedPart(question, answer, [[*fields, Number("$b =$", exact.bias)]])


def width(variant: Variant) -> AskedPart:
    value = latex.surd(Fraction(2), 1 / variant.exact.norm_squared)
    return AskedPart(
        _(r"Find the width of the margin, $2/\Vert w\Vert$."),
        rf"$2/\Vert w\Vert = {value}$",
        [[Number(r"$2/\Vert w\Vert =$", variant.width)]],
    )


def new_point(variant: Variant) -> AskedPart:
    place, y = "({}, {})".format(*variant.exercise.new_point), variant.new_value
    return AskedPart(
        _("Classify the new point {point}.", point=f"${place}$"),
        _(
            "{value}, so its class is {label}.",
            value=formula(f"{{y}}{place} = {latex.number(y)}"),
            label=numbers.signed(float(y)),
        ),
        [[Pick("", {numbers.signed(-1): y < 0, numbers.signed(1): y > 0})]],
    )


class Subquestion(NamedTuple):
    title: str
    of: Callable[[Variant], AskedPart]


SUBQUESTIONS = {
    "gram": Subquestion(N_("Gram matrix"), gram),
    "dual": Subquestion(N_("Dual"), dual),
    "multipliers": Subquestion("{λ}", multipliers),
    "support": Subquestion(N_("Support vectors"), support),
    "weights": Subquestion(N_("w and b"), weights),
    "width": Subquestion(N_("Width"), width),
    "class": Subquestion(N_("A new point's class"), new_point),
}
