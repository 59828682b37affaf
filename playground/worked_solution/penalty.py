"""How C is written: as C, or as Cᵢ where each class has its own."""

from fractions import Fraction

from playground.maths.class_weights import class_weights
from playground.scene.outcome import Outcome
from playground.scene.settings import Settings
from playground.text import latex
from playground.text.language import _
from playground.worked_solution.notation import formula


def is_weighted(settings: Settings) -> bool:
    return settings.class_weight is not None


def symbol(settings: Settings) -> str:
    return "C_i" if is_weighted(settings) else "C"


def plain_symbol(settings: Settings) -> str:
    return "Cᵢ" if is_weighted(settings) else "C"


def with_value(settings: Settings) -> str:
    """Such as "C = 1", to end a formula. Cᵢ has two values, which `values` gives."""
    return "C_i" if is_weighted(settings) else f"C = {latex.given(settings.C)}"


def values(outcome: Outcome) -> str:
    """A sentence that gives C, or each class's Cᵢ. It is empty under the hard margin."""
    settings = outcome.settings
    if not settings.rule.has_slack:
        return ""
    if not is_weighted(settings):
        return _("Here {value}.", value=formula(with_value(settings)))
    negative, positive = map(_multiple, class_weights(outcome.labels, settings.class_weight))
    return _(
        "Here {negative} in class −1 and {positive} in class +1, with {value}.",
        negative=negative,
        positive=positive,
        value=formula(f"C = {latex.given(settings.C)}"),
    )


def _multiple(weight: Fraction) -> str:
    written = latex.decimal(weight)
    return formula("C_i = " + latex.term(written, "C"))


def slack_cost(settings: Settings) -> str:
    """The primal's term for the slacks."""
    if settings.rule.has_ridge:
        if is_weighted(settings):
            return r"\tfrac{1}{2}\sum_i C_i \xi_i^2"
        return r"\tfrac{C}{2}\sum_i \xi_i^2"
    return r"\sum_i C_i \xi_i" if is_weighted(settings) else r"C\sum_i \xi_i"


def ridge_cost(settings: Settings) -> str:
    """The dual's term that squared slack leaves behind."""
    if is_weighted(settings):
        return r"-\tfrac{1}{2}\sum_i {λ}_i^2/C_i"
    return r"-\tfrac{1}{2C}\sum_i {λ}_i^2"


def ridged_gram(settings: Settings) -> str:
    """K + I/C as plain text, with {K} still to be put in the reader's notation."""
    return "{K} + diag(1/Cᵢ)" if is_weighted(settings) else "{K} + I/C"
