"""The Solution tab: the problem, and its answer with the numbers put in."""

import numpy as np

from playground.analysis import terms
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.preferences import Prefer
from playground.scene.view import PRACTICE, View
from playground.text.language import N_, _, current_locale
from playground.text.numbers import decision, point, signed
from playground.ui.blocks import Block, Button, Picture, plain, prose, row
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, catching_up, no_solution, with_solution
from playground.views.practice import panel
from playground.views.solution.probe_figure import probe_figure
from playground.worked_solution import formulas
from playground.worked_solution.steps import steps
from playground.worked_solution.worked import Worked


def problem(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if outcome.kernel is None or len(outcome.labels) == 0:
        return no_solution(outcome)
    caption = _("Eliminating w and b from the Lagrangian leaves a problem in {λ} alone.")
    return [plain(caption), prose(formulas.problems(outcome))]


@with_solution
def numbers(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    caption = _("Only the support vectors appear in w, and so in {y}(x).")
    return [plain(caption), prose(Worked.of(outcome, view.selection).numbers())]


@with_solution
def bias(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    caption = _("Each support vector's eᵢ is the b that would make its constraint active.")
    return [plain(caption), prose(Worked.of(outcome, view.selection).bias())]


@with_solution
def working(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    def written() -> list[Block]:
        return [prose(f"### {title}\n\n{text}") for title, text in steps(outcome)]

    work = context.later("working", (outcome.problem, current_locale()), written)
    return catching_up(work, work.value or [])


@with_solution
def probe(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    if view.probe is None or outcome.kernel is None:
        return [
            plain(_("Take the probe, and click the canvas to place an unlabelled x.")),
            row(Button(_("Take the probe"), Prefer({"tool": "probe"}))),
        ]
    probed = terms.probe(solution, outcome.kernel, outcome.units.to_model(np.array(view.probe)))
    caption = _(
        N_("At x = {x} the support vectors' terms and b add up to {y}(x) ≈ {value}: class {sign}.")
        if abs(probed.value) > TOLERANCE
        else N_(
            "At x = {x} the support vectors' terms and b add up to {y}(x) ≈ {value}: undecided."
        ),
        x=point(view.probe),
        value=decision(probed.value),
        sign=signed(probed.value),
    )
    figure = probe_figure(probed, solution.bias, view.selection)
    return [plain(caption, "two-lines"), Picture("probe", figure, caption)]


TAB = Tab(
    N_("Solution"),
    {
        "Problem": Panel(N_("Problem"), problem),
        "Numbers": Panel(N_("Numbers"), numbers),
        "Bias": Panel(N_("Bias"), bias),
        "Probe": Panel(N_("Probe"), probe),
        "Working": Panel(N_("Working"), working),
        PRACTICE["panel"]: Panel(N_("Try"), panel.show),
    },
)
