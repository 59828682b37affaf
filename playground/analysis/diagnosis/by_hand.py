"""Judges an answer worked on paper, against the certified solution of the same problem.

`rounding` is how far a typed number may be from the one that was meant: 0.005 for "0.33", and 0
for "1/3". No sentence gives the optimum's numbers away.
"""

import numpy as np
from numpy.typing import ArrayLike

from playground.analysis.diagnosis import conditions, dual_mistakes
from playground.analysis.diagnosis.answer import Answer, Tolerance
from playground.analysis.diagnosis.bias_mistakes import bias_mistake
from playground.analysis.diagnosis.findings import Diagnosis, Failure, Mistake, indices, listed
from playground.analysis.diagnosis.optimal_set import OptimalSet
from playground.maths.arrays import Mask, Vector
from playground.maths.kernels import FeatureKernel
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.text.language import _, ngettext

EXACT = 1e-9


def diagnose_multipliers(
    optimum: Solution,
    multipliers: ArrayLike,
    bias: float | None = None,
    *,
    rounding: ArrayLike = 0.0,
    bias_rounding: float = 0.0,
) -> Diagnosis:
    """λ is right if it is some optimal λ, rounded."""
    given = np.asarray(multipliers, float)
    if len(given) != (count := len(optimum.labels)):
        mistake = dual_mistakes.only_support_vectors(given, count)
        return Diagnosis((conditions.wrong_count(len(given), count),), mistake)
    spread = np.broadcast_to(np.asarray(rounding, float), given.shape)
    if OptimalSet(optimum).has_one_between(given - spread, given + spread):
        return Diagnosis() if bias is None else _diagnose_bias(optimum, bias, bias_rounding)
    answer = Answer.to(optimum, given)
    with np.errstate(all="ignore"):
        failures = conditions.failures_of(answer, _allowing(answer, spread))
        failures = failures or (
            Failure("gap", _("These {λ} are close to optimal, but not quite.")),
        )
        return Diagnosis(failures, None if answer.is_optimal() else _dual_mistake(answer))


def diagnose_plane(
    optimum: Solution,
    weights: ArrayLike,
    bias: float,
    *,
    rounding: ArrayLike = 0.0,
    bias_rounding: float = 0.0,
) -> Diagnosis:
    """w is unique, and has the features of `Solution.weights`. b may lie in an interval."""
    assert optimum.weights is not None
    w, best = np.asarray(weights, float), optimum.weights
    if w.shape != best.shape:
        sentence = _("w needs {needed} numbers, not {given}.", needed=len(best), given=w.size)
        return Diagnosis((Failure("count", sentence),))
    spread = np.asarray(rounding, float) + EXACT * (np.abs(best).max() or 1)
    if (np.abs(w - best) <= spread).all():
        return _diagnose_bias(optimum, bias, bias_rounding)
    with np.errstate(all="ignore"):
        failure = _wrong_weights(optimum, w, bias, spread, bias_rounding)
        return Diagnosis((failure,), _plane_mistake(optimum, w, bias, spread, bias_rounding))


def diagnose_support(optimum: Solution, marked: Mask) -> Diagnosis:
    """A set of support vectors is right if some optimal λ is positive on exactly that set."""
    optimal = OptimalSet(optimum)
    if optimal.has_one_positive_on(marked):
        return Diagnosis()
    always, sometimes = optimal.support_range()
    is_beyond = optimum.labels * optimum.values > 1 + TOLERANCE
    missed, wrong = always & ~marked, marked & ~sometimes
    beyond, touching = wrong & is_beyond, wrong & ~is_beyond
    failures = []
    if missed.any():
        sentence = ngettext(
            "You missed point {points}.",
            "You missed points {points}.",
            int(missed.sum()),
            points=listed(missed),
        )
        failures.append(Failure("missed", sentence, indices(missed)))
    if beyond.any():
        sentence = ngettext(
            "Point {points} lies beyond its margin, so it has {λ} = 0.",
            "Points {points} lie beyond their margins, so they have {λ} = 0.",
            int(beyond.sum()),
            points=listed(beyond),
        )
        failures.append(Failure("beyond", sentence, indices(beyond)))
    if touching.any():
        sentence = ngettext(
            "Point {points} lies on its margin, yet has {λ} = 0.",
            "Points {points} lie on their margins, yet have {λ} = 0.",
            int(touching.sum()),
            points=listed(touching),
        )
        failures.append(Failure("touching", sentence, indices(touching)))
    if not failures:
        sentence = _(
            "Points tie on the margin, so several choices are right. But no optimal {λ} is "
            "positive on exactly the points that you marked."
        )
        failures.append(Failure("combination", sentence))
    return Diagnosis(tuple(failures))


def _allowing(answer: Answer, spread: Vector) -> Tolerance:
    """So that no condition is blamed for what rounding alone may have done."""
    spread = spread + EXACT * answer.largest
    rounded = spread > EXACT * answer.largest
    margin = EXACT + np.abs(answer.kernel(answer.points, answer.points[rounded])) @ spread[rounded]
    return Tolerance(spread, float(spread.sum()), margin, float(spread.sum()))


def _dual_mistake(answer: Answer) -> Mistake | None:
    return (
        dual_mistakes.signed_by_label(answer)
        or dual_mistakes.negated(answer)
        or dual_mistakes.no_upper_bound(answer)
        or dual_mistakes.no_equality(answer)
        or dual_mistakes.misplaced_half(answer)
    )


def _is_optimal_bias(optimum: Solution, bias: float, rounding: float) -> bool:
    low, high = optimum.bias_interval or (optimum.bias, optimum.bias)
    spare = rounding + EXACT * max(1, abs(optimum.bias))
    return low - spare <= bias <= high + spare


def _diagnose_bias(optimum: Solution, bias: float, rounding: float) -> Diagnosis:
    if _is_optimal_bias(optimum, bias, rounding):
        return Diagnosis()
    answer = Answer.to(optimum, optimum.multipliers)
    tolerance = Tolerance(0.0, 0.0, EXACT, EXACT * optimum.dual_objective)
    negative_fits = _is_optimal_bias(optimum, -bias, rounding)
    with np.errstate(all="ignore"):
        failure = conditions.wrong_bias(answer, bias, tolerance)
    return Diagnosis((failure,), bias_mistake(answer, bias, negative_fits, rounding + EXACT))


def _wrong_weights(
    optimum: Solution, w: Vector, bias: float, spread: Vector, bias_rounding: float
) -> Failure:
    kernel = optimum.kernel
    assert isinstance(kernel, FeatureKernel)
    features = kernel.features(optimum.points)
    forgiven = (np.abs(features) * spread).sum(axis=1) + bias_rounding + EXACT
    short = optimum.labels * (features @ w + bias) < 1 - forgiven
    if np.isfinite(optimum.C):
        return Failure("weights", _("This w is not optimal: another w and b cost less."))
    if short.any():
        return conditions.short_of_margin(short, is_hard=True)
    if np.linalg.norm(w) < 2 / optimum.margin_width:  # feasible only by the grace of rounding
        return Failure("weights", _("This w is close to optimal, but not quite."))
    return Failure("weights", _("This w and b meet every constraint, but a shorter w does too."))


def _plane_mistake(
    optimum: Solution, w: Vector, bias: float, spread: Vector, bias_rounding: float
) -> Mistake | None:
    """Whether w is a multiple of the optimal one."""
    best = optimum.weights
    assert best is not None
    factor = float(w @ best / (best @ best))
    if not (factor and (np.abs(w - factor * best) <= 2 * spread * max(1, abs(factor))).all()):
        return None
    if factor < 0:
        return Mistake("sign_of_w", _("w points the wrong way. It must point towards class +1."))
    if _is_optimal_bias(optimum, bias / factor, 2 * bias_rounding / factor):
        sentence = _(
            "The boundary is right, but w and b have the wrong scale. Scale both so that "
            "{t}·{y} = 1 on the margins."
        )
        return Mistake("scale", sentence)
    return Mistake("length_of_w", _("w has the right direction but the wrong length."))
