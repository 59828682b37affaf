"""The Lift tab: the points in feature space, and the decision function over the canvas."""

from dataclasses import dataclass

import numpy as np

from playground.analysis.projection import Projection, projection_of
from playground.maths.arrays import Points
from playground.maths.kernels import Kernel
from playground.scene.outcome import Outcome, State
from playground.scene.view import View
from playground.text.language import N_, _, whole
from playground.text.numbers import number, subscript
from playground.ui.blocks import Block, Switch, control_hint, plain, prose, viewing
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, no_solution
from playground.views.lift import explicit_map
from playground.views.lift.projection_figure import projection_figure
from playground.views.lift.shared_controls import bend_slider, sheet_of, shown, steady
from playground.views.lift.surface_figure import surface_figure


def default_panel(outcome: Outcome, view: View) -> str:
    """The panel that shows this kernel's feature space best."""
    is_explicit = explicit_map.cone_of(outcome.kernel) or explicit_map.map_of(outcome.kernel)
    return "Explicit map" if is_explicit else "Space"


@dataclass
class ProjectionCache:
    """Remembers the last projection, so that the next does not flip."""

    projection: Projection | None = None
    placed: Points | None = None

    def follow(self, outcome: Outcome, kernel: Kernel, in_gesture: bool) -> Projection:
        if self.placed is not None and not in_gesture:
            in_common = np.isin(outcome.placed @ (1, 1j), self.placed @ (1, 1j))
            self.projection = self.projection if in_common.mean() >= 0.5 else None
        self.projection = projection_of(
            kernel, outcome.points, outcome.solution, self.projection, in_gesture
        )
        self.placed = outcome.placed
        return self.projection


def space(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    kernel = outcome.usable_kernel
    if kernel is None or outcome.state in (State.SOLVING, State.LIMIT):
        return no_solution(outcome)
    projection = context.kept("lift projection", ProjectionCache).follow(
        outcome, kernel, context.in_gesture
    )
    box = steady(f"space {projection.solution is None}", outcome, context)
    lifted = projection_figure(outcome, view, projection, sheet_of(outcome, context), box)
    if view.bend < 1:
        caption = _("Fully bent, the canvas lies in this kernel's feature space.")
    else:
        caption = f"{_extent(outcome, kernel, projection)} {_height(outcome, lifted.stretch)}"
    stretch = (
        [Switch(_("Stretch"), viewing("stretch"), view.stretch)] if projection.solution else []
    )
    return shown(lifted, caption, outcome, view, bend_slider(view), *stretch)


def _extent(outcome: Outcome, kernel: Kernel, projection: Projection) -> str:
    features, is_all = kernel.feature_count(2), projection.kept > 1 - 1e-6
    if features is not None and features <= 3 and is_all:
        return _("This kernel's whole feature space.")
    if features is None and is_all:
        return _("A view of this kernel's feature space that keeps all of the points' spread.")
    share = 100 if is_all else min(round(100 * projection.kept), 99)
    if len(projection.places) < len(outcome.labels):
        return _(
            "A shadow of a larger space: it keeps {share}% of the spread of {count} sample points.",
            share=share,
            count=whole(len(projection.places)),
        )
    return _("A shadow of a larger space: it keeps {share}% of the points' spread.", share=share)


def _height(outcome: Outcome, stretch: float) -> str:
    if not outcome.has_boundary:
        return explicit_map.why_no_plane(outcome)
    if stretch > 1:
        return _("Height is the distance to the plane, **stretched ×{k}**.", k=number(stretch))
    return _("Height is the true distance to the plane.")


def surface(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if (solution := outcome.solution) is None:
        return no_solution(outcome)
    box = steady("surface", outcome, context)
    lifted = surface_figure(outcome, solution, view, sheet_of(outcome, context), box)
    caption = _("The decision function {y}(x), cut at 0 and ±1. It is not the feature space.")
    if (j := view.selection) is None or solution.multipliers[j] == 0:
        note = control_hint(_("Select a support vector to see its term."), "muted")
    elif lifted.stretch == 1:
        note = plain(_("In colour: the term {λ}{j}{t}{j}{κ}(x{j}, x).", j=subscript(j)))
    else:
        sizes = {"j": subscript(j), "k": number(lifted.stretch)}
        note = prose(_("In colour: {λ}{j}{t}{j}{κ}(x{j}, x), **{k} times smaller**.", **sizes))
    return shown(lifted, caption, outcome, view, note)


TAB = Tab(
    N_("Lift"),
    {
        "Explicit map": Panel(N_("Explicit map"), explicit_map.show),
        "Space": Panel(N_("This kernel's space"), space),
        "Surface": Panel(N_("Decision function"), surface),
    },
    default=default_panel,
    is_compact=True,
)
