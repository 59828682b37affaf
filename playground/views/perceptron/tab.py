"""The Perceptron tab: another learner on the same points and kernel."""

import numpy as np

from playground.figures.marks import NUMBERED_UP_TO
from playground.maths.perceptron import MAX_CORRECTIONS, PerceptronRun, train
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import N_, _, ngettext, whole
from playground.text.numbers import number, subscript
from playground.ui.blocks import Block, Button, Picture, Player, plain, row, viewing
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, catching_up, no_solution
from playground.views.perceptron.figures import MAX_COUNTS, perceptron_figure

MILLISECONDS_A_STEP = 300


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    kernel = outcome.usable_kernel
    if kernel is None:
        return no_solution(outcome)
    work = context.later(
        "perceptron",
        (outcome.problem.points, outcome.problem.labels, kernel, outcome.settings.standardize),
        lambda: train(outcome.points, outcome.labels, kernel),
    )
    earlier = context.kept("perceptron blocks", list[Block])
    if work.value and work.is_current:
        earlier[:] = _blocks(work.value, outcome, view)
    return catching_up(work, list(earlier))


def _blocks(run: PerceptronRun, outcome: Outcome, view: View) -> list[Block]:
    last = len(run.mistakes)
    step = min(view.perceptron_step, last)

    def going_to(label: str, target: int) -> Button:
        return Button(
            label, SetView({"perceptron_step": target}) if step != target <= last else None
        )

    ahead = [float(k) for k in range(step + 1, last + 1)]
    controls = row(
        going_to(_("Reset"), 0),
        going_to(_("Step"), step + 1),
        Player(_("Play"), _("Pause"), viewing("perceptron_step"), ahead, MILLISECONDS_A_STEP),
        going_to(_("To the end"), last),
    )
    key = _("Solid: the perceptron's boundary.")
    if outcome.has_boundary:
        key = _("Solid: the perceptron's boundary. Dotted: the SVM's.")
    if np.count_nonzero(run.counts(step)) > MAX_COUNTS:
        key += " " + _("The numbers are the {most} largest {α}.", most=MAX_COUNTS)
    elif step and len(outcome.labels) > NUMBERED_UP_TO:
        key += " " + _("The numbers are the {α}.")
    progress = _progress(run, step)
    picture = Picture("perceptron", perceptron_figure(run, step, outcome, view), progress)
    return [plain(progress, "two-lines"), controls, picture, plain(key, "muted footnote")]


def _progress(run: PerceptronRun, step: int) -> str:
    if step == 0:
        return _(
            "Start from {α} = 0 and b = 0. Where {t}{y} ≤ 0, add 1 to that point's {α}, and {t} "
            "to b."
        )
    index, bias = run.mistakes[step - 1], number(run.function(step).bias, 6)
    if step < len(run.mistakes):
        return _(
            "Correction {step}: point {i} (framed) had {t}{y} ≤ 0, so {α}{below} = {count} and "
            "b = {b}.",
            step=step,
            i=index + 1,
            below=subscript(index),
            count=run.counts(step)[index],
            b=bias,
        )
    if run.converged:
        return ngettext(
            "After {count} correction no point is wrong, so it stops, with b = {b}.",
            "After {count} corrections no point is wrong, so it stops, with b = {b}.",
            step,
            b=bias,
        )
    return _(
        "Stopped at the cap of {cap} corrections, with b = {b} and points still wrong. Either no "
        "boundary separates them, or it needs more corrections than that.",
        cap=whole(MAX_CORRECTIONS),
        b=bias,
    )


TAB = Tab(N_("Perceptron"), {"": Panel("", show)})
