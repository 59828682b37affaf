"""What each name stands for. Courses call the two points x and z, x and y, x and x′, xᵢ and xⱼ…"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from lark import Token

from playground.formula.errors import FormulaError, ShapeError
from playground.formula.syntax.parsing import Statement, place, tokens
from playground.formula.terms import FUNCTIONS, MATRIX, VECTOR, Term, coordinate, transposed
from playground.text.language import _

X, Z = Term("x", size=VECTOR), Term("z", size=VECTOR)
IDENTITY = Term("matrix", tuple(map(Term, "1001")), MATRIX, label="I")
CONSTANTS = {"pi": Term("pi"), "π": Term("pi"), "e": Term("e"), "I": IDENTITY}
# The first pair that the formula mentions wins. So beside z or y, a prime is a transpose.
PAIRS = (
    *(("x", "z"), ("x", "y"), ("u", "v"), ("xi", "xj"), ("xn", "xm"), ("x", "x'")),
    *(("x", "xi"), ("x", "xj"), ("x", "xn")),
)
PAIRS_WITHOUT_X = (("a", "b"), ("p", "q"))
RAISED_T = re.compile(r"(?<=[\^{ )])T")  # inside a name, as in x^T_i
FEATURE_MAP = re.compile(r"(def)? *(φ|ψ|phi|psi)\w*", re.IGNORECASE)
INDICES = tuple("ijkdlmn")

# Inside a sum: the axis that each index stands for. "" is no index, as in sum(x * z).
Axes: TypeAlias = Mapping[str, int]


def key(name: str) -> str:
    """x_{i}, xᵢ and X_i are all xi. A prime goes last."""
    letters = re.sub(r"[\W_]", "", RAISED_T.sub("", name))
    return re.sub(r"^[XYZUV](?![a-h])", lambda m: m[0].lower(), letters) + "'" * ("'" in name)


def usual_pair(statement: Statement) -> tuple[str, str]:
    """The two points of a formula that has no left-hand side to name them."""
    names = statement.undefined_names
    keys = {key(name) for name in names}
    stems = {re.sub(r"[0-9]", "", name) for name in keys}
    points = {stem for stem in stems if re.fullmatch(r"[xyzuv][ijkdlmn]?'?", stem)}
    if not points:
        return next((pair for pair in PAIRS_WITHOUT_X if stems.issuperset(pair)), PAIRS[0])
    if {name for name in keys if name[0] in "xyz"} in ({"x1'", "x2"}, {"x1", "x2'"}):
        return PAIRS[0]  # MATLAB's x1' * x2, which must not pass for z₁x₂
    spelled = " ".join(key(t) if t.type == "NAME" else t for t in tokens(statement.right))
    if re.search("x1 - x2|x2 - x1", spelled) and re.search("y1 - y2|y2 - y1", spelled):
        message = _("x1 and x2 are the coordinates of one point. Write x1 − z1 and x2 − z2.")
        raise FormulaError(message, place(names[0]))
    mentioned = {part for p in points for part in (p[0], p.rstrip("'"), p[0] + "'" * ("'" in p))}
    return next((pair for pair in PAIRS if mentioned.issuperset(pair)), PAIRS[0])


@dataclass(frozen=True)
class Names:
    """The names of a statement's points, or of their coordinates, and the term for each."""

    statement: Statement
    meanings: Mapping[str, Term]

    def find(self, name: Token) -> tuple[str, str] | None:
        """The longest known name that this one begins with, and the index that follows it."""
        spelled = key(re.sub(r"\[.*\]", lambda m: self._element(m[0], name), name))
        for known in sorted(self.meanings, key=len, reverse=True):
            stem = known.rstrip("'")
            index = spelled.rstrip("'")[len(stem) :]
            fits = spelled.startswith(stem) and ("'" in spelled or "'" not in known)
            if fits and (not index or index.isdigit() or index in INDICES):
                return known, index
        return None

    def term(self, name: Token, axes: Axes) -> Term:
        found, at = self.find(name), place(name)
        if found is None:
            if name in CONSTANTS:
                return CONSTANTS[name]
            raise FormulaError(self._unknown(name), at)
        known, index = found
        term = self.meanings[known]
        if term.is_vector and index in axes:
            term = coordinate(term, axes[index])
        elif term.is_vector and index in ("1", "2"):
            term = coordinate(term, int(index))
        elif index:
            message = _("A point has two coordinates, such as x1 and x2. Use the index 1 or 2.")
            raise ShapeError(message, at)
        is_transposed = RAISED_T.search(name) or ("'" in name and "'" not in known)
        return transposed(term, at) if is_transposed else term

    def is_unknown(self, name: Token) -> bool:
        return not (self.find(name) or name in CONSTANTS)

    def _element(self, brackets: str, name: Token) -> str:
        """x[1] is the second coordinate in Python and the first in R. The other indices tell."""
        used = set(re.findall(r"([02])\]", "".join(self.statement.names)))
        if len(used) != 1:
            message = _("It is not clear whether [ ] counts from 0 or from 1. Write x1 and x2.")
            raise FormulaError(message, place(name))
        return str(int(brackets[-2]) + ("0" in used))

    def _unknown(self, name: Token) -> str:
        if re.fullmatch(r"[xyzuv][0-9ijnm]?'?", key(name)):
            return _(
                "The formula has an unknown name, {name}. It can use only {known}.",
                name=name,
                known=", ".join(self.meanings),
            )
        if FEATURE_MAP.fullmatch(name):
            return _("Say what φ is, and nothing else, as in φ(x) = (x1, x1^2).")
        if re.fullmatch("[ABMQSW]|Sigma", name):
            return _(
                "The formula has an unknown name: if {name} is a matrix, add "
                "“, {name} = [2 1; 1 2]” at the end, with your own entries.",
                name=name,
            )
        if self.statement.text[name.end_pos :].lstrip().startswith(("(", "{", "[")):
            return _(
                "The formula has an unknown name, {name}. If it is a parameter, give {name} a "
                "number. The functions are {functions}.",
                name=name,
                functions=", ".join((*FUNCTIONS, "min", "max", "norm", "dot", "sum")),
            )
        return _(
            "The formula has an unknown name: give {name} a number, in its place or by adding "
            "“, {name} = 2” at the end.",
            name=name,
        )
