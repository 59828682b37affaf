"""Values in messages, kept short however large the file is."""

from collections.abc import Iterable

from playground.errors import InputError


def refusal(cause: str, *way_out: str) -> InputError:
    return InputError(" ".join([cause, *way_out]))


def quoted(text: str) -> str:
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def listed(items: Iterable[str | int], most: int = 20) -> str:
    all_items = list(items)
    shown = [quoted(item) if isinstance(item, str) else str(item) for item in all_items[:most]]
    return ", ".join(shown + ["…"] * (len(all_items) > most))
