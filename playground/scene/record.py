"""What saved records are made of. Decoding checks each of these limits."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from playground import limits
from playground.errors import InputError
from playground.maths.kernels import MAX_DEGREE
from playground.text.language import _

Coordinate: TypeAlias = Annotated[float, Meta(ge=-limits.MAX_COORDINATE, le=limits.MAX_COORDINATE)]
Positive: TypeAlias = Annotated[float, Meta(gt=0, le=1e300)]
Length: TypeAlias = Annotated[float, Meta(ge=1e-100, le=1e102)]
Index: TypeAlias = Annotated[int, Meta(ge=0, le=limits.MAX_POINTS)]
Name: TypeAlias = Annotated[str, Meta(max_length=limits.MAX_NAME_CHARACTERS)]
Point: TypeAlias = tuple[Coordinate, Coordinate]
Label: TypeAlias = Literal[-1, 1]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt field is an error, so that no part of a saved scene is dropped silently."""


class Command(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """Something that a user does, as data. In JSON, {"kind": "add", ...} is an `Add`."""

    @classmethod
    def kind(cls) -> str:
        """The command's name in JSON and in lesson files."""
        return str(cls.__struct_config__.tag)


AnyRecord = TypeVar("AnyRecord", bound=Record)


def changed(record: AnyRecord, changes: dict[str, Any]) -> AnyRecord:
    """A copy with these fields changed, checked as a saved one would be. "a.b" is b within a."""
    for name, value in changes.items():
        outer, dot, inner = name.partition(".")
        if dot and isinstance(part := getattr(record, outer, None), Record):
            name, value = outer, changed(part, {inner: value})
        elif dot and isinstance(part, tuple):
            name, value = outer, [value if str(k) == inner else old for k, old in enumerate(part)]
        try:
            record = msgspec.convert(asdict(record) | {name: value}, type(record))
        except msgspec.ValidationError as error:
            raise InputError(expected(name, error)) from error
    return record


def expected(name: str, error: Exception) -> str:
    """What to say of a bad value for this field."""
    match name:
        case "C":
            return _("C must be a number greater than 0, such as 10 or 1e-3.")
        case "gamma" | "rbf_gamma":
            return _("γ must be a number greater than 0, such as 0.5.")
        case "degree":
            return _("The degree must be a whole number from 1 to {most}.", most=MAX_DEGREE)
        case "coef0":
            return _("c must be a number, 0 or more.")
        case "formula":
            most = limits.MAX_FORMULA_CHARACTERS
            return _("A formula can have at most {most} characters.", most=most)
    return _("That value of {name} is not allowed: {why}.", name=name, why=str(error).rstrip("."))
