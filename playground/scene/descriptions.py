"""A scene and its solution in words, the same on the page and in the command."""

import math
from collections import Counter

import numpy as np

from playground.maths.arrays import Mask, Vector
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Category, Solution
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.text.language import N_, _, ngettext, notated, whole
from playground.text.numbers import interval, number, signed

SMALL_CLASS = 1 / 3  # of the points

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
    return notated(condition.replace("C", "Cᵢ") if settings.class_weight else condition)


def class_name(view: View, label: int) -> str:
    """Such as "+1", or "virginica (+1)"."""
    sign, name = signed(label), view.class_names[label > 0]
    return sign if name.replace("-", "−").lstrip("+") == sign.lstrip("+") else f"{name} ({sign})"


def kernel_equation(settings: Settings) -> str:
    formula = settings.kernel_formula()
    return formula if "=" in formula else notated("{κ}(x, z) = {formula}", formula=formula)


def margin_name(settings: Settings) -> str:
    """Such as "soft margin, C = 10", with the class weights if there are any."""
    name = _(settings.rule.description, C=number(settings.C, 6))
    if settings.class_weight is None:
        return name
    if settings.class_weight == "balanced":
        return _("{margin}, balanced", margin=name)
    negative, positive = (number(weight, 6) for weight in settings.class_weights)
    weights = {"negative": negative, "positive": positive}
    return _("{margin}, weights {negative} for −1 and {positive} for +1", margin=name, **weights)


def class_errors(labels: Vector, errors: Mask) -> dict[int, float]:
    """Each class's share of errors, if the overall share hides how badly one class does."""
    shares = {t: float(errors[labels == t].mean()) for t in (1, -1) if (labels == t).any()}
    is_uneven = min((labels > 0).mean(), (labels < 0).mean()) <= SMALL_CLASS
    is_hidden = max(shares.values()) >= max(2 * errors.mean(), errors.mean() + 0.1)
    return shares if is_uneven and is_hidden else {}


def missed_class(solution: Solution) -> int | None:
    """The smaller class, if all its points are wrong and the other class has some right."""
    smaller = -int(np.sign(solution.labels.sum()))
    errors = solution.errors
    return (
        smaller
        if smaller and errors[solution.labels == smaller].all() and not errors.all()
        else None
    )


def status(solution: Solution) -> str:
    """A solution in one line."""
    counts, n = Counter(solution.categories), len(solution.labels)
    width, undecided = solution.margin_width, counts[Category.ON_BOUNDARY]
    support, wrong = n - counts[Category.NOT_SUPPORT], counts[Category.MISCLASSIFIED]
    parts = [
        _("width {width}", width=number(width)) if math.isfinite(width) else _("no street"),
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
    if missed := missed_class(solution):
        count = int(np.count_nonzero(solution.labels == missed))
        sentences.append(
            ngettext(
                "Class {name} is missed: its only point is wrong.",
                "Class {name} is missed: all {count} of its points are wrong.",
                count,
                name=signed(missed),
            )
        )
    if solution.undecided.all():
        sentences.append(_("w = 0 and {y}(x) = 0: no point is classified. Try another kernel."))
    elif math.isinf(solution.margin_width):
        flat = _(
            "w = 0 and {y}(x) = {bias}: there is no boundary.", bias=number(round(solution.bias, 9))
        )
        sentences += [flat] if missed else [flat, _("Try another kernel.")]
    if solution.has_ties and math.isfinite(solution.margin_width):
        sentences.append(_("Points tie on the margin, so other {λ} may be optimal too."))
    if solution.bias_interval:
        sentences.append(
            _(
                "Any b in {interval} is optimal; ξ and the colours are for the midpoint.",
                interval=interval(*solution.bias_interval),
            )
        )
    return " ".join(sentences)
