"""The Solution tab: the problem, and its answer with the numbers put in."""

import numpy as np

from playground.analysis import terms
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome
from playground.scene.preferences import Prefer
from playground.scene.view import PRACTICE, View
from playground.text.language import N_, _, current_locale, whole
from playground.text.numbers import decision, point, signed
from playground.ui.blocks import (
    Block,
    Button,
    Copy,
    Group,
    Picture,
    Switch,
    plain,
    prose,
    row,
    viewing,
)
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, catching_up, no_solution, with_solution
from playground.views.practice import panel
from playground.views.solution.probe_figure import probe_figure
from playground.worked_solution import formulas
from playground.worked_solution.cvxopt_call import MAX_CALL_POINTS, Call
from playground.worked_solution.derivation import derivation
from playground.worked_solution.notation import Section
from playground.worked_solution.solution_values import Worked
from playground.worked_solution.steps import STEPS, has_steps, steps


def problem(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    """The primal, the Lagrangian and the dual in symbols, or the steps between them."""
    if outcome.kernel is None or len(outcome.labels) == 0:
        return no_solution(outcome)
    switch = Switch(_("Derive it"), viewing("derivation"), view.derivation)
    caption = plain(_("Eliminating w and b from the Lagrangian leaves a problem in {λ} alone."))
    if view.derivation:
        return [row(caption, switch), *_revealed(list(map(_titled, derivation(outcome))), view)]
    return [row(caption, switch), prose(formulas.problems(outcome))]


@with_solution
def numbers(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    """w, b and y(x) with the numbers put in. Opened by its former name, it begins with b."""
    bias_first = view.panel == "Bias"
    overview = prose(Worked.of(outcome, view.selection).overview(bias_first))
    caption = plain(_("Only the support vectors appear in w, and so in {y}(x)."))
    return [overview] if bias_first else [caption, overview]


@with_solution
def working(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    """The solution by hand, step by step."""
    inputs = (outcome.problem, current_locale())
    work = context.later("working", inputs, lambda: list(map(_titled, steps(outcome))))
    return catching_up(work, _revealed(work.value or [], view))


@with_solution
def call(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    """What cvxopt is given, the code that calls it, and what comes back."""
    if (n := len(solution.labels)) > MAX_CALL_POINTS:
        reason = _(
            "The call is shown for scenes of up to {most} points. This one has {count}, and is "
            "solved without writing out all of P.",
            most=MAX_CALL_POINTS,
            count=whole(n),
        )
        return [plain(reason, "muted")]

    def written() -> list[list[Block]]:
        made = Call.of(outcome, solution)
        code = Copy(_("Python code"), made.script(), _("Copy"), _("Copied"))
        return [
            _titled(Section(_("What cvxopt is given"), made.matrices())),
            [prose(f"### {_('The call')}"), code],
            _titled(Section(_("What comes back"), made.answer(view.selection))),
        ]

    work = context.later("cvxopt", (outcome.problem, view.selection, current_locale()), written)
    return catching_up(work, _revealed(work.value or [], view))


def _titled(section: Section) -> list[Block]:
    return [prose(f"### {section.title}\n\n{section.text}")]


def _revealed(sections: list[list[Block]], view: View) -> list[Block]:
    """As many sections as the view shows, and a button for the next."""
    if view.sections_shown is None or not sections:
        return [Group("section", blocks) for blocks in sections]
    *earlier, newest = sections[: max(view.sections_shown, 1)]
    if (count := len(earlier) + 1) < len(sections):
        newest = [*newest, row(Button(_("Next section"), SetView({"sections_shown": count + 1})))]
    in_view = Group("section", newest, scrolls_into_view=True)
    return [*(Group("section", blocks) for blocks in earlier), in_view]


def _sections_of_problem(outcome: Outcome, view: View) -> int:
    return len(derivation(outcome)) if view.derivation else 1


def _sections_of_working(outcome: Outcome, view: View) -> int:
    return len(STEPS) if has_steps(outcome) else 1


def _sections_of_call(outcome: Outcome, view: View) -> int:
    return 3 if outcome.solution and len(outcome.labels) <= MAX_CALL_POINTS else 1


@with_solution
def probe(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    """y(x) at an unlabelled point, term by term."""
    if view.probe is None or outcome.kernel is None:
        return [
            plain(_("With the probe, click the canvas to place an unlabelled x.")),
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
        "Problem": Panel(N_("Problem"), problem, sections=_sections_of_problem),
        "Numbers": Panel(N_("Numbers"), numbers, former_names=("Bias",)),
        "Probe": Panel(N_("Probe"), probe),
        "Working": Panel(N_("Working"), working, sections=_sections_of_working),
        "cvxopt": Panel(N_("cvxopt"), call, sections=_sections_of_call),
        PRACTICE["panel"]: Panel(N_("Try"), panel.show),
    },
)
