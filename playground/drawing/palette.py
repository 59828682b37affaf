"""Every colour, named once. Figures hold CSS variables, which the browser fills in by theme."""

from playground.maths.solution import Category

# name: (light theme, dark theme). The hues start from Okabe and Ito's colour-blind-safe set.
COLORS = {
    "ink": ("#16191f", "#f2f4f8"),
    "muted": ("#555c69", "#aab2c0"),
    "paper": ("#ffffff", "#0e1117"),
    "grid": ("rgba(90,100,120,0.16)", "rgba(170,180,200,0.16)"),
    "axis": ("rgba(90,100,120,0.5)", "rgba(170,180,200,0.45)"),
    "negative": ("#0a66c2", "#56a8f5"),
    "positive": ("#e88400", "#ffa726"),
    "negative-tint": ("rgba(10,102,194,0.13)", "rgba(86,168,245,0.16)"),
    "positive-tint": ("rgba(232,132,0,0.15)", "rgba(255,167,38,0.14)"),
    "on_margin": ("#008a5e", "#2fd69e"),
    "inside_margin": ("#a13fc2", "#dc9cf5"),
    "on_boundary": ("#16191f", "#f2f4f8"),
    "misclassified": ("#c8102e", "#ff5c6c"),
    "gram-low": ("#b0448c", "#d873b6"),
    "gram-high": ("#12867c", "#2bb5a8"),
    "good": ("#00704c", "#2fd69e"),
    "warning": ("#9a4a00", "#ffc266"),
}


def color(name: str) -> str:
    assert name in COLORS
    return f"var(--svm-{name})"


INK, MUTED, PAPER, GRID, AXIS = map(color, ("ink", "muted", "paper", "grid", "axis"))
CLASS = {-1: color("negative"), 1: color("positive")}
TINT = {-1: color("negative-tint"), 1: color("positive-tint")}
GRAM = (color("gram-low"), color("gram-high"))
CATEGORY = {c: MUTED if c is Category.NOT_SUPPORT else color(c.value) for c in Category}


def css() -> str:
    return "".join(
        f"{selector}{{{''.join(f'--svm-{name}:{pair[k]};' for name, pair in COLORS.items())}}}"
        for k, selector in enumerate((":root", ":root[data-svm-dark]"))
    )
