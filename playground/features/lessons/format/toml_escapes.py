r"""Between double quotes TOML reads `\f` as a form feed, so "$\frac12$" is not what it seems."""

import re
from collections.abc import Iterator

from latex2mathml.symbols_parser import convert_symbol

from playground.text.language import _

# A comment or a string. Each may be left open, so that no search has to start again.
QUOTED = re.compile(
    r"#[^\n]*|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?"
    r'|"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?',
    re.DOTALL,
)
DOLLARS_OR_ESCAPE = re.compile(r"\$+|\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[A-Za-z]+|\S)")
ALWAYS_MEANT = re.compile(r'\\([\\"]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ntr])')


def misquoted(source: str) -> str:
    """What to say of the first LaTeX command that TOML would take for an escape, if any."""
    for position, command in _commands(source):
        return _(
            "Line {line}: between double quotes, TOML takes the backslash of {command} for an "
            "escape. Put the text between single quotes, '…' or '''…''', or double each backslash.",
            line=source.count("\n", 0, position) + 1,
            command=command[:30],
        )
    return ""


def _commands(source: str) -> Iterator[tuple[int, str]]:
    for string in QUOTED.finditer(source):
        in_formula = False
        for found in DOLLARS_OR_ESCAPE.finditer(string[0] if string[0][0] == '"' else ""):
            if found[0][0] == "$":
                in_formula = not in_formula
            elif _is_latex(found[0], in_formula):
                yield string.start() + found.start(), found[0]


def _is_latex(escape: str, in_formula: bool) -> bool:
    """A new line or a tab before a word may be meant. In a formula, few new lines are not."""
    if ALWAYS_MEANT.fullmatch(escape):
        return False
    if escape[1] == "n":
        return in_formula and bool(convert_symbol(escape) or escape in (r"\not", r"\newline"))
    return in_formula or escape[1] not in "tr"
