"""An exercise's short code, such as H64K-7QZT, and the random choices that follow from it.

Everything here rests on SHA-256 and whole numbers, so it is the same on every machine and under
every version of Python or NumPy. Changing any of it changes exercises that were handed out.
"""

import hashlib
import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

from playground.errors import InputError
from playground.text.language import _

Item = TypeVar("Item")

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # 31 signs, without the look-alikes 0, O, 1, I and L
KIND_LETTERS = {"hard": "H", "soft": "S", "degree2": "D"}
SIZES = range(4, 11)  # how many points an exercise may have
SERIAL_LENGTH = 5
EXAMPLE = "H64K-7QZT"


def new_seed() -> int:
    """Short enough to write down."""
    return secrets.randbelow(1_000_000)


class Choices:
    """A repeatable stream of random choices, which depends on `name` alone."""

    def __init__(self, name: str) -> None:
        self._state = name.encode()

    def one(self, items: Sequence[Item]) -> Item:
        self._state = hashlib.sha256(self._state).digest()
        return items[int.from_bytes(self._state[:8], "big") % len(items)]

    def several(self, items: Sequence[Item], count: int) -> list[Item]:
        """Without replacement."""
        left = list(items)
        return [left.pop(self.one(range(len(left)))) for _draw in range(count)]


class ExerciseCode(NamedTuple):
    """It is written as the kind's letter, the size, the serial and a sign that catches typos."""

    kind: str
    size: int
    serial: str

    @classmethod
    def drawn(cls, kind: str, size: int, choices: Choices) -> Self:
        if kind not in KIND_LETTERS:
            kinds = ", ".join(KIND_LETTERS)
            raise InputError(_("Choose one of these kinds of exercise: {kinds}.", kinds=kinds))
        if size not in SIZES:
            raise InputError(
                _("An exercise has {least} to {most} points.", least=SIZES[0], most=SIZES[-1])
            )
        return cls(kind, size, "".join(choices.one(ALPHABET) for _sign in range(SERIAL_LENGTH)))

    @classmethod
    def read(cls, text: str) -> Self:
        """From a code as it is typed: case, spaces and dashes do not matter."""
        signs = re.sub(r"[\W_]", "", text.upper())
        serial = signs[2:-1]
        if len(serial) == SERIAL_LENGTH and set(serial) <= set(ALPHABET):
            for code in (cls(kind, size, serial) for kind in KIND_LETTERS for size in SIZES):
                if str(code).replace("-", "") == signs:
                    return code
        raise InputError(
            _(
                "No exercise has this code. Check it against the worksheet: it has eight letters "
                "and digits, like {example}.",
                example=EXAMPLE,
            )
        )

    def __str__(self) -> str:
        signs = KIND_LETTERS[self.kind] + ALPHABET[self.size - 2] + self.serial
        # As 31 is prime, any one wrong sign, or any two swapped, changes this weighted sum.
        total = sum(place * ALPHABET.index(sign) for place, sign in enumerate(signs, 1))
        return f"{signs[:4]}-{signs[4:]}{ALPHABET[total % len(ALPHABET)]}"
