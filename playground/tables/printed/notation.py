"""LaTeX and typographic signs → plain text, so that the other steps meet one spelling of each."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

from playground.deadline import checkpoint
from playground.tables.cells import PLAIN_SIGNS
from playground.tables.printed.arithmetic import worked_out

Rule: TypeAlias = tuple[str | re.Pattern[str], str | Callable[[re.Match[str]], str]]

_LATEX = re.compile(r"\\[a-zA-Z]{2}|\\[\\{(\[]|\$")
_LATEX_TABLE = re.compile(r"\\begin\{(tabular|array|longtable)|&[^&\n]*+\\\\")
_ARGUMENT = r"\s*+(?:\{([^{}]*+)\}|(\w))"
_COLUMN_FORMAT = r"(?:\[\w\])?(?:\{(?:[^{}]|\{[^{}]*+\})*+\})?"
_MATRIX = re.compile(
    rf"(?:\\begin\{{\w*matrix\}}|(?<=[(\[])\s*+\\begin\{{array\}}{_COLUMN_FORMAT})"
    r"((?:[^\\]|\\\\|\\(?!begin|end))*+)\\end\{\w+\}"
)
_SYMBOLS = {
    **dict.fromkeys(("to", "rightarrow", "Rightarrow", "mapsto", "longrightarrow"), "→"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "..."),
    **{"in": "∈", "omega": "ω", "Omega": "Ω", "pm": "±", "mp": "∓", "pi": "π", "cdot": "·"},
    **{"times": "×", "langle": "(", "rangle": ")", "lbrace": "{", "rbrace": "}", "mid": "|"},
    **{"alpha": "α", "lambda": "λ", "circ": "o", "oplus": "+", "ominus": "-"},
    **dict.fromkeys(("phi", "varphi", "Phi"), "φ"),
}
_PUNCTUATION = PLAIN_SIGNS | str.maketrans("⟨⟩〈〉【】⟮⟯、،⁄“”„‘’′⊕⊖", "()()[](),,/\"\"\"'''+-")


def is_latex_table(text: str) -> bool:
    return _LATEX_TABLE.search(text) is not None


def plain_text(text: str) -> str:
    """The same text, with x1 for x₁ or \\mathbf{x}_{1}, and an apostrophe for a transpose."""
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub(r"(?<=\d)(?=[²³¹⁰-⁻])", "^", text)  # 2² must not become 22
    text = re.sub(r"(?<!\d)(\d*+)([¼-¾⅐-⅞])", r"⟮0\1+\2⟯", text.translate(_PUNCTUATION))
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("−", "-")
    text = text.replace("。", ". ")
    if _LATEX.search(text):
        text = _without_latex(text)
    text = _replaced(
        text,
        (r"(?<=[a-z]{2})-\n([a-z]{2,}+) ?", r"\1\n"),  # a word broken at the end of a line
        (r"(?<=[xyt])_\{i,? ?(\d)\}", r"\1"),
        (r"(?<=[)\]])(\^\{?[Tt⊤]\}?|[Tt⊤](?!\w))", "'"),
        (r"(?<=[^\W\d])[_^]\{?\(?(\d++|[-+]1?)(?:(?<=\d)\)(?=\}| ?=))?\}?", _index),
        (r"(?<![^\W_])([xyt])\((\d+)\)", r"\1\2"),
        (r"(?:\b\w{1,5}\.)?sqrt(?=\()", "√"),
        (r"\b(?:np|numpy|math)\.pi\b|\bpi(?=/\d)", "π"),
        (r"(?<=\d)\*\*(?=[-\d.(])", "^"),
        (r"\b(?:np\.)?mat(?:rix)?\(['\"]([-+\d.,; ]++)['\"]\)", r"[\1]"),  # matrix("1 2; 3 4")
        (r"<(?=[-+ ]*+[\d.])([^<>\n]*+)>", r"(\1)"),
        (r"(?<=[(\[,;])( *+[-+]) (?=[\d.√])", r"\1"),  # a PDF sets a space after the sign
        (r"\*\*|`", ""),  # Markdown
        (r"(?<![ ])[ ]{2,}+", " "),
    )
    return worked_out(text)


def _replaced(text: str, *rules: Rule) -> str:
    for pattern, replacement in rules:
        checkpoint()
        text = re.sub(pattern, replacement, text)
    return text


def _index(match: re.Match[str]) -> str:
    """A subscript joins its letter. A bracket that it did not open is not its own."""
    stray = "".join(
        close for start, close in ("()", "{}") if close in match[0] and start not in match[0]
    )
    return match[1] + stray


def _without_latex(text: str) -> str:
    return _replaced(
        text,
        (r"\\(left|right|[bB]igg?[lr]?)(?![a-zA-Z])\.?|\$|(?<!\\)\\[][()]", ""),
        (r"(?<=\d)\{,\}(?=\d)", "."),
        (r"\\\\\[\d+\w\w\]", r"\\\\"),
        (r"\^\{?\\(top|intercal|math\w\w\{?T\}?)\}?", "^T"),
        (r"(?<![\d.])(\d++)\\[dt]?frac(?:\{(\d++)\}|(\d))(?:\{(\d++)\}|(\d))", r"⟮\1+\2\3/\4\5⟯"),
        *[
            (rf"\\sqrt{_ARGUMENT}", r"⟮√⟮\1\2⟯⟯"),
            (rf"\\[dt]?frac{_ARGUMENT}{_ARGUMENT}", r"⟮⟮\1\2⟯/⟮\3\4⟯⟯"),
        ]
        * 2,  # each may stand inside the other
        (rf"\\[dt]?binom{_ARGUMENT}{_ARGUMENT}", r"(\1\2; \3\4)"),
        (_MATRIX, _bracketed),
        (rf"\\begin\{{(tabular|array|longtable)\}}{_COLUMN_FORMAT}", ""),
        (r"\\(begin|end|label|cline|[hv]space|color|textcolor)\{[^{}]*+\}(\[\w{1,4}!?\])?", ""),
        *[(r"\\(?:math|text|bold|bm|vec|emph|under|over)[a-z]*+\s*+\{([^{}]*+)\}", r"\1")] * 2,
        (r"\\\\[ \t]*+(\\hline)?[ \t]*+\n?", "\n"),
        (r"\\([a-zA-Z]+)", lambda command: _SYMBOLS.get(command[1], " ")),
        (r"\\[,;:! ]|~", " "),
        (r"\\(?=[{}_%#])|&(?= ?=)", ""),
        (r"&", "\t"),
    )


def _bracketed(matrix: re.Match[str]) -> str:
    rows = [" ".join(row.replace("&", ",").split()) for row in matrix[1].split("\\\\")]
    return "[" + "; ".join(filter(None, rows)) + "]"
