"""Markdown with $LaTeX$ → HTML with MathML. The result runs nothing and loads nothing."""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# Browsers set MathML well only with a maths font, which many machines lack.
FONT = (
    Path(str(getattr(find_spec("ziamath"), "origin", ""))).parent / "fonts/STIXTwoMath-Regular.ttf"
)

DECIMAL = re.compile(r"(?<![\w^.])\d+\.\d+")
STAND_IN = re.compile(r"98765(\d+)\.5")
ATTRIBUTES = frozenset(
    "accent columnalign displaystyle fence form linethickness lspace mathvariant maxsize minsize "  # noqa: SIM905
    "movablelimits rspace scriptlevel stretchy width".split()
)
# Macros, and \sideset, which sets its operator twice, can double the work with every few letters.
MULTIPLYING = re.compile(r"\\(def|newcommand|newenvironment|sideset)(?![A-Za-z])")
BARE_FUNCTION = re.compile(r"\\(ln|log|exp|sin|cos|tanh)(?= [A-Za-z])")  # TeX adds a thin space
RELATIONS = ("=", "≈", "≤", "≥", "⇒", "+", "−")


def to_html(markdown: str) -> str:
    return _by_shape(_rendered, markdown)


def inline(markdown: str) -> str:
    """One line, without its paragraph."""
    return to_html(markdown).removeprefix("<p>").removesuffix("</p>\n")


@lru_cache(maxsize=64)
def own_html(markdown: str) -> str:
    """For text that the server's owner wrote, which may also have links and pictures."""
    return _OWN.render(markdown)


def escaped(text: str) -> str:
    """A user's text as Markdown that shows just that text."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))


def _by_shape(render: Callable[[str], str], source: str) -> str:
    """In a drag only the decimals change, so `render` gets stand-ins, and its cache hits."""
    decimals: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        decimals.append(match[0])
        return f"98765{len(decimals) - 1}.5"

    def restore(match: re.Match[str]) -> str:
        return decimals[int(match[1])] if int(match[1]) < len(decimals) else match[0]

    html, restored = STAND_IN.subn(restore, render(DECIMAL.sub(stand_in, source)))
    return html if restored == len(decimals) else render(source)  # LaTeX took one apart


@lru_cache(maxsize=1_024)
def _rendered(markdown: str) -> str:
    """Short rows of a table are filled out, so a little text could ask for very many cells."""
    lines = markdown.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    return (_UNTRUSTED if cells <= len(markdown) else _WITHOUT_TABLES).render(markdown)


@lru_cache(maxsize=2_048)
def _mathml(latex: str) -> str:
    """MathML does not wrap, so each piece between two places to break is an element of its own."""
    try:
        row = convert_to_element(BARE_FUNCTION.sub(r"\g<0>\\,", latex))[0]
        return "".join(f"<math>{''.join(map(_written, piece))}</math>" for piece in _pieces(row))
    except Exception:  # the converter has no common class for its errors
        return _unset(latex)


def _unset(latex: str) -> str:
    return f'<code class="svm-unset">{html.escape(latex)}</code>'


def _pieces(row: Element) -> list[list[Element]]:
    pieces: list[list[Element]] = [[]]
    previous, depth = "", 0
    for node in row:
        symbol = html.unescape(node.text or "")
        is_space = node.tag == "mspace" or symbol.isspace()
        pieces[-1].append(node)
        depth += (symbol in ("(", "[")) - (symbol in (")", "]"))
        if symbol in RELATIONS and previous in ("", ",", "(", "[", *RELATIONS):
            node.set("form", "prefix")
        elif (symbol in RELATIONS and depth == 0) or (is_space and previous == ","):
            pieces.append([])
        previous = previous if is_space else symbol or node.tag
    return [piece for piece in pieces if piece]


def _written(node: Element) -> str:
    """The converter's own output would let `\\text{<img …>}` and `\\href` through."""
    attributes = "".join(
        f' {name}="{html.escape(value)}"' for name, value in node.items() if name in ATTRIBUTES
    )
    inside = html.escape(html.unescape(node.text or "")) + "".join(map(_written, node))
    return f"<{node.tag}{attributes}>{inside}</{node.tag}>"


def _formula(latex: str, _: dict[str, Any]) -> str:
    return _by_shape(_mathml, latex)


def _bounded_formula(latex: str, options: dict[str, Any]) -> str:
    return _unset(latex) if MULTIPLYING.search(latex) else _formula(latex, options)


def _markdown(formula: Callable[[str, dict[str, Any]], str]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return parser.use(dollarmath_plugin, renderer=formula, allow_labels=False, double_inline=True)


_LOADING = ["image", "link", "autolink", "reference"]
_OWN = _markdown(_formula)
_UNTRUSTED = _markdown(_bounded_formula).disable(_LOADING)
_WITHOUT_TABLES = _markdown(_bounded_formula).disable([*_LOADING, "table"])
