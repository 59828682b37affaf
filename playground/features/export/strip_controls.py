"""A view as it looks where there is no Python to answer its controls."""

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

Works = Callable[[Command], bool]


def still(blocks: Sequence[Block], works: Works = lambda command: False) -> list[Block]:
    """Without controls, but for the buttons and clicks whose command `works`."""
    return [kept for block in blocks for kept in _still(block, works)]


def _still(block: Block, works: Works) -> Iterator[Block]:
    match block:
        case Text() if "invitation" in block.style:  # to do what cannot be done here
            return
        case Text() | Image() | LegendItem():
            yield block
        case Table():
            yield replace(block, sorters=())
        case Picture():
            yield replace(block, spots=tuple(spot for spot in block.spots if works(spot.command)))
        case Slider() if works(SetView({block.binding.field: block.value})):
            yield block
        case Group() if any(_plays(part, works) for part in block.blocks):
            yield block  # its disabled buttons too, so that none moves under the hand
        case Group() if inside := still(block.blocks, works):
            yield replace(block, blocks=inside)
        case Button() if block.command and works(block.command):
            yield block
        case Field(shows_label=True) if block.value:
            yield _stated(block.label, block.value)
        case Choice(shows_label=True):
            chosen = [option for option in block.options if option.value == block.value]
            yield from (_stated(block.label, option.label) for option in chosen)


def _plays(block: Block, works: Works) -> bool:
    return isinstance(block, Player) and works(SetView({block.binding.field: 0}))


def _stated(label: str, value: str) -> Text:
    """What a control is set to is part of what the view shows."""
    return plain(f"{label} {value}" if label.endswith("=") else f"{label}: {value}")
