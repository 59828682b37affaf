"""What the browser needs in advance: its own sentences, and how to round and step coordinates."""

from playground.figures import axes
from playground.limits import MAX_FILE_BYTES
from playground.scene.outcome import Outcome
from playground.scene.preferences import Tool
from playground.scene.settings import C_POWERS
from playground.scene.view import View
from playground.session.frames.frame import ClientStrings, PointerSettings
from playground.text.language import _
from playground.views.canvas.canvas_frame import describe


def pointer_settings(
    tool: Tool, outcome: Outcome, view: View, pointed: int | None
) -> PointerSettings:
    across, up = view.window.half_width, view.window.half_height
    share = 2 if view.snap else 10
    low, high = C_POWERS
    is_point = pointed is not None and pointed < len(outcome.labels)
    return PointerSettings(
        tool=tool,
        rounding=(axes.rounding_step(across, view.snap), axes.rounding_step(up, view.snap)),
        key_step=(axes.grid_step(across) / share, axes.grid_step(up) / share),
        empty_window=View().window,
        penalties=(10.0**low, 10.0**high) if outcome.settings.rule.has_slack else None,
        tip=describe(outcome, view, pointed or 0) if is_point else "",
    )


def client_strings() -> ClientStrings:
    return ClientStrings(
        canvas=_("The points and the boundary. Options lists the keys."),
        legend=_("Legend"),
        hint=_("Click to add a point. Drag one."),
        solving=_("Solving… what is faded is out of date."),
        unreachable=_(
            "The server cannot be reached. Your edits are kept, and will be sent when it is back."
        ),
        too_large=_(
            "That file is over the limit of {size} MB. Save only the rows and columns that you "
            "need.",
            size=MAX_FILE_BYTES >> 20,
        ),
    )
