"""(x·z)² multiplied out, which shows its features in any dimension."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from playground.maths.kernels import Polynomial
from playground.text import latex
from playground.text.language import _


def square_expanded(x: Sequence[int], z: Sequence[int]) -> str:
    n, monomials = len(x), Polynomial(degree=2).monomials(len(x))

    def features(v: Sequence[int]) -> str:
        moments = (Fraction(prod(v[k] for k in m.factors)) for m in monomials)
        return latex.vector(map(latex.surd, moments, (Fraction(m.repeats) for m in monomials)))

    names = [r"\sqrt{2}\," * (m.repeats > 1) + latex.monomial(m.factors) for m in monomials]
    direct = [a * b for a, b in zip(x, z, strict=True)]
    through = [m.repeats * prod(direct[k] for k in m.factors) for m in monomials]
    return "\n\n".join(
        [
            r"$(x \cdot z)^2 = \big(\sum_i x_i z_i\big)^2 = \sum_{i,j} (x_i x_j)(z_i z_j)$",
            _(
                "So every product of two coordinates is a feature. In n dimensions the kernel "
                "costs n products, where φ has n(n + 1)/2 distinct features. With n = {n}:",
                n=n,
            ),
            rf"$\varphi(x) = {latex.vector(names)}$",
            rf"$x = {latex.vector(map(str, x))},\ \ \varphi(x) = {features(x)}$",
            rf"$z = {latex.vector(map(str, z))},\ \ \varphi(z) = {features(z)}$",
            rf"$(x \cdot z)^2 = ({latex.total(map(str, direct))})^2 = {sum(direct) ** 2}$",
            rf"$\varphi(x) \cdot \varphi(z) = {latex.total(map(str, through))} = {sum(through)}$",
        ]
    )
