"""A problem's formulas as Markdown with LaTeX, before anything is solved."""

from fractions import Fraction

import numpy as np

from playground.maths.arrays import Vector
from playground.maths.kernels import FeatureKernel, Kernel, Linear, Log, Polynomial
from playground.numerics.exact import radicand
from playground.scene import words
from playground.scene.model import Settings
from playground.scene.outcome import Outcome
from playground.text import latex


def problems(outcome: Outcome) -> str:
    """The primal, its Lagrangian and the dual."""
    settings = outcome.settings
    C, x = latex.given(settings.C), "x_i" if settings.kernel == "linear" else r"\varphi(x_i)"
    margin = rf"t_i(w\cdot {x} + b)"
    gram, bounds = r"\kappa(x_i,x_j)", r"\lambda_i \ge 0"
    penalty, slack, floor, prices, stationary = "", "", "", "", ""
    if settings.margin == "soft":
        penalty, slack, floor = rf" + {C}\sum_i \xi_i", r"\xi_i", r",\ \ \xi_i \ge 0"
        prices, stationary = r" - \sum_i \mu_i\xi_i", rf",\ \ \lambda_i + \mu_i = {C}"
        bounds = rf"0 \le \lambda_i \le {C}"
    elif settings.margin == "squared":
        penalty, slack = rf" + \tfrac{{{C}}}{{2}}\sum_i \xi_i^2", r"\xi_i"
        stationary = rf",\ \ \lambda_i = {C}\,\xi_i"
        gram = rf"\big({gram} + \tfrac{{\delta_{{ij}}}}{{{C}}}\big)"
    objective = rf"\tfrac12\Vert w\Vert^2{penalty}"
    less, plus = (f" - {slack}", f" + {slack}") if slack else ("", "")
    return rf"""**Primal**, for $i = 1,\dots,{len(outcome.labels)}$

$\min\ {objective}$ &ensp;subject to&ensp; ${margin} \ge 1{less}{floor}$

**Lagrangian**

$L = {objective} - \sum_i \lambda_i\big({margin} - 1{plus}\big){prices}$

It is stationary where $w = \sum_i \lambda_i t_i {x},\ \ \sum_i \lambda_i t_i = 0{stationary}$.

**Dual**

$\max\ \sum_i \lambda_i - \tfrac12\sum_{{i,j}} \lambda_i\lambda_j t_i t_j\,{gram}$

subject to&ensp; ${bounds},\ \ \sum_i \lambda_i t_i = 0$, &ensp;with
{kernel_text(settings)}"""


def units(outcome: Outcome) -> str:
    """What x means in the formulas, where that is not what the canvas shows."""
    if not outcome.settings.standardize:
        return ""
    meanings = [
        rf"$({latex.total([f'x_{k}', latex.number(-center)])})/{latex.number(scale)}$"
        for k, center, scale in zip((1, 2), outcome.units.center, outcome.units.scale, strict=True)
    ]
    return (
        f"Standardised: here $x_1$ stands for about {meanings[0]}, and $x_2$ for {meanings[1]}.\n\n"
    )


def feature_names(kernel: Kernel) -> list[str]:
    """The monomial or logarithm in each feature, without its factor."""
    if isinstance(kernel, Polynomial):
        return [latex.monomial(monomial.factors) for monomial in kernel.monomials(2)]
    assert isinstance(kernel, Linear | Log)
    return [(r"\ln " if isinstance(kernel, Log) else "") + f"x_{k}" for k in (1, 2)]


def feature_formulas(kernel: Kernel) -> list[str]:
    """Each feature with its factor."""
    if not isinstance(kernel, Polynomial):
        return feature_names(kernel)
    factors = (latex.surd(Fraction(1), radicand(kernel, term)) for term in kernel.monomials(2))
    return [
        name if factor == "1" else rf"{factor}\,{name}"
        for factor, name in zip(factors, feature_names(kernel), strict=True)
    ]


def feature_factors(kernel: FeatureKernel) -> Vector:
    """Such as the √2 of √2x₁x₂."""
    return kernel.features(np.ones((1, 2)))[0] if isinstance(kernel, Polynomial) else np.ones(2)


def kernel_text(settings: Settings) -> str:
    formula = words.kernel_formula(settings)
    # A typed formula is here only if it parsed, so it has no backtick or line that could escape.
    return (
        f"κ(x, z) = `{' '.join(formula.split())}`"
        if settings.kernel == "formula"
        else f"κ(x, z) = {formula}"
    )
