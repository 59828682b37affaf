"""What a view is made of. The browser builds each block, with types from `scripts/types.py`."""

from collections.abc import Collection
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from playground.figures.marks import Figure, Trace
from playground.scene.edits import Configure, SetView
from playground.scene.preferences import Prefer
from playground.scene.record import Command
from playground.text import markup


class BaseBlock(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Binding(Struct, frozen=True):
    """A control with this binding sends {"kind": command, "changes": {field: its new value}}."""

    command: str  # its `kind`
    field: str


def bind(command: type[Command], field: str) -> Binding:
    """Connect a control to one field in the `changes` of a command."""
    return Binding(command.kind(), field)


class Text(BaseBlock, frozen=True):
    """Make one with `prose` or `plain`."""

    html: str
    style: str = ""
    is_control_hint: bool = False  # it says how to use a control, so exports leave it out


class ClickTarget(Struct, frozen=True):
    """A click on a picture goes to the nearest target. With no y, only x counts."""

    x: float
    y: float | None
    command: Command


class Picture(BaseBlock, frozen=True):
    name: str
    figure: Figure
    summary: str  # for a screen reader
    targets: tuple[ClickTarget, ...] = ()
    style: str = ""


class Image(BaseBlock, frozen=True):
    source: str  # a data: address
    summary: str
    style: str = ""


class LegendItem(BaseBlock, frozen=True):
    """An entry of a legend. `swatch` is a marker, or else a line or an area."""

    name: str
    swatch: Trace
    count: str = ""
    condition: str = ""
    category: str = ""


class Table(BaseBlock, frozen=True):
    """Its cells are HTML: use `html.escape` or `markup.inline`."""

    header: list[str]
    rows: list[list[str]]
    marked: int | None = None  # the row to highlight
    sorters: tuple[Command, ...] = ()  # one for each heading
    shades: list[list[float]] | None = None  # for each cell, from −1 to 1
    style: str = ""


class Progress(BaseBlock, frozen=True):
    label: str
    share: float | None = None  # how much is done, if that is known


class Button(BaseBlock, frozen=True):
    """With an icon, the label is its tooltip. With no command, it is disabled."""

    label: str
    command: Command | None
    icon: str = ""
    figure: Figure | None = None  # a thumbnail
    style: str = ""
    shows_label: bool = False  # beside its icon
    closes_menu: bool = False
    hides_if_disabled: bool = False  # it keeps its place, so that nothing moves when it appears
    single_click: bool = False  # ignore a second click, which would hit what took its place


class Option(Struct, frozen=True):
    value: Any
    label: str
    icon: str = ""


class Choice(BaseBlock, frozen=True):
    label: str
    binding: Binding
    value: Any
    options: list[Option]
    look: Literal["segments", "tabs", "select"] = "segments"
    shows_label: bool = False


class Switch(BaseBlock, frozen=True):
    label: str
    binding: Binding
    value: bool


class Field(BaseBlock, frozen=True):
    """Typed text, sent when the user leaves it. Python reads a number, as it would in a table."""

    label: str
    binding: Binding
    value: str
    is_number: bool = False
    lines: int = 1
    shows_label: bool = True
    fault: str = ""
    style: str = ""


class Slider(BaseBlock, frozen=True):
    """It previews while it is held. With `log`, the ends and the step are powers of ten."""

    label: str
    binding: Binding
    value: float
    low: float
    high: float
    step: float
    log: bool = False
    ends: tuple[str, str] = ("", "")


class Player(BaseBlock, frozen=True):
    """Previews these values in turn, and keeps the one at which it stops: one undo step."""

    label: str
    pause_label: str
    binding: Binding
    values: list[float]
    milliseconds: int


class Upload(BaseBlock, frozen=True):
    """A file chooser. It sends {"kind": command, "data": the file}.

    With `several`, it also sends the other files as "more", and every file's name as "names".
    """

    label: str
    command: str  # its `kind`
    max_bytes: int  # for all the files together
    several: bool = False


class Copy(BaseBlock, frozen=True):
    """A line of text, and a button that copies it."""

    name: str
    text: str
    label: str
    done_label: str


class Group(BaseBlock, frozen=True):
    """`style` names its layout in the style sheets: "row", "column", or one of its own."""

    style: str
    blocks: "list[Block]"
    label: str = ""  # for a screen reader
    is_dialog: bool = False
    is_outdated: bool = False  # faded, since it belongs to an earlier scene
    scrolls_into_view: bool = False  # when it first appears


class ImageExport(BaseBlock, frozen=True):
    """Draws its layouts. It saves one as a file, and sends several back to be animated."""

    name: str
    format: Literal["svg", "png"]
    layouts: list[Group]
    fault: str  # said if it cannot


class Menu(BaseBlock, frozen=True):
    """`blocks` is None while it is closed, so that a closed menu costs nothing."""

    name: str
    label: str
    blocks: "list[Block] | None"
    icon: str = ""


Control: TypeAlias = Button | Choice | Switch | Field | Slider | Player | Upload | Copy | Menu
Block: TypeAlias = (
    Text | Picture | Image | LegendItem | Table | Progress | Group | ImageExport | Control
)


def prose(markdown: str, style: str = "") -> Text:
    """Our own words. A user's must go in through `markup.escaped`."""
    return Text(markup.to_html(markdown), style)


def plain(text: str, style: str = "") -> Text:
    return Text(f"<p>{markup.plain_html(text)}</p>", style)


def control_hint(text: str, style: str = "") -> Text:
    """A sentence on how to use a control."""
    return replace(plain(text, f"control-hint {style}"), is_control_hint=True)


def row(*blocks: Block) -> Group:
    return Group("row", list(blocks))


def offer(title: str, *blocks: Block, style: str = "offer") -> Group:
    """A menu's line: what it is about, and what can be done with that."""
    return Group(f"row {style}", [plain(title), *blocks], title)


def setting(field: str) -> Binding:
    return bind(Configure, field)


def viewing(field: str) -> Binding:
    return bind(SetView, field)


def preference(field: str) -> Binding:
    return bind(Prefer, field)


def without_controls_for(fields: Collection[str], blocks: list[Block]) -> list[Block]:
    """The blocks, less each control that changes only these fields of the view or the settings."""
    if not fields:
        return blocks
    kept: list[Block] = []
    for block in blocks:
        match block:
            case Button(command=SetView() | Configure() as edit) if edit.changes.keys() <= {
                *fields
            }:
                pass
            case Choice() | Switch() if block.binding in map(viewing, fields):
                pass
            case Group(blocks=[_, *_]):
                if inside := without_controls_for(fields, block.blocks):
                    kept.append(replace(block, blocks=inside))
            case _:
                kept.append(block)
    return kept
