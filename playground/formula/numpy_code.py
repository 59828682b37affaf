"""A kernel as a Python expression, for scripts that a student copies. It is never run here."""

from playground.formula.kernels import FeatureMap, Formula
from playground.formula.terms import Term
from playground.maths.kernels import RBF, Kernel, Linear, Log, Polynomial

SUM, PRODUCT, NEGATIVE, POWER, ATOM = range(5)  # how tightly each operator binds in Python
OPERATORS = {
    **{"+": (" + ", SUM), "*": (" * ", PRODUCT), "/": (" / ", PRODUCT)},
    **{"·": (" @ ", PRODUCT), "@": (" @ ", PRODUCT), "^": ("**", POWER)},
}
NAMES = {"x1": "x[0]", "x2": "x[1]", "z1": "z[0]", "z2": "z[1]", "pi": "np.pi", "e": "np.e"}
CALLS = {
    "norm": "np.linalg.norm({})",
    "norm1": "np.linalg.norm({}, 1)",
    "min": "min({}, {})",
    "max": "max({}, {})",
    "matrix": "np.array([[{}, {}], [{}, {}]])",
    "_1": "({})[0]",
    "_2": "({})[1]",
}


def numpy_code(kernel: Kernel) -> str | None:
    """κ(x, z) for two NumPy vectors x and z, or None for a kernel that is not known here."""
    match kernel:
        case Linear():
            return "x @ z"
        case Polynomial(degree, gamma, coef0):
            return f"({gamma!r} * (x @ z) + {coef0!r}) ** {degree}"
        case RBF(gamma):
            return f"np.exp(-{gamma!r} * np.sum((x - z) ** 2))"
        case Log():
            return "np.log(x) @ np.log(z)"
        case Formula(term=term):
            return _code(term)
        case FeatureMap(terms=terms):
            return f"np.dot(*map(lambda x: [{', '.join(map(_code, terms))}], (x, z)))"
    return None


def _code(term: Term, least: int = SUM) -> str:
    """In brackets, unless it binds at least this tightly."""
    if not term.parts:
        return repr(float(term.name)) if term.is_number else NAMES.get(term.name, term.name)
    if term.name == "negative":
        code, strength = "-" + _code(term.parts[0], NEGATIVE), NEGATIVE
    elif term.name in OPERATORS:
        sign, strength = OPERATORS[term.name]
        first = _code(term.parts[0], ATOM if term.name == "^" else strength)
        code = sign.join([first, *(_code(part, strength + 1) for part in term.parts[1:])])
    else:
        return CALLS.get(term.name, f"np.{term.name}({{}})").format(*map(_code, term.parts))
    code = code.replace(" + -", " - ")
    return code if strength >= least else f"({code})"
