"""Takes the controls out of a view, for an export in which no Python can answer them."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from playground.scene.edits import SetView
from playground.scene.record import Command
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Field,
    Group,
    Image,
    LegendItem,
    Picture,
    Player,
    Slider,
    Table,
    Text,
    plain,
)

Works = Callable[[Command], bool]  # whether the export can carry out this command


def strip_controls(blocks: Sequence[Block], works: Works = lambda command: False) -> list[Block]:
    """Keep only the controls whose command `works`. A labelled value becomes plain text."""
    return [kept for block in blocks for kept in _stripped(block, works)]


def _stripped(block: Block, works: Works) -> Iterator[Block]:
    match block:
        case Text() if block.is_control_hint:
            return
        case Text() | Image() | LegendItem():
            yield block
        case Table():
            yield replace(block, sorters=())
        case Picture():
            yield replace(block, targets=tuple(it for it in block.targets if works(it.command)))
        case Slider() if works(SetView({block.binding.field: block.value})):
            yield block
        case Group() if any(_is_working_player(part, works) for part in block.blocks):
            yield block  # with its disabled buttons, so that the others keep their places
        case Group() if inside := strip_controls(block.blocks, works):
            yield replace(block, blocks=inside)
        case Button() if block.command and works(block.command):
            yield block
        case Field(shows_label=True) if block.value:
            yield _as_text(block.label, block.value)
        case Choice(shows_label=True):
            chosen = [option for option in block.options if option.value == block.value]
            yield from (_as_text(block.label, option.label) for option in chosen)


def _is_working_player(block: Block, works: Works) -> bool:
    return isinstance(block, Player) and works(SetView({block.binding.field: 0}))


def _as_text(label: str, value: str) -> Text:
    return plain(f"{label} {value}" if label.endswith("=") else f"{label}: {value}")
