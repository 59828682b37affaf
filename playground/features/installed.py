"""The features that a host can give its sessions. A feature is its folder and one line here."""

from importlib import import_module

from playground.session.feature import Feature


def _features(*folders: str) -> tuple[Feature, ...]:
    """Each folder's `feature.py` defines `FEATURE`."""
    return tuple(import_module(f"{__package__}.{name}.feature").FEATURE for name in folders)


# The standalone app. Menus and their entries appear in this order.
APP = _features(
    "tools",
    "enlarge",
    "lessons",
    "data",
    "export",
    "short_links",
    "offline",
    "exercises",
    "lesson_editor",
    "options",
)

# A playground inside somebody's own script or notebook.
EMBEDDED = _features("tools", "enlarge", "data")
