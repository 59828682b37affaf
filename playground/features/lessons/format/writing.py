"""A lesson as a TOML file that is fit to be edited by hand."""

import re
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import InvalidStringError
from tomlkit.items import Item

from playground.deadline import checkpoint
from playground.features.lessons.format.model import VERSION, Lesson

LINE = 90  # characters


def to_toml(lesson: Lesson) -> str:
    document = {"version": VERSION} | msgspec.to_builtins(lesson)
    steps = document.pop("steps")
    return "\n[[steps]]\n".join(map(_table, (document, *steps)))


def _table(fields: dict[str, Any]) -> str:
    return "".join(f"{name} = {_value(value).as_string()}\n" for name, value in fields.items())


def _value(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _value(part) for name, part in value.items() if part is not None})
        return table
    if isinstance(value, list | tuple):
        checkpoint()
        return _array([_value(part) for part in value])
    return _text(value) if isinstance(value, str) else tomlkit.item(value)


def _array(items: list[Item]) -> Item:
    """On one line if it is short, and otherwise on as many as it takes."""
    widest = max((len(item.as_string()) + 2 for item in items), default=1)
    array, each = tomlkit.array(), max(LINE // widest, 1)
    if len(items) <= each:
        array.extend(items)
        return array
    for start in range(0, len(items), each):
        checkpoint()
        array.add_line(*items[start : start + each], indent="  ")
    array.add_line(indent="")
    return array


def _text(text: str) -> Item:
    """Between single quotes wherever they can hold it, since there a backslash is a backslash."""
    try:
        return tomlkit.string(text, literal=True, multiline="\n" in text or "'" in text)
    except InvalidStringError:
        return tomlkit.string(text)


def file_name(lesson: Lesson, suffix: str) -> str:
    """A name for a download, from the lesson's title."""
    stem = "-".join(re.findall(r"\w+", lesson.heading(lesson.title).lower()))[:60]
    return f"{stem or 'lesson'}.{suffix}"
