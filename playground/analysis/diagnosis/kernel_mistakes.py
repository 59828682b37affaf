"""Looks for another kernel under which a feasible λ is optimal."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.optimize import minimize_scalar

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.findings import Mistake
from playground.maths.kernels import RBF, Kernel, Linear, Polynomial
from playground.text.language import _
from playground.text.numbers import number

DECADES = np.linspace(-3, 3, 19)  # of γ, either side of the scale of the data
MAX_DIPS = 3


def other_kernel(answer: Answer) -> Mistake | None:
    tolerance = answer.solver_tolerance
    if not answer.is_feasible(tolerance):
        return None
    if np.ptp(answer.multipliers) <= tolerance.balance:
        return None  # equal λ are optimal under too many kernels to point to one
    found = next((k for k in _candidates(answer) if replace(answer, kernel=k).is_optimal()), None)
    if found is None:
        return None
    if isinstance(found, RBF) and isinstance(answer.kernel, RBF):
        sentence = _(
            "Another γ (gamma) was used: these {λ} are optimal for γ = {gamma}, in the kernel "
            "exp(−γ‖x − z‖²).",
            gamma=number(found.gamma, 4),
        )
        return Mistake("wrong_gamma", sentence)
    sentence = _("Another kernel was used: these {λ} are optimal for {kernel}.", kernel=repr(found))
    return Mistake("wrong_kernel", sentence)


def _candidates(answer: Answer) -> Iterator[Kernel]:
    """The usual kernels with the usual parameters, and then those with the γ that fits best."""
    given, dimension = answer.kernel, answer.points.shape[1]
    scale = 1 / (dimension * (float(answer.points.var()) or 1))  # SVC's default
    gammas, degrees, constants = [1.0, _rounded(scale, 6), 1 / dimension], [2, 3, 4], [0.0, 1.0]
    if isinstance(given, Polynomial | RBF):
        gammas.insert(0, given.gamma)
    if isinstance(given, Polynomial):
        degrees, constants = [given.degree, *degrees], [given.coef0, *constants]
    polynomials = [Polynomial(*values) for values in product(degrees, gammas, constants)]
    yield from dict.fromkeys([Linear(), *map(RBF, gammas), *polynomials])
    if isinstance(given, Polynomial):
        yield from _fitted(answer, lambda gamma: replace(given, gamma=gamma), scale)
    yield from _fitted(answer, RBF, scale)


def _fitted(answer: Answer, kernel_of: Callable[[float], Kernel], scale: float) -> Iterator[Kernel]:
    """The kernels at which the duality gap dips, each with γ rounded to ever more digits."""
    # A bound far above every λ would make the gap too steep to search.
    penalties = np.minimum(answer.penalties, np.inf if answer.is_squared else 2 * answer.largest)

    def gap(decade: float) -> float:
        tried = replace(answer, kernel=kernel_of(scale * 10**decade), penalties=penalties)
        return float(np.nan_to_num(tried.gaps(tried.best_bias()).sum(), nan=np.inf))

    gaps, step = np.array([np.inf, *map(gap, DECADES), np.inf]), DECADES[1] - DECADES[0]
    dips = np.flatnonzero(gaps[1:-1] < np.minimum(gaps[:-2], gaps[2:]))
    for start in DECADES[dips[gaps[1:-1][dips].argsort()][:MAX_DIPS]]:
        found = minimize_scalar(gap, bounds=(start - step, start + step), options={"xatol": 1e-7})
        yield from (kernel_of(_rounded(scale * 10**found.x, digits)) for digits in range(1, 7))


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
