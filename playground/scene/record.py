"""The base classes and field types of everything that is saved. Decoding checks their limits."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from playground import limits
from playground.errors import InputError
from playground.scene.field_errors import refusal

Coordinate: TypeAlias = Annotated[float, Meta(ge=-limits.MAX_COORDINATE, le=limits.MAX_COORDINATE)]
Positive: TypeAlias = Annotated[float, Meta(gt=0, le=1e300)]
Length: TypeAlias = Annotated[float, Meta(ge=1e-100, le=1e102)]
Index: TypeAlias = Annotated[int, Meta(ge=0, le=limits.MAX_POINTS)]
Name: TypeAlias = Annotated[str, Meta(max_length=limits.MAX_NAME_CHARACTERS)]
Point: TypeAlias = tuple[Coordinate, Coordinate]
Label: TypeAlias = Literal[-1, 1]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable saved data. An unknown field is an error, so that nothing is dropped silently."""


class Command(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """Something that a user does, as data. In JSON, {"kind": "add", ...} is an `Add`."""

    @classmethod
    def kind(cls) -> str:
        """The command's name in JSON and in lesson files."""
        return str(cls.__struct_config__.tag)


AnyRecord = TypeVar("AnyRecord", bound=Record)


def changed(record: AnyRecord, changes: dict[str, Any]) -> AnyRecord:
    """A copy with these fields changed, checked as a saved one would be.

    The name "a.b" means the field b of the record a, or the item at index b of the tuple a.
    """
    for name, value in changes.items():
        outer, dot, inner = name.partition(".")
        if dot and isinstance(part := getattr(record, outer, None), Record):
            name, value = outer, changed(part, {inner: value})
        elif dot and isinstance(part, tuple):
            name, value = outer, [value if str(k) == inner else old for k, old in enumerate(part)]
        try:
            record = msgspec.convert(asdict(record) | {name: value}, type(record))
        except msgspec.ValidationError as error:
            if isinstance(error.__cause__, InputError):  # from the record's own check
                raise error.__cause__ from None
            raise InputError(refusal(type(record), name, value)) from error
    return record
