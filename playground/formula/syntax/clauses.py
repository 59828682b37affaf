"""What is printed around a formula: its equation number, and definitions of its constants.

The number is taken out, and the definitions are put where the grammar expects them: after the
formula, each behind a comma.
"""

import re

from playground.formula.errors import FormulaError
from playground.formula.syntax.spelling import Respelled, symbol
from playground.text.language import _

WORD = r"[A-Za-z]+|[Α-ω]"
NAME = rf"(?:{WORD}) *(?:[0-9]|_ *\w|_\{{\w*\}})?"
DEFINED = rf"(?P<name>{NAME}) *(?:\^ *\{{?-?[0-9]\}}?)? *:?="  # σ^2 =
LINK = r"(?:with|where|for|and)\b"

NUMBER = r"(?:[A-Z]\.?)?[1-9][0-9]*(?:[.-][0-9]+){0,2}[a-d]?'?|\*+|i{2,3}|iv"
EQUATION = r"(?:[Ee]q(?:n|uation)?\.? *)?"
TAG = rf"(?P<number>\( *{EQUATION}(?:{NUMBER}) *\)|\[(?:{NUMBER})\])"
LEADING_NUMBER = re.compile(
    rf"^ *(?P<number>\((?:{NUMBER})\)|\(?[a-h]\)(?=.*\) *=)) +(?=[^-+*/·^ ])"
)
TRAILING_NUMBER = re.compile(
    rf"(?<=[\w)\]}}|⟧>'])(?P<gap> *[-.·]{{3,}} *|[.,]? +(?:[.,] +)?{EQUATION}|,?){TAG}"
    rf"(?= *(?:\.? *$|,|{LINK}))"
)
COORDINATE = re.compile(r"[A-Za-z'](\([12]\)|\[[0-9]\])")  # MATLAB's z(2), and z[1]

SIGN_CONDITION = re.compile(rf"(?:, *(?:{LINK})?|\b{LINK}) *{NAME} *[>≥] *0(?![.0-9]*[0-9])")
BRACKETED_DEFINITIONS = re.compile(rf"(?<=[^ ]) +(\() *(?:{LINK})? *{DEFINED}.*(\))[ .]*$")
UNSEPARATED_DEFINITION = re.compile(
    rf"(?:(?<=[)\]}}|⟧'])|(?<=\^[0-9])|(?<=[^a-z][yz])) +(?={DEFINED})"
)
LEADING_DEFINITION = re.compile(rf" *(?:[0-9]+ *)?{DEFINED}")


def without_equation_number(text: Respelled, call: str) -> tuple[Respelled, str]:
    """The formula, and the number that was printed beside it, such as "(6.12)", or "".

    `call` matches a function's name before its bracket, so that exp (2) keeps its argument.
    """
    plain = text.plain
    arguments = {function.end() for function in re.finditer(call, plain)}
    if found := LEADING_NUMBER.match(plain):
        return text.replaced(*found.span(), ""), found["number"]
    for found in TRAILING_NUMBER.finditer(plain):
        start = found.start()
        if _depth(plain[:start]) or start in arguments or COORDINATE.match(plain, start - 1):
            continue
        if not found["gap"]:
            message = _(
                "{number} may be an equation number or a factor. Remove it, or write * before it.",
                number=found["number"],
            )
            raise FormulaError(message, text.origins[start])
        return text.replaced(*found.span(), " "), found["number"]
    return text, ""


def with_definitions_last(text: Respelled) -> Respelled:
    while found := SIGN_CONDITION.search(text.plain):  # "γ > 0" gives γ no value
        text = text.replaced(*found.span(), "")
    if re.search(r"Σ *(\^\{?-1\}?)? *=", text.plain):  # a covariance matrix, and not a sum
        while (at := text.plain.find("Σ")) >= 0:
            text = text.replaced(at, at + 1, " Sigma ")
    if found := BRACKETED_DEFINITIONS.search(text.plain):
        text = text.replaced(*found.span(3), " ").replaced(*found.span(1), ",")
    for _comma in range(text.plain.count(",")):  # each round moves one definition
        if not (end := _end_of_leading_definition(text.plain)):
            break
        text = text.rotated(end, separator=",")
    for found in reversed(list(UNSEPARATED_DEFINITION.finditer(text.plain))):
        text = text.replaced(*found.span(), ",")
    return text


def with_points_apart(text: Respelled) -> Respelled:
    """In K(a, b) = (ab + 1)², ab is a product and not a word."""
    if points := re.search(r"\( *([a-w]) *, *([a-w]) *\) *=", text.plain):
        while product := re.search(rf"(?<![A-Za-z]){points[1]}{points[2]}(?![A-Za-z])", text.plain):
            text = text.replaced(product.start() + 1, product.start() + 1, " ")
    return text


def _end_of_leading_definition(plain: str) -> int:
    """The comma after "γ = 2" in "γ = 2, exp(−γ…)", or 0. "K = …" is none, as K is not used."""
    found = LEADING_DEFINITION.match(plain)
    commas = (at for at, mark in enumerate(plain) if mark == "," and not _depth(plain[:at]))
    if not found or not (end := next(commas, 0)) or "lambda " in plain[found.end() : end]:
        return 0
    name, words = symbol(found["name"])[0], re.findall(WORD, plain[end:])
    is_used = any(symbol(word)[0] == name or (name.isupper() and name in word) for word in words)
    return end if is_used and not re.search(r"\b[xz]\b", plain[:end]) else 0


def _depth(plain: str) -> int:
    """How many brackets are open at its end."""
    return sum(map(plain.count, "([{<")) - sum(map(plain.replace("->", "").count, ")]}>"))
