"""A kernel or a feature map, typed as it is printed. It is parsed and interpreted; never run.

Text → plain characters (`spelling`) → a parse tree (`grammar.lark`, `parsing`) → terms (`names`,
`reading`, `statement`) → numbers (`evaluation`), exact polynomials (`algebra`) and LaTeX.
"""

from functools import lru_cache

from playground.formula.errors import FormulaError
from playground.formula.kernels import FeatureMap, Formula
from playground.formula.parsing import parse
from playground.formula.statement import features, is_feature_map, kernel
from playground.limits import MAX_FORMULA_CHARACTERS
from playground.text.language import N_, _

__all__ = ["EXAMPLES", "FeatureMap", "Formula", "FormulaError", "typed_kernel"]

EXAMPLES = {
    N_("A sum of kernels"): "x·z + exp(-‖x - z‖^2)",
    N_("A product of kernels"): "(x·z + 1) * exp(-‖x - z‖^2 / 4)",
    N_("Laplacian"): "exp(-‖x - z‖)",
    N_("Sigmoid"): "tanh(x·z - 1)",
    N_("Asymmetric"): "x·z + x1 * z2",
    N_("Onto a parabola"): "φ(x) = (x1, x1^2)",
    N_("Onto a bowl"): "φ(x) = (x1, x2, x1^2 + x2^2)",
    N_("Onto a saddle"): "φ(x) = (x1, x2, x1 x2)",
}


@lru_cache(maxsize=128)
def typed_kernel(text: str) -> Formula | FeatureMap:
    """Raises FormulaError if the text is neither κ(x, z) nor φ(x)."""
    if len(text) > MAX_FORMULA_CHARACTERS:
        raise FormulaError(
            _(
                "The formula is longer than {most} characters. Shorten it.",
                most=MAX_FORMULA_CHARACTERS,
            )
        )
    try:
        statement = parse(text)
        if is_feature_map(statement):
            return FeatureMap(text, features(statement))
        return Formula(text, kernel(statement))
    except FormulaError as error:
        raise error.quoting(text) from None
