"""Every colour, named once. Figures hold CSS variables, which the browser fills in by theme."""

import re
from typing import Any

from playground.maths.solution import Category

# name: (light theme, dark theme). The hues start from Okabe and Ito's colour-blind-safe set.
COLORS = {
    "ink": ("#16191f", "#f2f4f8"),
    "muted": ("#555c69", "#aab2c0"),
    "paper": ("#ffffff", "#0e1117"),
    "panel": ("#eef1f6", "#222834"),
    "grid": ("rgba(90,100,120,0.14)", "rgba(170,180,200,0.13)"),
    "axis": ("rgba(90,100,120,0.45)", "rgba(170,180,200,0.45)"),
    "accent": ("#0a5cad", "#6db4f7"),
    "attempt": ("#7a3fd1", "#c3a1ff"),
    "negative": ("#0a66c2", "#56a8f5"),
    "positive": ("#e07c00", "#ffa726"),
    "negative-tint": ("#cfe1f4", "#17324f"),
    "positive-tint": ("#fbe0bb", "#48341a"),
    "negative-road": ("#f1f6fc", "#111a27"),
    "positive-road": ("#fff8ee", "#1e1a16"),
    "undecided": ("#e2e3e6", "#33363d"),
    "on_margin": ("#008a5e", "#2fd69e"),
    "inside_margin": ("#9a35bd", "#dc9cf5"),
    "on_boundary": ("#16191f", "#f2f4f8"),
    "misclassified": ("#c8102e", "#ff5c6c"),
    "on_margin-wash": ("rgba(0,138,94,0.13)", "rgba(47,214,158,0.13)"),
    "inside_margin-wash": ("rgba(154,53,189,0.1)", "rgba(220,156,245,0.1)"),
    "on_boundary-wash": ("rgba(22,25,31,0.08)", "rgba(242,244,248,0.08)"),
    "misclassified-wash": ("rgba(200,16,46,0.11)", "rgba(255,92,108,0.13)"),
    "selection": ("rgba(22,25,31,0.18)", "rgba(242,244,248,0.25)"),
    "gram-low": ("#b0448c", "#d873b6"),
    "gram-high": ("#12867c", "#2bb5a8"),
    "good": ("#00704c", "#2fd69e"),
    "warning": ("#9a4a00", "#ffc266"),
}


def color(name: str) -> str:
    """The CSS variable for one of `COLORS`."""
    assert name in COLORS
    return f"var(--svm-{name})"


INK, MUTED, PAPER, GRID, AXIS = map(color, ("ink", "muted", "paper", "grid", "axis"))
UNDECIDED = color("undecided")
CLASS = {-1: color("negative"), 1: color("positive")}
TINT = {-1: color("negative-tint"), 1: color("positive-tint")}
ROAD = {-1: color("negative-road"), 1: color("positive-road")}
GRAM = (color("gram-low"), color("gram-high"))
CATEGORY = {c: MUTED if c is Category.NOT_SUPPORT else color(c.value) for c in Category}


def in_light_theme(part: Any) -> Any:
    """A figure with real colours, for use outside the page."""
    if isinstance(part, dict):
        return {key: in_light_theme(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [in_light_theme(item) for item in part]
    if isinstance(part, str) and (name := re.fullmatch(r"var\(--svm-(.+)\)", part)):
        return COLORS.get(name[1], [part])[0]
    return part
