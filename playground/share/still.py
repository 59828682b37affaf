"""A view as it looks where there is no Python to answer its controls."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from playground.scene.record import Command
from playground.views.blocks import (
    Block,
    Button,
    Choice,
    Group,
    Image,
    Key,
    Picture,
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
        case Text() | Image() | Key():
            yield block
        case Table():
            yield replace(block, sorters=())
        case Picture():
            yield replace(block, spots=tuple(spot for spot in block.spots if works(spot.command)))
        case Group() if inside := still(block.blocks, works):
            yield replace(block, blocks=inside)
        case Button() if block.command and works(block.command):
            yield block
        case Choice(shows_label=True):  # what was chosen is part of what is shown
            for option in block.options:
                if option.value == block.value:
                    yield plain(f"{block.label}: {option.label}")
