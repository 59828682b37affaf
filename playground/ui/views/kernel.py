"""The Kernel tab: the Gram matrix, one of its entries worked both ways, and the feature count."""

import streamlit as st

from playground.drawing.gram import gram_figure
from playground.maths.kernels import RBF, FeatureKernel, Kernel, Polynomial
from playground.numerics import terms
from playground.scene.outcome import State
from playground.session import Session
from playground.text import latex, numbers
from playground.ui import component
from playground.ui.controls import control
from playground.ui.views.parts import of_subset, panel
from playground.working import formulas

MOST_POINTS = 100
MOST_FEATURES_ACROSS = 6
DIMENSIONS = (2, 3, 10, 100, 1_000)
DEGREES = (1, 2, 3, 4, 6)


def show(session: Session) -> None:
    name, outcome = panel(session, "Gram matrix", "Pair", "Features"), session.outcome
    if name == "Features":
        _feature_counts(outcome.kernel)
    elif outcome.kernel is None or len(outcome.labels) == 0:
        st.markdown("This needs points and a kernel. The line under the canvas says what to do.")
    else:
        (_pair if name == "Pair" else _gram)(session, outcome.kernel)


def _gram(session: Session, kernel: Kernel) -> None:
    outcome, selection = session.outcome, session.scene.view.selection
    ridge = 1 / outcome.settings.C if outcome.settings.margin == "squared" else 0
    gram = terms.gram_by_class(
        outcome.points, outcome.labels, kernel, ridge, MOST_POINTS, selection
    )
    verdict = gram.verdict
    what = (
        f"K + I/C, with 1/C = {numbers.number(ridge)} added to the diagonal,"
        if ridge
        else "Kᵢⱼ = κ(xᵢ, xⱼ)"
    )
    st.markdown(
        f"{what} is all that the solver sees of the points, here ordered by class."
        + of_subset(MOST_POINTS, len(outcome.labels))
    )
    smallest = numbers.number(verdict.eigenvalues[-1], 4)
    if abs(verdict.eigenvalues[-1]) <= verdict.rounding:
        smallest = "≈ 0"
    summary = (
        "K is symmetric ✓ and "
        if verdict.symmetric
        else "K is not symmetric ✗; its symmetric part is "
    )
    summary += (
        "positive semidefinite ✓"
        if verdict.positive_semidefinite
        else "not positive semidefinite ✗"
    )
    summary += f" (smallest eigenvalue {smallest})."
    if not (verdict.symmetric and verdict.positive_semidefinite):
        summary += " This is not a kernel, so no SVM is trained."
    elif outcome.state is State.REFUSED:
        summary += " With all the points it fails: see the line under the canvas."
    elif outcome.settings.kernel == "formula":
        summary += " A kernel must pass on every set of points, so this is no proof."
    st.markdown(f"**{summary}**")
    component.plot("gram", gram_figure(gram, outcome.labels, selection), summary)


def _pair(session: Session, kernel: Kernel) -> None:
    outcome, view, n = session.outcome, session.scene.view, len(session.outcome.labels)
    x, z = outcome.points[[view.selection or 0, min(view.partner, n - 1)]]
    caption = "The kernel gives φ(x)·φ(z) without ever writing out the features."
    st.markdown(f"{caption}\n\n{formulas.units(outcome)}")
    component.fields(
        "pair",
        control("point", "selection", f"x = {numbers.point(x)}, point", "look"),
        control("point", "partner", f"z = {numbers.point(z)}, point", "look"),
    )
    pair = terms.pair(kernel, x, z)
    formula = formulas.kernel_text(outcome.settings)
    direct = f"**Directly:** {formula} ≈ **{numbers.number(pair.direct, 6)}**"
    if pair.features is None or not isinstance(kernel, FeatureKernel):
        why = "has infinitely many features" if isinstance(kernel, RBF) else "comes with no φ"
        st.markdown(f"{direct}\n\nThis kernel {why}, so the direct way is the only one here.")
        return
    names = formulas.feature_formulas(kernel)
    header = [f"${name}$" for name in names] + ["constant"] * bool(kernel.constant_feature)
    shown = [[numbers.number(value, 4) for value in row] for row in (*pair.features, pair.products)]
    titles = ("feature", "φ(x)", "φ(z)", "product")
    lines = [[title, *row] for title, row in zip(titles, (header, *shown), strict=True)]
    if len(header) > MOST_FEATURES_ACROSS:
        lines = [list(column) for column in zip(*lines, strict=True)]
    st.markdown(
        f"{direct}. **Through the features:** φ(x)·φ(z) ≈ "
        f"**{numbers.number(pair.products.sum(), 6)}**"
        f"\n\n{latex.table(lines[0], lines[1:])}"
    )


def _feature_counts(kernel: Kernel | None) -> None:
    coef0 = float(isinstance(kernel, Polynomial) and kernel.coef0 > 0)
    rows = [
        [f"{size:,}", *(_count(Polynomial(d, 1, coef0).feature_count(size)) for d in DEGREES)]
        for size in DIMENSIONS
    ]
    formula, besides = ("(γ x·z + c)ᵈ", ", besides the constant one") if coef0 else ("(x·z)ᵈ", "")
    st.markdown(
        f"{formula} costs one product for each input dimension, while φ has this many features"
        f"{besides}:\n\n{latex.table(['dimension', *(f'd = {d}' for d in DEGREES)], rows)}"
    )


def _count(count: int) -> str:
    return f"{count:,}" if count < 10**7 else rf"$\approx {latex.number(float(count), 2)}$"
