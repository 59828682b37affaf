"""Whole sentences in the reader's language, with symbols in the reader's notation.

Write `_("Point {index} has {λ} = 0.", index=3)`. A name in braces is a symbol of `NOTATIONS` or one
of the values given. Between dollar signs it stays a LaTeX group. Other braces are left alone.
"""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parent / "locales"

# The multiplier, the label, the decision function, the kernel, its matrix, the perceptron's count.
NOTATIONS = {
    "lambda": {"λ": "λ", "t": "t", "y": "y", "κ": "κ", "K": "K", "α": "α"},
    "alpha": {"λ": "α", "t": "y", "y": "f", "κ": "K", "K": "G", "α": "a"},
}
LATEX_LETTERS = {"λ": r"\lambda", "κ": r"\kappa", "α": r"\alpha"}
PLACEHOLDER = re.compile(r"(\$+)|\{(\w+)\}")


class Locale(NamedTuple):
    """A language, and a key of `NOTATIONS`."""

    language: str = "en"
    notation: str = "lambda"


_locale = ContextVar("locale", default=Locale())  # noqa: B039 (it is immutable)


def current_locale() -> Locale:
    """The language and notation in use. A cache of text needs this in its key."""
    return _locale.get()


@contextmanager
def writing_for(locale: Locale) -> Iterator[None]:
    """Inside this block, text is written in this language and notation."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


def _(sentence: str, /, **values: object) -> str:
    """The sentence translated, with its symbols and values filled in."""
    return notated(translated(sentence), **values)


def translated(sentence: str) -> str:
    return _catalogue(current_locale().language).gettext(sentence)


def ngettext(one: str, several: str, count: int, /, **values: object) -> str:
    """Like `_`, in the singular or the plural as `count` needs. `{count}` is filled in too."""
    sentence = _catalogue(current_locale().language).ngettext(one, several, count)
    return notated(sentence, **{"count": whole(count)} | values)


def N_(sentence: str) -> str:
    """Marks a constant for translation. Pass it to `_` where it is shown."""
    return sentence


def whole(count: int) -> str:
    """A count with its digits grouped: by commas in English, and elsewhere by thin spaces."""
    return (
        f"{count:,}" if current_locale().language == "en" else f"{count:,}".replace(",", "\u202f")
    )


def notated(text: str, /, **values: object) -> str:
    """Fill in symbols and values without translating. A value is never searched for braces."""
    if "{" not in text:
        return text
    symbols, in_latex = NOTATIONS[current_locale().notation], False

    def fill(match: re.Match[str]) -> str:
        nonlocal in_latex
        dollars, name = match.groups()
        if dollars:
            in_latex = not in_latex
        elif name in values:
            return f"{{{values[name]}}}" if in_latex else str(values[name])
        elif symbol := symbols.get(name):
            return f"{{{LATEX_LETTERS.get(symbol, symbol)}}}" if in_latex else symbol
        return match[0]

    return PLACEHOLDER.sub(fill, text)


@cache
def languages() -> tuple[str, ...]:
    """English, and one more for each `.po` file."""
    return ("en", *sorted(path.stem for path in LOCALES.glob("*.po")))


def language_of(tag: str) -> str | None:
    """The language on offer that a tag such as "it", "IT" or "it-CH" asks for, if any."""
    offered = {language.lower(): language for language in languages()}
    tag = tag.strip().lower().replace("-", "_")
    return offered.get(tag) or offered.get(tag.partition("_")[0])


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
