"""The Perceptron tab: another learner on the same points and kernel."""

import streamlit as st

from playground.drawing.perceptron import MOST_COUNTS, perceptron_figure
from playground.maths.perceptron import MAX_CORRECTIONS, Run, train
from playground.scene import words
from playground.scene.edits import Look
from playground.session import Session
from playground.text import numbers
from playground.ui import component, state
from playground.ui.views.parts import needed_solution


def show(session: Session) -> None:
    outcome, view = session.outcome, session.scene.view
    kernel = outcome.usable_kernel
    if kernel is None:
        needed_solution(session)
        return
    run = state.remembered(
        "perceptron", outcome.problem, lambda: train(outcome.points, outcome.labels, kernel)
    )
    last = len(run.mistakes)
    step = min(view.perceptron_step, last)

    def going_to(target: int) -> Look | None:
        return Look({"perceptron_step": target}) if step != target <= last else None

    controls = [
        {"kind": "button", "label": "Reset", "command": going_to(0)},
        {"kind": "button", "label": "Step", "command": going_to(step + 1)},
        {"kind": "play", "label": "Play", "command": going_to(step + 1)},
        {"kind": "button", "label": "To the end", "command": going_to(last)},
    ]
    progress = _progress(run, step)
    shown = (
        "α counts" if (run.counts(step) > 0).sum() <= MOST_COUNTS else f"{MOST_COUNTS} largest α"
    )
    caption = (
        "Compare the perceptron's boundary (solid) with the SVM's (dotted)"
        if outcome.has_boundary
        else "The SVM has no boundary here, so this is the perceptron's alone"
    )
    st.markdown(f"{caption}; the numbers are the {shown}. **{progress}**")
    component.plot("perceptron", perceptron_figure(run, step, outcome, view), progress, controls)


def _progress(run: Run, step: int) -> str:
    if step == 0:
        return "Start from α = 0 and b = 0. Where ty ≤ 0, add 1 to that point's α, and t to b."
    index = run.mistakes[step - 1]
    if step < len(run.mistakes):
        return (
            f"Correction {step}: point {index + 1} (☆) had ty ≤ 0, so α{numbers.subscript(index)} = "  # noqa: E501
            f"{run.counts(step)[index]} and b = {numbers.number(run.function(step).bias)}."
        )
    if run.converged:
        return f"After {words.count(step, 'correction')} no point is wrong, so it stops."
    return (
        f"Stopped at the cap of {MAX_CORRECTIONS:,} corrections with points still wrong. "
        "Either no boundary separates them, or it needs more corrections than that."
    )
