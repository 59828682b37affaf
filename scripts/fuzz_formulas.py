"""Fuzz typed formulas: python -m scripts.fuzz_formulas [RUNS] [--against CHECKOUT]

Only a one-line FormulaError may come out. Whatever gets through must evaluate, typeset to LaTeX
that reads back to the same values, and equal its exact features and any built-in twin. With
--against, whatever that checkout's parser accepts must also keep its value.
"""

import argparse
import json
import random
import subprocess
import sys
import warnings
from collections import Counter
from fractions import Fraction

import numpy as np
from latex2mathml.converter import convert

from playground.formula import FeatureMap, Formula, FormulaError, typed_kernel
from playground.limits import MAX_FORMULA_CHARACTERS

X, Z = np.array([[1, 2], [0.3, 0.7], [-1.1, 0.4]]), np.array([[3, 0.5], [-0.6, 1.3]])
FUNCTIONS = ("exp", "log", "ln", "sqrt", "tanh", "sin", "cos", "abs", "norm")
TOKENS = (
    *("x", "z", "x1", "z2", "x₁", "x·z", "‖x-z‖", "pi", "e", "**", "0.5", "1e300", "1e-300"),
    *"()()+-*/^·.,|²0129 \0é@×−π‖",
    *(f"{name}(" for name in (*FUNCTIONS, "dot", "min", "max", "sum")),
    *("lambda", "if", "for", "not", "True", "None", "1j", "0x1"),
    *"y'ᵀT<>[]{}_=;:√Σ⁻⁴ᵢ\\\n",
    *(r"\frac", r"\mathbf{x}", r"\left|", r"\rVert", "np.", ".T", "x[0]", "x_i", ", c=2", "c"),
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
VECTORS = ("(v+v)", "(v - v)", "n*v", "v*n", "v/n", "-v")
CONSTANTS = ("1", "2", "3", "0.5", ".25", "2.", "1e-2", "0", "pi", "π", "e")

IN_OTHER_CHECKOUT = """
import json, sys
import numpy as np
from playground import InputError
from playground.maths.formula import Formula

def values(text):
    try:
        return Formula(text)(np.array(x), np.array(z)).tolist()
    except InputError:
        return None

texts, x, z = json.load(sys.stdin)
json.dump([values(text) for text in texts], sys.stdout)
"""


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


def check(text: str) -> Formula | FeatureMap | None:
    try:
        kernel = typed_kernel(text)
    except FormulaError as error:
        assert len(str(error).splitlines()) == 1
        assert error.position is None or 0 <= error.position <= len(text)
        return None
    gram = kernel(X, Z)
    assert gram.shape == (len(X), len(Z))
    assert "\\" not in convert(kernel.as_typed)
    shown = kernel.as_typed.replace(r"{\kappa}", "K")
    if len(shown) <= MAX_FORMULA_CHARACTERS and "10^" not in shown:  # 10^{300} cannot be typed
        assert same(typed_kernel(shown)(X, Z), gram), shown
    if isinstance(kernel, Formula):
        assert same(kernel.recognised(X, Z), gram)
        return kernel
    fractions = np.vectorize(Fraction)(X)
    for feature, values in zip(kernel.written(), kernel.features(X).T, strict=True):
        if feature.exactly and np.abs(values).max() < 1e100:
            exact = feature.exactly(fractions)
            assert same(float(feature.radicand) ** 0.5 * exact.astype(float), values), feature
    return kernel


def earlier_values(checkout: str, texts: list[str]) -> list[list[list[float]] | None]:
    done = subprocess.run(
        [sys.executable, "-c", IN_OTHER_CHECKOUT],
        input=json.dumps([texts, X.tolist(), Z.tolist()]),
        cwd=checkout,
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


def fuzz(runs: int, checkout: str | None = None) -> Counter[str]:
    texts = [random_formula(seed) for seed in range(runs)]
    earlier = earlier_values(checkout, texts) if checkout else [None] * runs
    tally: Counter[str] = Counter()
    for text, expected in zip(texts, earlier, strict=True):
        try:
            kernel = check(text)
        except Exception as error:
            error.add_note(f"formula: {text!r}")
            raise
        tally[type(kernel).__name__ if kernel else "refused"] += 1
        if expected is not None:
            tally[compared(text, np.array(expected))] += 1
    return tally


def compared(text: str, expected: np.ndarray) -> str:
    try:
        verdict = "same value" if same(typed_kernel(text)(X, Z), expected) else "OTHER VALUE"
    except FormulaError as error:
        verdict = "no second point" if "second point" in str(error) else "NEWLY REFUSED"
    if verdict.isupper():
        print(verdict, repr(text))
    return verdict


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=20_000)
    parser.add_argument("--against", metavar="CHECKOUT", help="a checkout of release 1.0")
    options = parser.parse_args()
    warnings.simplefilter("error")
    print(dict(fuzz(options.runs, options.against)))
