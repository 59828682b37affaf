"""Markdown with $LaTeX$ → HTML with MathML. The result runs nothing and loads nothing."""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from playground.text.language import _
from playground.text.mathml import UnsupportedLatexError, to_mathml

# Browsers set MathML well only with a maths font, which many machines lack.
FONT = (
    Path(str(getattr(find_spec("ziamath"), "origin", ""))).parent / "fonts/STIXTwoMath-Regular.ttf"
)

DECIMAL = re.compile(r"(?<![\w^.])\d+\.\d+")
STAND_IN = re.compile(r"98765(\d+)\.5")
# Macros, and \sideset, which sets its operator twice, can double the work with every few letters.
MULTIPLYING = re.compile(r"\\(def|newcommand|newenvironment|sideset)(?![A-Za-z])")
# A formula in plain text, such as γ = 0.01 or 0 < ξ < 1. Emphasis may cut it short: n = **60**.
PLAIN_FORMULA = re.compile(r"(?<!\S)((?:\S+|^)(?: [=≈≠<>≤≥+−×] (?:\S+|$))+)")
MAX_UNBROKEN_CHARACTERS = 28  # which fit across a phone
# What a formula was refused for. It is put into words last, since the caches know no language.
REFUSED = re.compile("\0([^\0]*)\0")


def to_html(markdown: str) -> str:
    return _with_refusals(_by_shape(_rendered, markdown))


def plain_html(text: str) -> str:
    """Plain text as HTML, in which a short formula does not break across lines."""

    def written(index: int, part: str) -> str:
        is_short_formula = index % 2 and len(DECIMAL.sub("0.00", part)) <= MAX_UNBROKEN_CHARACTERS
        safe = html.escape(part, quote=False).replace('"', "&quot;")
        return f'<span style="white-space:nowrap">{safe}</span>' if is_short_formula else safe

    return "".join(starmap(written, enumerate(PLAIN_FORMULA.split(text))))


def inline(markdown: str) -> str:
    """One line, without its paragraph."""
    return to_html(markdown).removeprefix("<p>").removesuffix("</p>\n")


def own_html(markdown: str) -> str:
    """For text that the server's owner wrote, which may also have links and pictures."""
    return _with_refusals(_OWN.render(markdown))


def escaped(text: str) -> str:
    """A user's text as Markdown that shows just that text."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))


def _by_shape(render: Callable[[str], str], source: str) -> str:
    """Render with placeholders for the decimals. In a drag only they change, so caches hit."""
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
    # Short rows of a table are filled out, so a little text could ask for very many cells.
    lines = markdown.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    return (_UNTRUSTED if cells <= len(markdown) else _WITHOUT_TABLES).render(markdown)


@lru_cache(maxsize=2_048)
def _mathml(latex: str) -> str:
    try:
        return to_mathml(latex)
    except UnsupportedLatexError as error:
        return _refused(latex, str(error))


def _refused(latex: str, name: str) -> str:
    return f'<code class="svm-unset">{html.escape(latex)}</code>\0{html.escape(name)}\0'


def _with_refusals(page: str) -> str:
    def sentence(found: re.Match[str]) -> str:
        if not found[1]:
            return " " + _("(This LaTeX cannot be read.)")
        return " " + _("({name} cannot be shown here.)", name=found[1])

    return REFUSED.sub(sentence, page)


def _formula(latex: str, _options: dict[str, Any]) -> str:
    return _by_shape(_mathml, latex)


def _bounded_formula(latex: str, options: dict[str, Any]) -> str:
    command = MULTIPLYING.search(latex)
    return _refused(latex, command[0]) if command else _formula(latex, options)


def _markdown(formula: Callable[[str, dict[str, Any]], str]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.add_render_rule("text", lambda _self, tokens, i, *_rest: plain_html(tokens[i].content))
    return parser.use(dollarmath_plugin, renderer=formula, allow_labels=False, double_inline=True)


_LOADING = ["image", "link", "autolink", "reference"]
_OWN = _markdown(_formula)
_UNTRUSTED = _markdown(_bounded_formula).disable(_LOADING)
_WITHOUT_TABLES = _markdown(_bounded_formula).disable([*_LOADING, "table"])
