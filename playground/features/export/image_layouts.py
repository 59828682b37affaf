"""Lays out the canvas or a view as an image to save. The browser draws it as it draws the page."""

import numpy as np

from playground.errors import InputError
from playground.features.export.captions import caption, compared_settings
from playground.features.export.strip_controls import strip_controls
from playground.features.export.sweep import can_sweep, sweep
from playground.features.export.time_budget import TimeLimitedContext, time_budget
from playground.figures import marks
from playground.scene import descriptions
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, solve
from playground.scene.view import View
from playground.text.language import _, notated
from playground.ui.blocks import Block, Group, LegendItem, Picture, plain
from playground.ui.context import ViewContext
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import CanvasFrame, canvas_frame

SECONDS = 8.0  # of processor time, for one canvas or for a whole sweep
MAX_MARKS = 40_000  # points, over all the frames of a sweep


def canvas_layout(scene: Scene) -> Group:
    """The canvas, beside its caption, legend and status."""
    return _canvas(solve(scene.problem), scene.view, TimeLimitedContext(SECONDS))


def view_layout(scene: Scene) -> Group:
    """The open view without its controls, under a heading that names the settings it shows."""
    own = scene.problem.settings
    blocks = views.show(solve(scene.problem), scene.view, TimeLimitedContext(4 * SECONDS))
    shown = list(compared_settings(blocks, own)) or [own]
    heading = plain("; ".join(caption(*shown)), "strong")
    return Group("export of-view", [heading, *strip_controls(blocks)])


def sweep_layouts(scene: Scene) -> list[Group]:
    """The canvas as C grows, until a larger C changes nothing."""
    if scene.view.hidden:
        raise InputError(_("A sweep would give the solution away. Show the solution first."))
    own, context, time_used = solve(scene.problem), TimeLimitedContext(1.0), time_budget(SECONDS)
    drawn: list[Group] = []

    def draw(outcome: Outcome) -> tuple[Outcome, Group]:
        drawn.append(_canvas(outcome, scene.view, context))
        return outcome, drawn[-1]

    def budget_used() -> float:
        return max(time_used(), len(drawn) * len(own.labels) / MAX_MARKS)

    frames = list(sweep(own, draw, budget_used).values()) if can_sweep(own) else []
    if len(frames) < 2:
        raise InputError(
            _(
                "A sweep needs a soft margin, and solutions that are certified within seconds. "
                "Standardise, or use fewer points."
            )
        )
    while len(frames) > 2 and _have_same_solution(frames[-3][0], frames[-1][0]):
        frames.pop()
    return [layout for outcome, layout in frames]


def _have_same_solution(one: Outcome, other: Outcome) -> bool:
    assert one.solution and other.solution
    return np.allclose(one.solution.values, other.solution.values, rtol=1e-6, atol=1e-6)


def _canvas(outcome: Outcome, view: View, context: ViewContext) -> Group:
    canvas, lines = canvas_frame(outcome, view, context), caption(outcome.settings)
    beside: list[Block] = [
        Group("list", [plain(line, "strong") for line in lines]),
        Group("list", [*_extra_legend_items(canvas, view), *canvas.legend]),
        Group("list last", strip_controls(canvas.status)),
    ]
    picture = Picture("export", canvas.figure, "; ".join(lines))
    return Group("export of-canvas", [picture, Group("column", beside)])


def _extra_legend_items(canvas: CanvasFrame, view: View) -> list[LegendItem]:
    """The classes, the boundary and the margins, which the page's own legend leaves out."""
    items = [
        LegendItem(descriptions.class_name(view, t), {"marker": marks.class_marker(t, 12)})
        for t in (1, -1)
    ]
    lines = {trace.get("name"): trace.get("line") for trace in canvas.figure["data"]}
    levels = [notated("{y} = 0"), notated("{y} = ±1")]
    items += [LegendItem(name, {"line": lines[name]}) for name in levels if name in lines]
    return [item for item in items if item.name not in {other.name for other in canvas.legend}]
