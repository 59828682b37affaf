"""Numbers and states in words, the same on the page and in the command."""

import math
from collections import Counter

from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Category, Solution
from playground.scene.model import Settings, View
from playground.text.language import _
from playground.text.numbers import interval, number

CATEGORY_NAMES = {
    Category.NOT_SUPPORT: "not a support vector",
    Category.ON_MARGIN: "on the margin",
    Category.INSIDE_MARGIN: "inside the margin",
    Category.ON_BOUNDARY: "on the boundary",
    Category.MISCLASSIFIED: "misclassified",
}
CATEGORY_CONDITIONS = {
    Category.NOT_SUPPORT: "λ = 0",
    Category.ON_MARGIN: "λ > 0, ξ = 0",
    Category.INSIDE_MARGIN: "0 < ξ < 1",
    Category.ON_BOUNDARY: "ξ = 1",
    Category.MISCLASSIFIED: "ξ > 1",
}


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def class_name(view: View, label: int) -> str:
    """Such as "+1", or "virginica (+1)"."""
    sign, name = View().class_names[label > 0], view.class_names[label > 0]
    return sign if name.replace("-", "−").lstrip("+") == sign.lstrip("+") else f"{name} ({sign})"


def kernel_formula(settings: Settings) -> str:
    """The right-hand side of κ(x, z), with the current numbers."""
    return settings.entry.formula(settings)


def margin_name(settings: Settings) -> str:
    return _(settings.rule.description, C=number(settings.C, 6))


def status(solution: Solution) -> str:
    counts, n = Counter(solution.categories), len(solution.labels)
    width = solution.margin_width
    parts = [
        f"margin {number(width)}" if math.isfinite(width) else "no margin",
        f"{count(n - counts[Category.NOT_SUPPORT], 'support vector')} of {n:,}",
        f"{counts[Category.MISCLASSIFIED]:,} misclassified",
        f"{undecided:,} undecided" if (undecided := counts[Category.ON_BOUNDARY]) else "",
        "KKT conditions hold ✓" if solution.certified else "KKT conditions not verified",
    ]
    return " · ".join(part for part in parts if part)


def caveat(solution: Solution) -> str:
    """What else a reader must know about this solution, if anything."""
    if not solution.certified:
        return (
            f"Uncertified: precision ran out (error {number(solution.certificate.error, 1)}, "
            f"allowed {number(TOLERANCE)}), so numbers and colours may be wrong. "
            "Standardise the data or use a smaller C."
        )
    sentences = []
    if math.isinf(solution.margin_width):
        sentences.append(
            f"w = 0 to within rounding: y(x) = {number(round(solution.bias, 9))} everywhere, so "
            "there is no boundary. Try another kernel."
        )
    if solution.has_ties:
        sentences.append("Points tie on the margin, so other λ may be optimal too.")
    if solution.bias_interval:
        sentences.append(
            f"Any b in {interval(*solution.bias_interval)} is optimal; ξ and the colours are for "
            "the midpoint."
        )
    return " ".join(sentences)
