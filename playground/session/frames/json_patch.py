"""Frames as JSON, and patches that hold only what differs from the frame before."""

from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

_encoder = msgspec.json.Encoder(enc_hook=np.generic.item)


def to_text(content: object) -> str:
    return _encoder.encode(content).decode()


def patch(old: Any, new: Any) -> Any:
    """What turns one into the other: `[new]`, or for each part that differs, its own patch.

    The grid, the cone and the menus are the same from frame to frame. `json_patch.js` applies it.
    """
    parts: list[tuple[str | int, Any, Any]]
    if type(old) is not type(new):
        return [new]
    if isinstance(new, Struct):
        parts = [(name, getattr(old, name), getattr(new, name)) for name in new.__struct_fields__]
    elif isinstance(new, dict) and old.keys() == new.keys():
        parts = [(name, old[name], value) for name, value in new.items()]
    elif isinstance(new, list | tuple) and len(old) == len(new) > 0 and _is_compound(new[0]):
        parts = list(zip(range(len(new)), old, new, strict=True))
    else:
        return [new]
    return {name: patch(was, now) for name, was, now in parts if was is not now and was != now}


def _is_compound(item: object) -> bool:
    return isinstance(item, Struct | dict | tuple)
