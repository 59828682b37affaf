"""Pieces of LaTeX that every part of the working writes in the same way."""

from collections.abc import Iterable
from typing import NamedTuple

from playground.text import latex
from playground.text.language import notated

MULTIPLIER = "{λ}"


class Section(NamedTuple):
    title: str
    text: str  # Markdown with $LaTeX$


def formula(text: str) -> str:
    """Markdown for a formula, with {λ}, {t}, {y}, {κ} and {K} in the reader's notation."""
    return notated(f"${text}$")


def indexed(symbol: str, index: int) -> str:
    """The symbol with a point's number under it. Points are numbered from 1."""
    return f"{symbol}_{{{index + 1}}}"


def combination(terms: Iterable[tuple[str, str]]) -> str:
    """Σ factor·symbol, without the terms that are 0."""
    return latex.total(latex.term(factor, symbol) for factor, symbol in terms if factor != "0")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def listed(indices: Iterable[int]) -> str:
    return ", ".join(str(index + 1) for index in indices)
