"""The controls above the canvas, as data. The browser builds them and reports changes as edits."""

from collections.abc import Collection
from typing import Any, Literal, TypeAlias, get_args

from playground.formula import EXAMPLES
from playground.lessons import Control as Group
from playground.scene.model import Settings

Control: TypeAlias = dict[str, Any]

KERNEL_TITLES: dict[str, str] = {
    "linear": "Linear",
    "polynomial": "Polynomial",
    "rbf": "RBF",
    "log": "Log",
    "formula": "Custom",
}
MARGIN_TITLES = {"soft": "Soft", "squared": "Squared", "hard": "Hard"}


def control(
    kind: str, field: str, label: str, edit: Literal["configure", "look"] = "configure", **more: Any
) -> Control:
    """A control for a field of the `Settings`, or with edit="look" of the `View`."""
    return {"kind": kind, "field": field, "label": label, "edit": edit, **more}


def _log_slider(field: str, label: str, powers: tuple[int, int]) -> Control:
    return control("slider", field, label, range=powers, step=0.05, log=True, typed=True)


PARAMETERS: dict[str, list[Control]] = {
    "polynomial": [
        control("select", "degree", "d", options=[(d, str(d)) for d in range(1, 7)]),
        _log_slider("gamma", "γ", (-2, 3)),
        control("slider", "coef0", "c", range=(0, 10), step=0.1, typed=True),
    ],
    "rbf": [_log_slider("rbf_gamma", "γ", (-2, 3))],
    "formula": [
        control("text", "formula", "κ(x, z) ="),
        control("select", "formula", "Example", options=[(v, k) for k, v in EXAMPLES.items()]),
    ],
}


def control_rows(settings: Settings, shown: Collection[Group] | None) -> list[list[Control]]:
    """Only those that apply, and in a lesson only those that its step names."""
    groups: dict[Group, list[Control]] = {
        "kernel": [control("choice", "kernel", "Kernel", options=list(KERNEL_TITLES.items()))],
        "parameters": PARAMETERS.get(settings.kernel, []),
        "margin": [control("choice", "margin", "Margin", options=list(MARGIN_TITLES.items()))],
        "C": [] if settings.margin == "hard" else [_log_slider("C", "C", (-3, 6))],
        "standardize": [control("switch", "standardize", "Standardise")],
    }
    shown = get_args(Group) if shown is None else shown
    rows: tuple[tuple[Group, ...], ...] = (("kernel", "parameters"), ("margin", "C", "standardize"))
    return [[item for name in row if name in shown for item in groups[name]] for row in rows]
