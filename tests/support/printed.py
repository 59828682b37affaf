"""Reads printed formulas back, so that the tests judge what a student sees."""

import re
from fractions import Fraction

RELATION = re.compile(r"=|\\approx|\\[gl]e\b")
TOKEN = re.compile(r"[\d.]+(?:e-?\d+)?|[a-zA-Z]+\d*|\*\*|[-+*/(),]")
REWRITES = [
    (r"\{\\times\}10\^\{(-?\d+)\}", r"e\1"),
    (r"10\^\{(-?\d+)\}", r"1e\1"),
    (r"\\tfrac\{(\d+)\}\{(\d+)\}", r"(\1/\2)"),
    (r"\\sqrt\{(\d+)\}", r"(\1**(1/2))"),
    (r"\\Vert w\\Vert\^2", " norm "),
    (r"\\sum_i \\xi_i\^2", " squares "),
    (r"\\sum_i \\xi_i", " slacks "),
    (r"w\\cdot ", " dot"),
    (r"\{\\kappa\}", " kernel"),
    (r"\\varphi", " phi"),
    (r"\\ln x_(\d)", r" ln\1 "),
    (r"\{?\\?(lambda|xi|mu|w|x)\}?_\{?(\d+)\}?", r" \1\2 "),
    (r"\^\{?(\d+)\}?", r"**\1"),
    (r"\\[, ]", " "),
]


def value(latex, **names):
    """Fractions stay exact. A name that is not given is an error."""
    for pattern, replacement in REWRITES:
        latex = re.sub(pattern, replacement, latex)
    assert not TOKEN.sub("", latex).strip(), latex
    code, previous = "", "("
    for token in TOKEN.findall(latex):
        ends = previous == ")" or (previous[0].isalnum() and not callable(names.get(previous)))
        code += "*" * (ends and (token == "(" or token[0].isalnum()))
        code += f"Fraction('{token}')" if token[0].isdigit() else token
        previous = token
    return eval(code, {"Fraction": Fraction, **names})


def formulas(markdown):
    return re.findall(r"\$(.+?)\$", markdown)


def sides(formula):
    return RELATION.split(formula)


def table(markdown):
    """The cells of its one table, without dollar signs; the header is first."""
    rows = [line for line in markdown.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip(" $") for cell in row.strip("|").split("|")] for row in rows]


def bullets(markdown):
    """The last formula of each."""
    return [formulas(line)[-1] for line in markdown.splitlines() if line.startswith("- ")]
