"""Fuzz typed formulas: python -m scripts.fuzz_formulas [RUNS]

Only a one-line FormulaError may come out. Whatever gets through must evaluate, typeset to LaTeX
that reads back to the same values, and equal its NumPy code, its exact features and the kernel
that it is recognised as.
"""

import argparse
import random
import warnings
from collections import Counter
from fractions import Fraction

import numpy as np
from latex2mathml.converter import convert

from playground.formula import FormulaError, typed_equation, typed_kernel
from playground.formula.kernels import FeatureMap, Formula
from playground.formula.meaning.statement import read
from playground.formula.numpy_code import numpy_code
from playground.limits import MAX_FORMULA_CHARACTERS
from playground.maths.kernels import Kernel

X, Z = np.array([[1, 2], [0.3, 0.7], [-1.1, 0.4]]), np.array([[3, 0.5], [-0.6, 1.3]])
FUNCTIONS = ("exp", "log", "ln", "sqrt", "tanh", "sin", "cos", "abs", "norm")
TOKENS = (
    *("x", "z", "x1", "z2", "x₁", "x·z", "‖x-z‖", "pi", "e", "**", "0.5", "1e300", "1e-300"),
    *"()()+-*/^·.,|²0129 \0é@×−π‖",
    *(f"{name}(" for name in (*FUNCTIONS, "dot", "min", "max", "sum")),
    *("lambda", "if", "for", "not", "True", "None", "1j", "0x1"),
    *"y'ᵀT<>[]{}_=;:√Σ⁻⁴ᵢ\\\n",
    *(r"\frac", r"\mathbf{x}", r"\left|", r"\rVert", "np.", ".T", "x[0]", "x_i", ", c=2", "c"),
    *("σ", "/2σ²", ", σ² = 2", " (6.12)", "M", "[2 1; 1 2]", ", M = diag(1, 2)", "⁻¹", "I"),
)
LEFT_SIDES = ("", "", "", "", "K(x,z) = ", "φ(x) = ", "φ(x) = (x1, ", "@(u,v)", "φ(")
# Forms in which n stands for any number and v for any vector.
NUMBERS = (
    *(
        "n+n",
        "n - n",
        "n−n",
        "n*n",
        "n×n",
        "n/n",
        "-n",
        "+n",
        "(n)",
        "(n)",
        "n^n",
        "(n)**2",
        "(n)²",
    ),
    *("(n)^3", "v·v", "v@v", "(v).(v)", "dot(v, v)", "‖v‖", "||v||^2", "|n|", "n n", "√2 n"),
    *("MIN(n, n)", "MAX(n,n)", "F(n)", "F(n)"),
)
VECTORS = ("(v+v)", "(v - v)", "n*v", "v*n", "v/n", "-v", "([2 1; -1 3] v)", "((v)ᵀ[1 2; 0 3]⁻¹)ᵀ")
CONSTANTS = ("1", "2", "3", "0.5", ".25", "2.", "1e-2", "0", "pi", "π", "e")


def well_formed(rng: random.Random, points: str, kind: str = "n", depth: int = 4) -> str:
    if depth == 0 or rng.random() < (0.15 if kind == "n" else 0.6):
        point = rng.choice(points)
        number = rng.choice([point + rng.choice("12₁₂"), rng.choice(CONSTANTS)])
        return number if kind == "n" else point
    form = rng.choice(NUMBERS if kind == "n" else VECTORS)
    return "".join(
        well_formed(rng, points, symbol, depth - 1)
        if symbol in "nv"
        else rng.choice(FUNCTIONS)
        if symbol == "F"
        else symbol.lower()
        for symbol in form
    )


def random_formula(seed: int) -> str:
    rng = random.Random(seed)
    if seed % 4 == 0:
        text = "".join(rng.choices(TOKENS, k=rng.choice([1, 2, 3, 3, 5, 5, 8, 60])))
        text = rng.choice(LEFT_SIDES) + text
        return text + ")" * (text.count("(") - text.count(")"))
    if seed % 4 == 1:
        features = (well_formed(rng, "x", depth=3) for _ in range(rng.randint(1, 4)))
        return f"φ(x) = ({', '.join(features)})"
    text = well_formed(rng, "xz")
    if seed % 4 == 2:  # one slip of the finger
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(("", *TOKENS)) + text[at + rng.randint(0, 1) :]
    return text


def same(first: np.ndarray, second: np.ndarray) -> bool:
    return np.allclose(first, second, rtol=1e-9, atol=1e-9, equal_nan=True)


def agrees_in_numpy(kernel: Kernel, gram: np.ndarray) -> bool:
    function = eval(f"lambda x, z: {numpy_code(kernel)}", {"np": np})
    try:
        with np.errstate(all="ignore"):
            return same(np.array([[function(x, z) for z in Z] for x in X]), gram)
    except ArithmeticError:  # Python's own floats raise where NumPy's pass through ∞
        return True


def check(text: str) -> Kernel | None:
    try:
        kernel = typed_kernel(text)
    except FormulaError as error:
        assert len(str(error).splitlines()) == 1
        assert error.position is None or 0 <= error.position <= len(text)
        return None
    gram = kernel(X, Z)
    assert gram.shape == (len(X), len(Z))
    assert "\\" not in convert(typed_equation(text))
    shown = typed_equation(text).replace(r"{\kappa}", "K")
    if len(shown) <= MAX_FORMULA_CHARACTERS and "10^" not in shown:  # 10^{300} cannot be typed
        assert same(typed_kernel(shown)(X, Z), gram), shown
    if np.isfinite(gram).all() and np.abs(gram).max() < 1e6:
        assert agrees_in_numpy(kernel, gram), numpy_code(kernel)
    if not (reading := read(text)).is_feature_map:
        assert same(Formula(text, False, *reading.terms)(X, Z), gram)
    if not isinstance(kernel, FeatureMap):
        return kernel
    fractions = np.vectorize(Fraction)(X)
    for feature, values in zip(kernel.written(), kernel.features(X).T, strict=True):
        if feature.exactly and np.abs(values).max() < 1e100:
            exact = feature.exactly(fractions)
            assert same(float(feature.radicand) ** 0.5 * exact.astype(float), values), feature
    return kernel


def fuzz(runs: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for text in map(random_formula, range(runs)):
        try:
            kernel = check(text)
        except Exception as error:
            error.add_note(f"formula: {text!r}")
            raise
        tally[type(kernel).__name__ if kernel else "refused"] += 1
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=20_000)
    options = parser.parse_args()
    warnings.simplefilter("error")
    print(dict(fuzz(options.runs)))
