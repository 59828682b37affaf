"""The tabs beside the canvas. Each is a pure function from an outcome and a `View` to blocks."""

from collections.abc import Sequence

from playground.errors import InputError, SolverLimitError
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _
from playground.ui.blocks import Block, Choice, Option, plain, viewing
from playground.ui.context import ViewContext
from playground.ui.tab import Tab
from playground.views.compare import tab as compare
from playground.views.kernel import tab as kernel
from playground.views.lift import tab as lift
from playground.views.multipliers import tab as multipliers
from playground.views.path import tab as path
from playground.views.perceptron import tab as perceptron
from playground.views.solution import tab as solution

# By their saved names.
TABS: dict[str, Tab] = {
    "Lift": lift.TAB,
    "Compare": compare.TAB,
    "Multipliers": multipliers.TAB,
    "Solution": solution.TAB,
    "Kernel": kernel.TAB,
    "Path": path.TAB,
    "Perceptron": perceptron.TAB,
}


def open_tab(view: View) -> str:
    return view.tab if view.tab in TABS else next(iter(TABS))


def tab_strip(view: View, names: Sequence[str] | None = None) -> Choice:
    """The row of tabs: those named, or else all."""
    options = [Option(name, _(TABS[name].title)) for name in names or TABS]
    return Choice(_("Views"), viewing("tab"), open_tab(view), options, "tabs")


def panel_switch(outcome: Outcome, view: View) -> list[Block]:
    tab = TABS[open_tab(view)]
    if len(tab.panels) == 1:
        return []
    options = [Option(name, _(panel.title or tab.title)) for name, panel in tab.panels.items()]
    label, name = _("Part of {tab}", tab=_(tab.title)), tab.open_panel(outcome, view)
    return [
        Choice(label, viewing("panel"), name, options, "select" if tab.is_compact else "segments")
    ]


def show(outcome: Outcome, view: View, context: ViewContext | None = None) -> list[Block]:
    """The open panel of the open tab."""
    tab = TABS[open_tab(view)]
    outcome = outcome.seen_in(view)
    try:
        return tab.panels[tab.open_panel(outcome, view)].show(
            outcome, view, context or ViewContext()
        )
    except (InputError, SolverLimitError) as error:
        return [plain(str(error), "warning")]
