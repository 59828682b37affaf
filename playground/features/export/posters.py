"""Pictures for slides. Each is a poster of blocks, which the browser draws as it draws the page."""

import numpy as np

from playground.errors import InputError
from playground.features.export.strip_controls import still
from playground.features.export.sweep import can_sweep, sweep
from playground.features.export.time_budget import TimeLimitedContext, stopwatch
from playground.figures import marks
from playground.scene import descriptions
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, solve
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.text.language import _, notated
from playground.ui.blocks import Block, Group, LegendItem, Picture, plain
from playground.ui.context import ViewContext
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import CanvasFrame, board

SECONDS = 8.0
MAX_MARKS = 40_000  # points, over all the frames of a sweep


def caption(settings: Settings) -> list[str]:
    """The kernel, and the margin with its C."""
    kernel = _(
        "{name} kernel: {equation}",
        name=_(settings.spec.title),
        equation=descriptions.kernel_equation(settings),
    )
    return [kernel, descriptions.margin_name(settings), *[_("standardised")] * settings.standardize]


def canvas_poster(scene: Scene) -> Group:
    return _canvas(solve(scene.problem), scene.view, TimeLimitedContext(SECONDS))


def view_poster(scene: Scene) -> Group:
    blocks = views.show(solve(scene.problem), scene.view, TimeLimitedContext(4 * SECONDS))
    heading = plain("; ".join(caption(scene.problem.settings)), "strong")
    return Group("poster of-view", [heading, *still(blocks)])


def sweep_posters(scene: Scene) -> list[Group]:
    """The canvas as C grows, until a larger C changes nothing."""
    if scene.view.hidden:
        raise InputError(_("A sweep would give the solution away. Show the solution first."))
    own, context, timed = solve(scene.problem), TimeLimitedContext(1.0), stopwatch(SECONDS)
    frames: list[Group] = []

    def draw(outcome: Outcome) -> tuple[Outcome, Group]:
        frames.append(_canvas(outcome, scene.view, context))
        return outcome, frames[-1]

    def used() -> float:
        return max(timed(), len(frames) * len(own.labels) / MAX_MARKS)

    run = list(sweep(own, draw, used).values()) if can_sweep(own) else []
    if len(run) < 2:
        raise InputError(
            _(
                "A sweep needs a soft margin, and solutions that are certified within seconds. "
                "Standardise, or use fewer points."
            )
        )
    while len(run) > 2 and _are_alike(run[-3][0], run[-1][0]):
        run.pop()
    return [poster for outcome, poster in run]


def _are_alike(one: Outcome, other: Outcome) -> bool:
    assert one.solution and other.solution
    return np.allclose(one.solution.values, other.solution.values, rtol=1e-6, atol=1e-6)


def _canvas(outcome: Outcome, view: View, context: ViewContext) -> Group:
    drawn, lines = board(outcome, view, context), caption(outcome.settings)
    beside: list[Block] = [
        Group("list", [plain(line, "strong") for line in lines]),
        Group("list", [*_lines_and_classes(drawn, view), *drawn.legend]),
        Group("list last", still(drawn.status)),
    ]
    picture = Picture("poster", drawn.figure, "; ".join(lines))
    return Group("poster of-canvas", [picture, Group("column", beside)])


def _lines_and_classes(drawn: CanvasFrame, view: View) -> list[LegendItem]:
    """The page's legend takes these for granted, but a slide is seen without the page."""
    keys = [
        LegendItem(descriptions.class_name(view, t), {"marker": marks.class_marker(t, 12)})
        for t in (1, -1)
    ]
    lines = {trace.get("name"): trace.get("line") for trace in drawn.figure["data"]}
    levels = [notated("{y} = 0"), notated("{y} = ±1")]
    keys += [LegendItem(name, {"line": lines[name]}) for name in levels if name in lines]
    return [key for key in keys if key.name not in {other.name for other in drawn.legend}]
