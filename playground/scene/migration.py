"""Converts the views that older scene and lesson files hold to today's format."""

from typing import Any

RENAMED = {"trial": "attempt"}  # in format 3


def renamed_fields(view: dict[str, Any]) -> dict[str, Any]:
    """Fields of a view from format 1 or 2, under today's names. "a.b" is b within a."""
    paths = ((name.partition("."), value) for name, value in view.items())
    return {RENAMED.get(outer, outer) + dot + inner: value for (outer, dot, inner), value in paths}


def upgraded_view(view: dict[str, Any]) -> dict[str, Any]:
    """A view from format 1 or 2. There, a partly bent lift opened on the explicit map."""
    bend, names_panel = view.get("bend", 1), view.get("panel") in ("Space", "Surface")
    is_bent = isinstance(bend, int | float) and bend < 1 and view.get("tab", "Lift") == "Lift"
    return renamed_fields(view) | ({"panel": "Explicit map"} if is_bent and not names_panel else {})
