"""Finds a view's own slider or player, such as Bend, and the values at which to record it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from playground.scene.view import View
from playground.ui.blocks import Block, Group, Player, Slider

SLIDER_VALUES = 26
MAX_PLAYER_STEPS = 100


class RecordedSlider(NamedTuple):
    field: str  # of the `View`
    values: list[float]


def recordable_sliders(blocks: Sequence[Block], view: View) -> Iterator[RecordedSlider]:
    for block in blocks:
        match block:
            case Group():
                yield from recordable_sliders(block.blocks, view)
            case Slider() if block.binding.field in View.__struct_fields__:
                values = np.linspace(block.low, block.high, SLIDER_VALUES).round(6).tolist()
                yield RecordedSlider(block.binding.field, sorted({*values, block.value}))
            case Player() if block.binding.field in View.__struct_fields__:
                now = getattr(view, block.binding.field)
                if (last := int(max(block.values, default=now))) <= MAX_PLAYER_STEPS:
                    yield RecordedSlider(block.binding.field, list(range(last + 1)))
