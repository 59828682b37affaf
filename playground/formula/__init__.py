"""A kernel or a feature map, typed as it is printed. It is parsed and interpreted; never run.

Text becomes a parse tree (`syntax`), and that becomes terms (`meaning`). Terms give numbers
(`evaluation`), exact polynomials (`algebra`, `recognition`) and LaTeX (`typesetting`).
"""

from functools import lru_cache

from playground.formula.errors import FormulaError
from playground.formula.kernels import FeatureMap, Formula
from playground.formula.meaning.statement import MAX_FEATURES, Reading, read
from playground.formula.numbers import read_number, read_rbf_gamma
from playground.formula.recognition import built_in, features_of
from playground.formula.syntax.spelling import symbol
from playground.formula.typesetting import bracketed, typeset, typeset_definition
from playground.maths.kernels import RBF, Kernel
from playground.text.language import N_, _, notated
from playground.text.markup import escaped
from playground.text.numbers import number

__all__ = [
    "EXAMPLES",
    "FormulaError",
    "as_understood",
    "notes_on",
    "read_number",
    "read_rbf_gamma",
    "typed_equation",
    "typed_kernel",
]

EXAMPLES = {
    N_("A sum of kernels"): "x·z + exp(-‖x - z‖^2)",
    N_("A product of kernels"): "(x·z + 1) * exp(-‖x - z‖^2 / 4)",
    N_("Laplacian"): "exp(-‖x - z‖)",
    N_("Sigmoid"): "tanh(x·z - 1)",
    N_("With a matrix"): "xᵀMz, M = [2 1; 1 2]",
    N_("Asymmetric"): "x·z + x1 * z2",
    N_("Onto a parabola"): "φ(x) = (x1, x1^2)",
    N_("Onto a bowl"): "φ(x) = (x1, x2, x1^2 + x2^2)",
    N_("Onto a saddle"): "φ(x) = (x1, x2, x1 x2)",
}


@lru_cache(maxsize=128)
def typed_kernel(text: str) -> Kernel:
    """The kernel that the text describes, or FormulaError if it is neither κ(x, z) nor φ(x).

    A formula that equals a built-in kernel gives that very kernel, and any other polynomial kernel
    with few features gives their map. So no caller need ask whether its kernel was typed.
    """
    reading = _reading(text)
    if reading.is_feature_map:
        return FeatureMap(text, reading.x_is_number, reading.terms)
    (term,) = reading.terms
    if kernel := built_in(term):
        return kernel
    if 0 < len(features := features_of(term)) <= MAX_FEATURES:
        return FeatureMap(text, reading.x_is_number, features)
    return Formula(text, reading.x_is_number, term)


def typed_equation(text: str) -> str:
    """The formula in LaTeX as it was understood, followed by its definitions."""
    reading = _reading(text)
    right = r",\ ".join(map(typeset, reading.terms))
    if reading.is_feature_map:
        equation = rf"\varphi(x) = {bracketed(right)}"
    else:
        equation = f"{notated('${κ}$').strip('$')}(x, z) = {right}"
    return r",\ \ ".join([equation, *(typeset_definition(*pair) for pair in reading.definitions)])


def as_understood(text: str) -> str:
    """Markdown that shows how the text was read, with the notes on it."""
    notes = escaped(" ".join(notes_on(text)))
    return f"${typed_equation(text)}$ &ensp;{notes}".removesuffix(" &ensp;")


def notes_on(text: str) -> list[str]:
    """Plain sentences that say what was assumed, converted or left out in reading the text."""
    reading, kernel = _reading(text), typed_kernel(text)
    notes = [
        _("{name} is taken to be 1. To change it, add “, {name} = 2” at the end.", name=name)
        for name in reading.assumed
    ]
    if reading.equation_number:
        notes.append(_("{number} is taken for an equation number.", number=reading.equation_number))
    if reading.x_is_number:
        notes.append(_("x is read as a number, for 1-D data."))
    if isinstance(kernel, RBF) and any(symbol(d.name) != "γ" for d, _value in reading.definitions):
        notes.insert(0, _("This is the RBF with γ = {gamma}.", gamma=number(kernel.gamma, 6)))
    return notes


@lru_cache(maxsize=128)
def _reading(text: str) -> Reading:
    try:
        return read(text)
    except FormulaError as error:
        raise error.quoting(text) from None
