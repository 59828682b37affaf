"""All that the browser shows, as data. An edit and a preview get the same kind of frame."""

from msgspec import Struct

from playground.scene.preferences import Tool
from playground.scene.view import Window
from playground.session.messages import Download
from playground.session.restore import SavedSession
from playground.session.state import Layout
from playground.ui.blocks import Block
from playground.views.canvas.canvas_frame import CanvasFrame


class ClientStrings(Struct, frozen=True):
    """What the browser must be able to say without asking."""

    canvas: str
    legend: str
    hint: str
    solving: str
    unreachable: str
    too_large: str


class PointerSettings(Struct, frozen=True):
    """How gestures on the canvas become coordinates."""

    tool: Tool
    rounding: tuple[float, float]
    key_step: tuple[float, float]
    empty_window: Window  # the axes that Clear leaves
    penalties: tuple[float, float] | None  # the range of C, if the margin has one
    tip: str  # of the point that the browser last asked about


class Pane(Struct, frozen=True):
    """The open view. In a gesture it is left as it was in some frames."""

    name: str
    solution: str
    switch: list[Block]
    blocks: list[Block]


class Frame(Struct, frozen=True):
    saved: SavedSession
    layout: Layout
    has_pages: bool  # Page Down and Page Up do something
    solution: str  # equal for equal problems
    solved: int  # how many points the solution has; 0 without one
    is_stale: bool  # the canvas and the pane belong to an earlier problem
    is_busy: bool  # work is going on, and another frame will follow
    is_partial: bool  # the pane is behind; asking again brings it up to date
    canvas: CanvasFrame
    pane: Pane
    pointer: PointerSettings
    strings: ClientStrings
    header: list[Block]
    toolbar: list[Block]
    controls: list[Block]
    tabs: list[Block]
    card: list[Block]
    notices: list[Block]
    dialog: list[Block]
    download: Download | None
