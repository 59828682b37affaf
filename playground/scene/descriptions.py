"""A scene and its solution in words, the same on the page and in the command."""

import math
from collections import Counter

from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Category, Solution
from playground.scene.model import Settings, View
from playground.text.language import N_, _, ngettext, notated, whole
from playground.text.numbers import interval, number, signed

_CATEGORIES = {
    Category.NOT_SUPPORT: (N_("not a support vector"), "{λ} = 0"),
    Category.ON_MARGIN: (N_("on the margin"), "{λ} > 0, ξ = 0"),
    Category.INSIDE_MARGIN: (N_("inside"), "0 < ξ < 1"),
    Category.ON_BOUNDARY: (N_("on the boundary"), "ξ = 1"),
    Category.MISCLASSIFIED: ("misclassified", "ξ > 1"),
}


def category_name(category: Category, count: int = 1) -> str:
    if category is Category.MISCLASSIFIED:  # an adjective, which other languages inflect
        return ngettext("misclassified", "misclassified", count)
    return _(_CATEGORIES[category][0])


def category_condition(category: Category, settings: Settings) -> str:
    """Its λ and ξ. What slack says of λ depends on the margin."""
    condition = _CATEGORIES[category][1]
    if category is Category.ON_MARGIN and settings.rule.is_boxed:
        condition = "{λ} ≤ C, ξ = 0"
    elif "{λ}" not in condition:
        price = "{λ} = C" if settings.rule.is_boxed else "{λ} = Cξ"
        condition = f"{price}, {condition.removeprefix('0 < ')}"
    return notated(condition)


def class_name(view: View, label: int) -> str:
    """Such as "+1", or "virginica (+1)"."""
    sign, name = signed(label), view.class_names[label > 0]
    return sign if name.replace("-", "−").lstrip("+") == sign.lstrip("+") else f"{name} ({sign})"


def kernel_formula(settings: Settings) -> str:
    """The right-hand side of κ(x, z), with the current numbers."""
    return settings.entry.formula(settings)


def kernel_equation(settings: Settings) -> str:
    formula = kernel_formula(settings)
    return formula if "=" in formula else notated("{κ}(x, z) = {formula}", formula=formula)


def margin_name(settings: Settings) -> str:
    return _(settings.rule.description, C=number(settings.C, 6))


def status(solution: Solution) -> str:
    counts, n = Counter(solution.categories), len(solution.labels)
    width, undecided = solution.margin_width, counts[Category.ON_BOUNDARY]
    support, wrong = n - counts[Category.NOT_SUPPORT], counts[Category.MISCLASSIFIED]
    parts = [
        _("margin {width}", width=number(width)) if math.isfinite(width) else _("no margin"),
        ngettext(
            "{count} support vector of {n}", "{count} support vectors of {n}", support, n=whole(n)
        ),
        ngettext("{count} misclassified", "{count} misclassified", wrong),
        ngettext("{count} undecided", "{count} undecided", undecided) if undecided else "",
        _("KKT conditions hold ✓") if solution.certified else _("KKT conditions not verified"),
    ]
    return " · ".join(part for part in parts if part)


def caveat(solution: Solution) -> str:
    """What else a reader must know about this solution, if anything."""
    if not solution.certified:
        return _(
            "Uncertified: precision ran out (error {error}, allowed {allowed}), so numbers and "
            "colours may be wrong. Standardise the data or use a smaller C.",
            error=number(solution.certificate.error, 1),
            allowed=number(TOLERANCE),
        )
    sentences = []
    if math.isinf(solution.margin_width):
        sentences.append(
            _(
                "w = 0 to within rounding: {y}(x) = {bias} everywhere, so there is no boundary. "
                "Try another kernel.",
                bias=number(round(solution.bias, 9)),
            )
        )
    if solution.has_ties:
        sentences.append(_("Points tie on the margin, so other {λ} may be optimal too."))
    if solution.bias_interval:
        sentences.append(
            _(
                "Any b in {interval} is optimal; ξ and the colours are for the midpoint.",
                interval=interval(*solution.bias_interval),
            )
        )
    return " ".join(sentences)
