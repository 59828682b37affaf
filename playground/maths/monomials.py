"""The terms of (γ x·z + c)ᵈ when it is multiplied out. Each gives the kernel one feature."""

import math
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from playground.maths.arrays import Fractions


class Monomial(NamedTuple):
    """A term repeats·γᵏcᵈ⁻ᵏ·Π xᵢzᵢ, where i runs over the k `factors`."""

    factors: tuple[int, ...]
    repeats: int  # the multinomial coefficient

    def of(self, x: Fractions) -> Fractions:
        """Π xᵢ for each row of x."""
        return x[:, self.factors].prod(axis=1)


@lru_cache(maxsize=32)
def monomials(dimension: int, degree: int, lowest: int) -> tuple[Monomial, ...]:
    """The terms with `degree` factors, then those with one fewer, and so on down to `lowest`."""

    def monomial(factors: tuple[int, ...]) -> Monomial:
        powers = [factors.count(axis) for axis in set(factors)] + [degree - len(factors)]
        return Monomial(factors, math.factorial(degree) // math.prod(map(math.factorial, powers)))

    return tuple(
        monomial(factors)
        for k in range(degree, lowest - 1, -1)
        for factors in combinations_with_replacement(range(dimension), k)
    )
