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
    (r"\\tfrac\{C\}\{2\}", " C (1/2) "),
    (r"\\sum_i C_i \\xi_i\^2", " pricedsquares "),
    (r"\\sum_i C_i \\xi_i", " pricedslacks "),
    (r"\\sum_i \\xi_i\^2", " squares "),
    (r"\\sum_i \\xi_i", " slacks "),
    (r"w\\cdot ", " dot"),
    (r"\{\\kappa\}", " kernel"),
    (r"\\varphi", " phi"),
    (r"\\left|\\right", ""),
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


SUM = re.compile(r"\\sum_(i|\{i,j\}) ?")
GENERAL_REWRITES = [
    (r"\\tfrac\{(\w)\}\{(\w+)\}", lambda m: f"({m[1]}/({' '.join(m[2])}))"),
    (r"\\Vert w\\Vert\^2", "(w @ w)"),
    (r"\{\\kappa\}\(x_i,x_j\)", " K_{ij}"),
    (r"\{?\\lambda\}?", " lam"),
    (r"\{?\\?(\w+)\}?_\{ij\}", r" \1[i,j] "),
    (r"\{?\\?([a-zA-Z]+)\}?_([ij])", r" \1[\2] "),
    (r"\bC\b(?!\[)", " C[0] "),
    (r"\\cdot", "@"),
    (r"\^", "**"),
    (r"\\[, ]", " "),
]


def summed(latex, **names):
    """The value of a formula in general symbols. A sum runs to the end of its term."""
    while found := SUM.search(latex):
        end, depth = found.end(), 0
        while end < len(latex) and (depth or not latex.startswith((" + ", " - "), end)):
            depth += (latex[end] == "(") - (latex[end] == ")")
            end += 1
        pairs = "for i in everyone" + " for j in everyone" * ("j" in found[1])
        latex = f"{latex[: found.start()]} total({latex[found.end() : end]} {pairs}){latex[end:]}"
    for pattern, replacement in GENERAL_REWRITES:
        latex = re.sub(pattern, replacement, latex)
    code, previous = "", "("
    for token in re.findall(r"for \w in everyone|\w+(?:\[[\w,]+\])?|\*\*|\S", latex):
        ends = previous[-1] in ")]" or (previous[-1].isalnum() and previous != "total")
        code += " * " if ends and re.match(r"(?!for )[\w(]", token) else " "
        code, previous = code + token, token
    return eval(code.strip(), {"total": sum, "everyone": range(len(names["t"])), **names})
