"""A typed κ(x, z). The text is parsed, checked against a whitelist and interpreted; never run."""

import ast
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from playground.errors import InputError
from playground.limits import MAX_FORMULA_CHARACTERS
from playground.maths.arrays import Matrix, Points
from playground.maths.kernels import Kernel

EXAMPLES = {
    "A sum of kernels": "x·z + exp(-‖x - z‖^2)",
    "A product of kernels": "(x·z + 1) * exp(-‖x - z‖^2 / 4)",
    "Laplacian": "exp(-‖x - z‖)",
    "Sigmoid": "tanh(x·z - 1)",
    "Asymmetric": "x·z + x1 * z2",
}
MAX_DEPTH = 50
MAX_POWER = 100

# A vector is a tuple of coordinates. Each is a column for x and a row for z, so all broadcast.
Value = Any
SPELLINGS = str.maketrans(
    {"·": "@", "⋅": "@", "×": "*", "−": "-", "–": "-", "^": "**", "²": "**2", "³": "**3"}
    | {"₁": "1", "₂": "2", "π": "pi"}
)


def _dot(u: Value, v: Value) -> Value:
    return sum(a * b for a, b in zip(u, v, strict=True))


def _each(operation: Callable[..., Value]) -> Callable[..., Value]:
    """The operation on each coordinate of its vector arguments."""
    return lambda *values: tuple(
        operation(*(value[k] if isinstance(value, tuple) else value for value in values))
        for k in (0, 1)
    )


N, V = "number", "vector"
# The whitelist: (name, the kinds that it takes) → (the kind that it gives, how).
OPERATIONS: dict[tuple[str, ...], tuple[str, Callable[..., Value]]] = {
    ("+", N, N): (N, np.add),
    ("-", N, N): (N, np.subtract),
    ("*", N, N): (N, np.multiply),
    ("/", N, N): (N, np.divide),
    ("^", N, N): (N, np.power),
    ("-", N): (N, np.negative),
    ("+", N): (N, np.positive),
    ("+", V, V): (V, _each(np.add)),
    ("-", V, V): (V, _each(np.subtract)),
    ("*", N, V): (V, _each(np.multiply)),
    ("*", V, N): (V, _each(np.multiply)),
    ("/", V, N): (V, _each(np.divide)),
    ("-", V): (V, _each(np.negative)),
    ("·", V, V): (N, _dot),
    ("dot", V, V): (N, _dot),
    ("norm", V): (N, lambda v: np.sqrt(_dot(v, v))),
    ("norm", N): (N, np.abs),
    ("min", N, N): (N, np.minimum),
    ("max", N, N): (N, np.maximum),
    ("ln", N): (N, np.log),
    **{(f.__name__, N): (N, f) for f in (np.exp, np.log, np.sqrt, np.tanh, np.sin, np.cos)},
    ("abs", N): (N, np.abs),
}
FUNCTIONS = sorted({name for name, *_ in OPERATIONS if name.isalpha()})
SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"} | {
    ast.MatMult: "·",
    ast.USub: "-",
    ast.UAdd: "+",
}
NAMES = {"x": V, "z": V, "x1": N, "x2": N, "z1": N, "z2": N, "pi": N, "e": N}
HELP = f"Use {', '.join(NAMES)}, numbers, + − * / ^, x·z, ‖x − z‖ and {', '.join(FUNCTIONS)}."


class Term(NamedTuple):
    kind: str
    evaluate: Callable[[dict[str, Value]], Value]


@dataclass(frozen=True)
class Formula(Kernel):
    """κ(x, z) as typed, for 2-D points. Whether it is a kernel is for `mercer` to say."""

    text: str
    is_proven = False
    _term: Term = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        term = _term(_parse(self.text), depth=0)
        if term.kind == V:
            raise InputError("The formula gives a vector, but κ(x, z) is a number. Try x·z.")
        object.__setattr__(self, "_term", term)

    def __call__(self, x: Points, z: Points) -> Matrix:
        x1, x2, z1, z2 = x[:, :1], x[:, 1:], z[:, 0], z[:, 1]
        names = {"x": (x1, x2), "z": (z1, z2), "x1": x1, "x2": x2, "z1": z1, "z2": z2}
        with np.errstate(all="ignore"):
            value = self._term.evaluate(names | {"pi": math.pi, "e": math.e})
        return value + np.zeros((len(x), len(z)))


def typed_kernel(text: str) -> Kernel:
    return Formula(text)


def _parse(text: str) -> ast.expr:
    if len(text) > MAX_FORMULA_CHARACTERS:
        raise InputError(f"The formula is longer than {MAX_FORMULA_CHARACTERS} characters.")
    source = " ".join(text.translate(SPELLINGS).replace("||", "‖").split())
    source = re.sub(r"‖([^‖]*)‖|\|([^|]*)\|", r"norm(\1\2)", source)
    source = re.sub(r"(?<=[xz)]) ?\. ?(?=[xz(])", "@", source)
    if stray := re.search(r"[^A-Za-z0-9 .,()@*/+-]", source):
        raise InputError(f"The formula cannot contain {stray[0]!r} there. {HELP}")
    if re.search(r"(?<![A-Za-z\d])[\d.]+(?![eE][+-]?\d)[A-Za-z(]", source):
        raise InputError("Write * between a number and what it multiplies, as in 2*x1.")
    try:
        return ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        raise InputError(
            f"The formula cannot be read: check its brackets and operators. {HELP}"
        ) from error


def _term(node: ast.expr, depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise InputError(f"The formula is nested more than {MAX_DEPTH} deep. Simplify it.")
    match node:
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            if not value <= 1e300:
                raise InputError("A number in the formula is too large: it overflows.")
            return Term(N, lambda _: np.float64(value))
        case ast.Name(id=name) if name in NAMES:
            return Term(NAMES[name], lambda names: names[name])
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() | float() as power)) if (
            power > MAX_POWER
        ):
            raise InputError(f"A power in the formula is too large. Keep it within {MAX_POWER}.")
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in SYMBOLS:
            return _applied(SYMBOLS[type(operator)], [left, right], depth)
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in SYMBOLS:
            return _applied(SYMBOLS[type(sign)], [operand], depth)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
            return _applied(name, arguments, depth)
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            raise InputError(f"The formula has an unknown name, or misuses one: {name}. {HELP}")
    raise InputError(f"The formula has a part that is not allowed. {HELP}")


def _applied(name: str, nodes: list[ast.expr], depth: int) -> Term:
    terms = [_term(node, depth + 1) for node in nodes]
    kinds = [term.kind for term in terms]
    if (name, *kinds) not in OPERATIONS:
        given = " and ".join(f"a {kind}" for kind in kinds) or "nothing"
        raise InputError(
            f"In the formula, {name} cannot take {given}. x and z are vectors: "
            "make a number of them with x·z, ‖x − z‖ or x1."
        )
    kind, operation = OPERATIONS[name, *kinds]
    return Term(kind, lambda names: operation(*(term.evaluate(names) for term in terms)))
