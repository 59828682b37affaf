"""How one visitor has set up the page. None of it is saved in a scene or a link."""

from typing import Any, Literal, TypeAlias

from playground.scene.record import Command, Name, Record
from playground.text.language import N_

Tool: TypeAlias = Literal["positive", "negative", "select", "flip", "erase", "probe", "guess"]
TOOLS: dict[Tool, str] = {
    "positive": "+1",
    "negative": "−1",
    "erase": N_("Erase"),
    "select": N_("Select"),
    "flip": N_("Flip"),
    "probe": N_("Probe"),
    "guess": N_("Mark"),
}


class Preferences(Record, frozen=True):
    tool: Tool = "positive"
    menu: Name = ""  # the open one
    language: Name = "en"
    notation: Literal["lambda", "alpha"] = "lambda"
    theme: Literal["auto", "light", "dark"] = "auto"
    presenting: bool = False
    shows_hint: bool = True


class Prefer(Command, frozen=True):
    """Change fields of the `Preferences`."""

    changes: dict[str, Any]
