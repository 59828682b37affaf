"""LaTeX → the MathML that every browser sets.

Chromium has only MathML Core, which ignores alignment, frames and most of `mathvariant`. They are
rewritten here. What cannot be set as written is refused by name.
"""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

ATTRIBUTES = frozenset(
    "accent displaystyle fence form linethickness lspace mathcolor maxsize minsize "  # noqa: SIM905
    "movablelimits rspace scriptlevel stretchy width".split()
)
RELATIONS = ("=", "≈", "≤", "≥", "⇒", "+", "−")
SHORT = 20  # symbols. A formula of up to this many is never broken across lines.

# The converter's name for each environment. It would print the & of one that it does not know.
ENVIRONMENTS = {
    **{name: name for name in ("array", "cases", "matrix", "smallmatrix")},
    **{f"{fence}matrix": f"{fence}matrix" for fence in "pbBvV"},
    **dict.fromkeys(("aligned", "align", "split", "flalign", "eqnarray"), "align*"),
    **dict.fromkeys(("gathered", "gather", "multline", "equation", "displaymath"), "matrix"),
}
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(\w+)\*?\}")
MISSET = re.compile(r"\\(substack|[bx]?cancel|cancelto|href|style|class)(?![A-Za-z])")
REWRITES = (
    (r"\\(ln|log|exp|sin|cos|tanh)(?= [A-Za-z])", r"\g<0>\\,"),  # TeX adds a thin space
    (r"\\(arg|sgn|sign)(?![A-Za-z])", r"\\operatorname{\1}"),
    (r"\\mathrm\s*\{(\w)\}", r"{\\rm \1}"),  # or a single letter stays italic
    (r"\\(nonumber|notag|label\{[^{}]*\})", ""),
)

# The Unicode names of the styled alphabets, where they are not simply the variant's.
VARIANTS = {
    "sans-serif-italic": "sans-serif italic",
    "bold-sans-serif": "sans-serif bold",
    "bold-italic": "bold italic",
    "bold-script": "bold script",
    "bold-fraktur": "bold fraktur",
}
STYLES = {
    ("columnalign", "left"): "text-align:left;text-align:-webkit-left",
    ("columnalign", "right"): "text-align:right;text-align:-webkit-right",
    ("aligned", "true"): "padding-inline:0",
    ("notation", "box"): "border:1px solid;padding:0.2em",
}


class UnsupportedLatexError(ValueError):
    """Its argument is the command or the environment that cannot be set, or "" if none is known."""


def to_mathml(latex: str) -> str:
    """MathML does not wrap, so each piece between two places to break is an element of its own."""
    if command := MISSET.search(latex):
        raise UnsupportedLatexError(command[0])
    if "{eqnarray" in latex:  # its sign has a column of its own
        latex = re.sub(r"&([^&]{1,8})&", r"&\1", latex)
    latex = ENVIRONMENT.sub(_known_environment, latex)
    if "\\\\" in latex and "\\begin" not in latex:  # several lines, with no environment around them
        environment = "align*" if "&" in latex else "matrix"
        latex = rf"\begin{{{environment}}}{latex}\end{{{environment}}}"
    for pattern, replacement in REWRITES:
        latex = re.sub(pattern, replacement, latex)
    try:
        row = convert_to_element(latex)[0]
    except Exception as error:  # the converter has no common class for its errors
        raise UnsupportedLatexError("") from error
    return "".join(f"<math>{''.join(map(_written, piece))}</math>" for piece in _pieces(row))


def _known_environment(found: re.Match[str]) -> str:
    if found[2] not in ENVIRONMENTS:
        raise UnsupportedLatexError(found[2])
    return rf"\{found[1]}{{{ENVIRONMENTS[found[2]]}}}"


def _pieces(row: Element) -> list[list[Element]]:
    """A line may break between clauses, and after a sign inside a clause that is long."""
    clauses: list[list[list[Element]]] = [[[]]]
    previous, depth, is_long = "", 0, _length(list(row)) > SHORT
    for node in row:
        symbol = html.unescape(node.text or "")
        is_space = node.tag == "mspace" or symbol.isspace()
        clauses[-1][-1].append(node)
        depth += (symbol in ("(", "[")) - (symbol in (")", "]"))
        if symbol in RELATIONS and previous in ("", ",", "(", "[", *RELATIONS):
            node.set("form", "prefix")
        elif symbol in RELATIONS and depth == 0:
            clauses[-1].append([])
        elif is_space and previous == "," and is_long:
            clauses.append([[]])
        previous = previous if is_space else symbol or node.tag
    pieces = []
    for clause in clauses:
        whole = [node for piece in clause for node in piece]
        pieces += [whole] if _length(whole) <= SHORT else clause
    return [piece for piece in pieces if piece]


def _length(nodes: list[Element]) -> int:
    """Roughly in characters. All numbers count alike, so that a drag does not move the breaks."""
    return sum(2 if leaf.tag == "mn" else bool(leaf.text) for n in nodes for leaf in n.iter())


def _written(node: Element) -> str:
    """The node as HTML. The converter's own output would let `\\text{<img …>}` through."""
    text, variant = html.unescape(node.text or ""), node.get("mathvariant")
    if node.tag == "mi" and (node.text == "&" or re.fullmatch(r"\\[A-Za-z]+", text)):
        raise UnsupportedLatexError(text)
    if node.get("linebreak"):
        raise UnsupportedLatexError("\\\\")
    attributes = {name: value for name, value in node.items() if name in ATTRIBUTES}
    if variant == "normal":
        attributes["mathvariant"] = variant
    elif variant:
        text = "".join(_styled(character, variant) for character in text)
    if styles := [STYLES[item] for item in node.items() if item in STYLES]:
        attributes["style"] = ";".join(styles)
    if len(node) > 1 and node[0].get("fence") and html.unescape(node[1].text or "") == "−":
        node[1].set("form", "prefix")  # a sign after \left(, and not a subtraction
    if node.get("columnspacing"):  # an alignment, whose two halves meet at the sign
        for cell in node.iterfind("mtr/mtd"):
            cell.set("aligned", "true")
    written = "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
    inside = html.escape(text) + "".join(map(_written, node))
    return f"<{node.tag}{written}>{inside}</{node.tag}>"


def _styled(character: str, variant: str) -> str:
    """The letter or digit from Unicode's mathematical alphabets: 𝐰 for a bold w, ℝ for an R."""
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(character, ""))
    style = VARIANTS.get(variant, variant)
    for candidate in (
        f"mathematical {style} {name}",
        f"{style.replace('fraktur', 'black-letter')} {name}",  # ℝ and ℒ are older than the rest
        f"mathematical {style.removesuffix(' italic')} {name}",  # digits have no italic
    ):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
