"""The Multipliers tab: λ, the KKT conditions with their residuals, and a table of the points."""

import numpy as np
import pandas as pd
import streamlit as st

from playground.drawing.multipliers import MOST_BARS, MOST_POINTS, multipliers_figure
from playground.maths.kernels import RBF, FeatureKernel
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.numerics import terms
from playground.scene import words
from playground.scene.outcome import Outcome
from playground.session import Session
from playground.text import latex, numbers
from playground.ui import component
from playground.ui.views.parts import needed_solution, of_subset, panel

MOST_ROWS = 1_000
# Streamlit sizes a column by a sample of its rows, which cuts the first digits off the others.
NUMBER_WIDTHS = {"x₁": 70, "x₂": 70, "y(x)": 85, "λ": 85, "ξ": 85}


def show(session: Session) -> None:
    name = panel(session, "Bars", "KKT", "Table")
    if solution := needed_solution(session):
        {"Bars": _bars, "KKT": _kkt, "Table": _table}[name](session, solution)


def _bars(session: Session, solution: Solution) -> None:
    outcome = session.outcome
    shape = "ramp λ = Cξ" if outcome.settings.margin == "squared" else "step"
    st.markdown(
        f"The two classes' λ balance (Σλt = 0), and below, every point lies on the {shape} that "
        "complementary slackness allows."
        + of_subset(MOST_BARS, len(solution.labels), "those with the largest λ, as bars")
        + of_subset(MOST_POINTS, len(solution.labels), "evenly spaced, below")
    )
    summary = (
        f"Each class's multipliers add up to {numbers.number(terms.class_totals(solution)[0])}; "
        f"the largest is {numbers.number(solution.multipliers.max())}."
    )
    component.plot("bars", multipliers_figure(outcome, solution, session.scene.view), summary)


def _kkt(session: Session, solution: Solution) -> None:
    outcome, certificate = session.outcome, solution.certificate
    margin = outcome.settings.margin
    slack = "" if margin == "hard" else r"\xi_i"
    conditions = [
        ("stationarity", r"w = \sum \lambda_i t_i \varphi(x_i)", None),
        ("stationarity", r"\sum \lambda_i t_i \,/ \max \lambda = 0", certificate.balance),
        (
            "primal feasibility",
            f"t_i y(x_i) \\ge 1{slack and ' - ' + slack}",
            certificate.feasibility,
        ),
        (
            "dual feasibility",
            r"\lambda_i \ge 0" + r",\ \mu_i \ge 0" * (margin == "soft"),
            certificate.bounds,
        ),
        (
            "compl. slackness",
            rf"\lambda_i > 0 \Rightarrow t_i y(x_i) = 1{slack and ' - ' + slack}",
            certificate.slackness,
        ),
    ]
    if margin == "soft":
        conditions.insert(2, ("stationarity", r"\lambda_i + \mu_i = C", None))
        conditions.append(("compl. slackness", r"\mu_i \xi_i = 0,\ \xi_i \ge 0", None))
    elif margin == "squared":
        conditions.insert(2, ("stationarity", r"\lambda_i = C \xi_i", None))
    rows = [
        [name, f"${formula}$", "by construction" if error is None else numbers.number(error, 2)]
        for name, formula, error in conditions
    ]
    gap = solution.primal_objective - solution.dual_objective
    why_negative = " (rounding)" * (gap < 0 and solution.certified)
    st.markdown(
        f"{_variables(outcome, solution)}\n\n"
        f"Each residual, plus {numbers.number(certificate.rounding, 1)} for rounding, must be within "  # noqa: E501
        f"{numbers.number(TOLERANCE)}.\n\n"
        f"{latex.table(['condition', 'formula', 'residual'], rows)}\n\n"
        f"Primal objective {numbers.number(solution.primal_objective, 7)}, dual "
        f"{numbers.number(solution.dual_objective, 7)}, gap {numbers.number(gap, 2)}{why_negative}."
    )


def _variables(outcome: Outcome, solution: Solution) -> str:
    n, kernel = len(solution.labels), outcome.kernel
    if isinstance(kernel, FeatureKernel):
        primal = f"m + 1 = **{kernel.feature_count(2) + 1}**"
    else:
        primal = "infinitely many" if isinstance(kernel, RBF) else "one for each feature, and b"
    slacks = "" if outcome.settings.margin == "hard" else f", plus {n:,} slacks"
    return (
        f"The dual has n = **{n:,}** variables and the primal {primal}{slacks}. Prediction needs "
        f"only the **{np.count_nonzero(solution.multipliers):,}** support vectors."
    )


def _table(session: Session, solution: Solution) -> None:
    selection, n = session.scene.view.selection, len(solution.labels)
    shown = terms.subset(n, MOST_ROWS, selection)
    points = session.outcome.placed
    table = pd.DataFrame(
        {
            "i": np.arange(1, n + 1),
            "x₁": points[:, 0],
            "x₂": points[:, 1],
            "t": solution.labels.astype(int),
            "y(x)": solution.values,
            "λ": solution.multipliers,
            "ξ": solution.slacks,
            "category": [words.CATEGORY_NAMES[category] for category in solution.categories],
        }
    ).iloc[sorted(shown, key=lambda i: i != selection)]
    first = "" if selection is None else "; the selected point comes first"
    st.markdown(f"Click a heading to sort by it{first}.{of_subset(MOST_ROWS, n)}")
    highlighted = table.style.map(
        lambda _: "background-color: rgba(128, 128, 128, 0.3)",
        subset=([] if selection is None else [selection], slice(None)),
    ).format(lambda value: numbers.number(value, 5), subset=list(NUMBER_WIDTHS))
    columns = {name: st.column_config.Column(width=px) for name, px in NUMBER_WIDTHS.items()}
    st.dataframe(
        highlighted,
        column_config=columns,
        hide_index=True,
        height="stretch",
        alt="The points and their results",
    )
