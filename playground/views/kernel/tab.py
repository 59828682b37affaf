"""The Kernel tab: the Gram matrix, one of its entries worked both ways, and the features."""

import math
from dataclasses import replace
from fractions import Fraction

from playground.analysis import terms
from playground.maths.class_weights import penalties
from playground.maths.kernels import FeatureKernel, Kernel, Polynomial
from playground.maths.kkt import upper_and_ridge
from playground.maths.mercer import MercerResult
from playground.scene.outcome import Outcome, State
from playground.scene.settings import Settings
from playground.scene.specs.kernels import PARAMETERS
from playground.scene.view import View
from playground.text import latex
from playground.text.language import N_, _, ngettext, whole
from playground.text.markup import inline
from playground.text.numbers import number, point
from playground.ui.blocks import (
    Block,
    Choice,
    Group,
    Option,
    Picture,
    Table,
    plain,
    prose,
    row,
    viewing,
)
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, no_solution, of_subset
from playground.views.kernel.gram_figure import gram_figure, shades, spectrum_figure
from playground.worked_solution import formulas, penalty
from playground.worked_solution.expansion import square_expanded
from playground.worked_solution.quantities import without_rounding_error

MAX_SHOWN_POINTS = 60
WRITTEN_UP_TO = 8
MAX_LISTED = 100
MAX_FEATURES_ACROSS = 6
MAX_FEATURES_WRITTEN = 30
DIMENSIONS = (2, 3, 10, 100, 1_000)
NEGLIGIBLE = 1e-4  # an entry or an eigenvalue below this share of the largest is said to be near 0


def gram(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    """The Gram matrix as a table or a heat map, with Mercer's test of it."""
    settings, n = outcome.settings, len(outcome.labels)
    if outcome.kernel is None or n == 0:
        return no_solution(outcome)
    C = penalties(outcome.labels, settings.penalty, settings.class_weight)
    _upper, ridge = upper_and_ridge(C, settings.loss)
    shown = terms.gram_by_class(
        outcome.points, outcome.labels, outcome.kernel, ridge, MAX_SHOWN_POINTS, view.selection
    )
    entries = without_rounding_error(shown.matrix)
    shown = replace(shown, matrix=entries)
    caption = _what_the_solver_sees(settings)
    matrix: Block
    if n <= WRITTEN_UP_TO:
        names = [str(i + 1) for i in shown.indices]
        rows = [
            [f"<b>{name}</b>", *(number(value, 4) for value in values)]
            for name, values in zip(names, entries, strict=True)
        ]
        marked = next((k for k, i in enumerate(shown.indices) if i == view.selection), None)
        tints = [[0, *values] for values in shades(shown.matrix).round(2).tolist()]
        style = "matrix tiny" if n <= 4 else "matrix"
        matrix = Table(["i, j", *names], rows, marked, shades=tints, style=style)
    else:
        low, high = entries.min(), entries.max()
        ends = {"low": "≈ 0" if 0 < low < NEGLIGIBLE * high else number(low), "high": number(high)}
        caption += " " + _("Entries run from {low} to {high}: green above 0, pink below.", **ends)
        figure = gram_figure(shown, outcome.labels, view.selection, has_tips=not context.in_gesture)
        matrix = Picture("gram", figure, caption)
    blocks: list[Block] = [plain(caption + of_subset(MAX_SHOWN_POINTS, n))]
    if view.hidden:  # whether it is a kernel may be the question
        return [*blocks, matrix]
    verdict = _verdict(shown.verdict, outcome)
    if n > MAX_SHOWN_POINTS:
        verdict = _(
            "For the {most} points shown: {verdict}", most=MAX_SHOWN_POINTS, verdict=verdict
        )
    blocks.append(plain(verdict, "strong"))
    if not shown.verdict.symmetric:  # the test's eigenvalues are then not those of K
        return [*blocks, matrix]
    spectrum = Picture("eigenvalues", spectrum_figure(shown.verdict), verdict, style="narrow")
    return [*blocks, Group("beside", [matrix, spectrum])]


def _what_the_solver_sees(settings: Settings) -> str:
    if not settings.rule.has_ridge:
        return _("{K}ᵢⱼ = {κ}(xᵢ, xⱼ) is all that the solver sees of the points.")
    if penalty.is_weighted(settings):
        return _("{K}, with 1/Cᵢ added to the diagonal, is all that the solver sees of the points.")
    return _(
        "{K} + I/C, with 1/C = {ridge} on the diagonal, is all that the solver sees of the points.",
        ridge=number(1 / settings.C),
    )


def _verdict(verdict: MercerResult, outcome: Outcome) -> str:
    """In words, whether the matrix could be a kernel's."""
    largest, least = verdict.eigenvalues[[0, -1]]
    smallest = number(least, 4)
    if abs(least) <= verdict.rounding:
        smallest = "≈ 0"
    elif 0 < least < NEGLIGIBLE * min(largest, 1):
        smallest = _("just above 0")
    if not verdict.symmetric:
        return _("{K} is not symmetric ✗. This is not a kernel, so no SVM is trained.")
    if not verdict.positive_semidefinite:
        return _(
            "{K} is symmetric ✓ but not positive semidefinite ✗ (smallest eigenvalue {value}). "
            "This is not a kernel, so no SVM is trained.",
            value=smallest,
        )
    passed = _(
        "{K} is symmetric ✓ and positive semidefinite ✓ (smallest eigenvalue {value}).",
        value=smallest,
    )
    if outcome.state is State.REFUSED:
        return f"{passed} {_('Still, no SVM is trained: see the line under the canvas.')}"
    if outcome.kernel and not outcome.kernel.is_proven:
        return f"{passed} {_('A kernel must pass on every set of points, so this is no proof.')}"
    return passed


def pair(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    """κ(x, z) for two of the points, computed directly and through the features."""
    n = len(outcome.labels)
    if outcome.kernel is None or n == 0:
        return no_solution(outcome)
    kernel, i, j = outcome.kernel, view.selection or 0, min(view.partner, n - 1)
    both = terms.pair(kernel, outcome.points[i], outcome.points[j])
    direct = _(
        "**Directly:** {formula} ≈ **{value}**",
        formula=formulas.kernel_text(outcome.settings),
        value=number(both.direct, 6),
    )
    blocks: list[Block] = [
        row(_chooser("x", "selection", i, outcome), _chooser("z", "partner", j, outcome)),
        prose(f"{formulas.units(outcome)}\n\n{direct}"),
    ]
    if both.features is None or not isinstance(kernel, FeatureKernel):
        return [*blocks, plain(_why_no_features(kernel, outcome))]
    names = [inline(f"${name}$") for name in _features(kernel)]
    numbers = [[number(value, 4) for value in values] for values in (*both.features, both.products)]
    titles = (_("feature"), "φ(x)", "φ(z)", _("product"))
    lines = [[title, *cells] for title, cells in zip(titles, (names, *numbers), strict=True)]
    if len(names) > MAX_FEATURES_ACROSS:
        lines = [list(column) for column in zip(*lines, strict=True)]
    through = _(
        "**Through the features:** φ(x)·φ(z) ≈ **{value}**",
        value=number(float(both.products.sum()), 6),
    )
    return [*blocks, prose(through), Table(lines[0], lines[1:])]


def _chooser(name: str, field: str, index: int, outcome: Outcome) -> Choice:
    """A list of the points, which sets this field of the view."""
    listed = terms.subset(len(outcome.labels), MAX_LISTED, index).tolist()
    options = [Option(i, _("point {i}", i=i + 1)) for i in listed]
    label = f"{name} = {point(outcome.points[index])}"
    return Choice(label, viewing(field), index, options, "select", shows_label=True)


def features(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    """φ, and under a polynomial (x·z)² multiplied out. By its former name it opens on that."""
    blocks = _feature_map(outcome)
    is_asked_for = view.panel == "Expansion"
    if not (is_asked_for or isinstance(outcome.kernel, Polynomial)):
        return blocks
    title = _("(x·z)² expanded")
    expansion = prose(f"### {title}\n\n{square_expanded(x=(1, 2, 3), z=(2, -1, 1))}")
    return [expansion, *blocks] if is_asked_for else [*blocks, expansion]


def _feature_map(outcome: Outcome) -> list[Block]:
    if outcome.kernel is None:
        return no_solution(outcome)
    kernel = outcome.kernel
    if not isinstance(kernel, FeatureKernel):
        return [plain(_why_no_features(kernel, outcome))]
    count = int(kernel.feature_count(2)) + bool(kernel.constant_feature)
    said = ngettext(
        "In the plane, φ has {count} feature.", "In the plane, φ has {count} features.", count
    )
    blocks: list[Block] = [plain(said)]
    if count <= MAX_FEATURES_WRITTEN:
        blocks.append(prose(rf"$\varphi(x) = {latex.vector(_features(kernel))}$"))
    return blocks + (_growth(kernel) if isinstance(kernel, Polynomial) else [])


def _features(kernel: FeatureKernel) -> list[str]:
    """The features in LaTeX, with the constant one that training leaves to b."""
    squared = Fraction(f"{kernel.constant_feature**2:.12g}")
    return formulas.feature_formulas(kernel) + [latex.surd(Fraction(1), squared)] * bool(squared)


def _growth(kernel: Polynomial) -> list[Block]:
    """A table of how many features such a kernel has, by dimension and degree."""
    parameter, has_constant = PARAMETERS["degree"], kernel.constant_feature > 0
    degrees = sorted({1, kernel.degree, *map(int, parameter.compared or ())})

    def count(degree: int, dimension: int) -> str:
        size = replace(kernel, degree=degree).feature_count(dimension) + has_constant
        return whole(size) if size < 10**7 else inline(rf"$\approx {latex.number(float(size), 2)}$")

    rows = [[whole(size), *(count(degree, size) for degree in degrees)] for size in DIMENSIONS]
    caption = _(
        "At any degree, this kernel costs one product for each input dimension, while φ has this "
        "many features:"
    )
    return [plain(caption), Table([_("dimension"), *map(parameter.stated, degrees)], rows)]


def _why_no_features(kernel: Kernel, outcome: Outcome) -> str:
    if kernel.feature_count(2) == math.inf:
        return _(
            "This kernel has infinitely many features, so φ cannot be written out. Only {κ} itself "
            "can be computed, and the SVM needs no more."
        )
    if kernel.is_proven:
        return _("This kernel has features, but it does not list them. Only {κ} itself is needed.")
    if outcome.state is State.REFUSED:
        return _("This function is refused, so it stands for no dot product of features here.")
    return _(
        "If this formula is a kernel it has features, but it does not name them. To work with "
        "features of your own, type φ(x) = (…)."
    )


TAB = Tab(
    N_("Kernel"),
    {
        "Gram matrix": Panel(N_("Gram matrix"), gram),
        "Pair": Panel(N_("Pair"), pair),
        "Features": Panel(N_("Features"), features, former_names=("Expansion",)),
    },
)
