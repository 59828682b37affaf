"""A kernel's parameter, described as data. Its control, its flag and its saved field follow."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from playground.limits import MAX_FORMULA_CHARACTERS
from playground.maths.kernels import MAX_DEGREE
from playground.text.language import _
from playground.text.numbers import number


@dataclass(frozen=True)
class Parameter:
    name: str  # the keyword that the kernel takes, and the command's flag
    label: str  # on the page: a symbol, or words marked with `N_`
    default: float | str
    # "log" is above 0, "linear" is 0 or more, "whole" counts from 1, and "text" is a formula.
    scale: Literal["log", "linear", "whole", "text"] = "log"
    span: tuple[float, float] = (0.01, 1000)  # of its slider or list; more can be typed
    compared: tuple[float, float, float] | None = None  # the values that Compare starts with
    saved_as: str = ""  # needed only where another kernel has a parameter of this name

    @property
    def field(self) -> str:
        """Its name in `Settings`, and so in scene and lesson files."""
        return self.saved_as or self.name

    @property
    def annotation(self) -> Any:
        """The type of its field, with the limits that decoding checks."""
        kind, limits = {
            "log": (float, Meta(gt=0, le=1e300)),
            "linear": (float, Meta(ge=0, le=1e300)),
            "whole": (int, Meta(ge=1, le=MAX_DEGREE)),
            "text": (str, Meta(max_length=MAX_FORMULA_CHARACTERS)),
        }[self.scale]
        return Annotated[kind, limits, Meta(title=self.label)]

    @property
    def prefix(self) -> str:
        """What stands before its value: "γ =" or "degree"."""
        return _(self.label) if self.scale == "whole" else f"{_(self.label)} ="

    def stated(self, value: float | str) -> str:
        """Such as "γ = 0.5"."""
        return value if isinstance(value, str) else f"{self.prefix} {number(value, 6)}"
