"""The working's Markdown, and anybody's text, as LaTeX that pdflatex accepts."""

import re
import unicodedata
from functools import reduce

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin)
MAX_ROWS = 15

# The letters and signs of Western and Central Europe, which LaTeX reads by itself.
NATIVE = {c for page in ("cp1250", "cp1252") for c in bytes(range(32, 256)).decode(page, "ignore")}
NATIVE |= set("ıȘșȚț")
# Combining marks and their commands, which build most other Latin letters, such as ğ, ā and ệ.
ACCENTS = {chr(0x300 + k): command for k, command in enumerate("`'^~= u.\" rHv") if command != " "}
ACCENTS |= {"\u0323": "d", "\u0327": "c", "\u0328": "k"}
GREEK = (
    r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda "
    r"μ\mu ν\nu ξ\xi π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega "
    r"Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega"
)
SIGNS = r"−- ≤\le ≥\ge ≠\ne ≈\approx ∞\infty ‖\Vert √\surd →\to ▸\triangleright"
COMMANDS = (
    {pair[0]: rf"\ensuremath{{{pair[1:]}}}" for pair in f"{GREEK} {SIGNS}".split()}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEZHIKMNOPTYXo", strict=True))
    | {character: "\\" + character for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[]"}  # not an optional argument
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"\u2002": r"\enspace{}", "\u202f": r"\,", "\x7f": ""}
)


def of_text(text: str) -> str:
    """A character that pdflatex has no glyph for is written as its code, such as U+4E2D."""
    written = "".join(map(_character, unicodedata.normalize("NFC", text)))
    return re.sub(r"(?<=[-<>,'`!?])(?=[-<>,'`])", "{}", written)  # these would form ligatures


def of_markdown(markdown: str) -> str:
    return _written(SyntaxTreeNode(PARSER.parse(markdown))).strip()


def _character(character: str) -> str:
    if character in COMMANDS or character in NATIVE:
        return COMMANDS.get(character, character)
    if character.isspace():
        return " "
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if marks and letter.isascii() and letter.isalpha() and set(marks) <= ACCENTS.keys():
        letter = r"\i" if letter == "i" and marks[0] < "\u0320" else letter  # no dot under a mark
        return reduce(lambda inner, mark: f"\\{ACCENTS[mark]}{{{inner}}}", marks, letter)
    kind, plain = unicodedata.decomposition(character), unicodedata.normalize("NFKC", character)
    if plain == character:
        return rf"\allowbreak{{[U+{ord(character):04X}]}}"
    wrapper = {"<sub": r"\textsubscript", "<sup": r"\textsuperscript"}.get(kind[:4], "")
    return f"{wrapper}{{{of_text(plain)}}}"


def _written(node: SyntaxTreeNode) -> str:
    if node.type == "table":
        return _table([row for part in node.children for row in part.children])
    inside = "".join(map(_written, node.children))
    match node.type:
        case "text":
            return of_text(node.content)
        case "math_inline":  # TeX would not break a line after a comma
            return "$" + node.content.replace(r",\ ", r",\allowbreak\ ") + "$"
        case "strong":
            return rf"\textbf{{{inside}}}"
        case "heading":
            return f"\\subsection*{{{inside}}}\n\n"
        case "paragraph":
            return inside + ("\n" if node.hidden else "\n\n")
        case "list_item":
            return rf"\item {inside}"
        case "bullet_list" | "ordered_list":
            name = "itemize" if node.type == "bullet_list" else "enumerate"
            return f"\\begin{{{name}}}\\itemsep-3pt\n{inside}\\end{{{name}}}\n\n"
    return inside


def _table(rows: list[SyntaxTreeNode]) -> str:
    """A long one is cut into several, between which a page can end."""
    header, *body = (" & ".join(map(_written, row.children)) + r" \\" for row in rows)
    begin = rf"\fitted{{\begin{{tabular}}{{{'r' * len(rows[0].children)}}}"
    lines = []
    for first in range(0, len(body), MAX_ROWS):
        lines += [begin, r"\toprule", header, r"\midrule", *body[first : first + MAX_ROWS]]
        lines += [r"\bottomrule", r"\end{tabular}}", ""]
    return "\n".join(lines) + "\n"
