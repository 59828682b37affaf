"""Pieces of messages, kept short however large the file is."""

from collections.abc import Iterable, Sequence


def quoted(text: str) -> str:
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def listed(items: Iterable[object], most: int = 20) -> str:
    texts = [str(item) for item in items]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def on_lines(lines: Sequence[int]) -> str:
    return ("line " if len(lines) == 1 else "lines ") + listed(lines, most=5)
