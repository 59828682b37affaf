"""The Lift tab: the points in feature space."""

from playground.drawing import space
from playground.drawing.lift import MOST_POINTS, cone_figure
from playground.maths import lift
from playground.scene.edits import Configure, Look
from playground.scene.model import Camera, View
from playground.scene.outcome import Outcome
from playground.text.language import N_, _
from playground.views.blocks import Block, Button, Picture, Slider, plain, row, viewing
from playground.views.desk import Desk
from playground.views.tab import Panel, Tab, of_subset

USE_SQUARE = Configure({"kernel": "polynomial", "degree": 2, "gamma": 1, "coef0": 0})


def explicit(outcome: Outcome, view: View, desk: Desk) -> list[Block]:
    radius = desk.held("lift radius", lift.radius_for(outcome.points))
    caption = _(
        "φ(x) = (x₁², √2 x₁x₂, x₂²) lifts the points onto a cone, where the boundary is flat."
    )
    controls: list[Block] = [Slider(_("Bend"), viewing("bend"), view.bend, 0, 1, 0.02)]
    normal = lift.plane_normal(outcome.kernel, outcome.solution)
    if not lift.lives_on_the_cone(outcome.kernel):
        caption = _("φ(x) lifts the points onto a cone, but a plane here belongs to (x·z)².")
        controls.append(Button(_("Use (x·z)²"), USE_SQUARE))
    elif normal is not None and view.bend == 1:
        edge = space.looking_along(lift.UPRIGHT @ lift.edge_on(normal), view.camera)
        controls.append(Button(_("Edge-on"), Look({"camera": edge})))
    if view.camera != Camera():
        controls.append(Button(_("Reset view"), Look({"camera": Camera()})))
    caption += of_subset(MOST_POINTS, len(outcome.labels))
    return [
        plain(caption),
        Picture("lift", cone_figure(outcome, view, radius), caption),
        row(*controls),
    ]


TAB = Tab(N_("Lift"), {"Explicit map": Panel(N_("Explicit map"), explicit)}, is_compact=True)
