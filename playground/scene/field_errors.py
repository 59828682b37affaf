"""Says in plain words why a value does not fit a field, from the limits in the field's type."""

from msgspec import Struct, inspect

from playground.text.language import _, whole
from playground.text.numbers import number


def refusal(record: type[Struct], field: str, value: object) -> str:
    """The message for a value that `msgspec` has refused for this field."""
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    types = {known.name: known.type for known in info.fields}
    if field not in types:
        return _(
            "Nothing is called “{name}”. Use {names}.", name=field[:60], names=", ".join(types)
        )
    return _requirement(types[field], field, value)


def _requirement(kind: inspect.Type, name: str, value: object) -> str:
    match kind:
        case inspect.Metadata(type=inner, extra_json_schema=extra):
            return _requirement(inner, _((extra or {}).get("title", name)), value)
        case inspect.TupleType(item_types=items) if _has_length(value, len(items), len(items)):
            return _requirement(items[0], name, _largest(value))
        case inspect.VarTupleType() if _has_length(value, kind.min_length, kind.max_length):
            return _requirement(kind.item_type, name, _largest(value))
        case inspect.IntType(ge=int(low), le=int(high)):
            limits = {"low": whole(low), "high": whole(high)}
            return _("{name} must be a whole number from {low} to {high}.", name=name, **limits)
        case inspect.FloatType(le=high) if high and isinstance(value, int | float) and value > high:
            return _("{name} can be at most {high}.", name=name, high=number(high))
        case inspect.FloatType(gt=0):
            return _("{name} must be a number greater than 0, such as 10 or 0.5.", name=name)
        case inspect.FloatType(ge=low) if low is not None:
            return _("{name} must be a number, {low} or more.", name=name, low=number(low))
        case inspect.StrType(max_length=int(most)) if isinstance(value, str):
            return _("{name} can have at most {most} characters.", name=name, most=whole(most))
        case inspect.LiteralType(values=values):
            return one_of(name, [str(allowed) for allowed in values], value)
    return _("That value of {name} is not allowed, so nothing was changed.", name=name)


def one_of(name: str, allowed: list[str], value: object) -> str:
    """The message for a value that is not among the allowed ones."""
    names = {"name": name, "value": str(value)[:40], "allowed": ", ".join(allowed)}
    return _("There is no {name} “{value}”. Use {allowed}.", **names)


def _has_length(value: object, low: int | None, high: int | None) -> bool:
    return isinstance(value, list | tuple) and (low or 0) <= len(value) <= (high or len(value))


def _largest(values: object) -> float | None:
    assert isinstance(values, list | tuple)
    return max((value for value in values if isinstance(value, int | float)), default=None)
