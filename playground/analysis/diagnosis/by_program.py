"""Judges the λ and b that a program found, within cvxopt's and libsvm's default tolerances."""

import numpy as np

from playground.analysis.diagnosis import conditions, dual_mistakes
from playground.analysis.diagnosis.answer import CVXOPT_ABSOLUTE, CVXOPT_RELATIVE, Answer
from playground.analysis.diagnosis.bias_mistakes import bias_mistake
from playground.analysis.diagnosis.findings import Diagnosis, Failure, Mistake, indices
from playground.analysis.diagnosis.kernel_mistakes import other_kernel
from playground.maths.solution import Solution
from playground.text.language import _
from playground.text.numbers import number

BIAS_TOLERANCE = 3e-3  # on top of the margins' own
ERROR_OF_A_MEAN = 0.025
SAME_BIAS = 1e-3
HUGE = 1e100  # beyond this, squares may overflow
MAX_ERROR_IN_Y = 0.1  # a twentieth of the street


def diagnose(answer: Answer, bias: float | None, optimum: Solution | None) -> Diagnosis:
    """`optimum` is the certified solution of the same problem, if there is one."""
    given, count = answer.multipliers, len(answer.labels)
    if len(given) != count:
        mistake = dual_mistakes.only_support_vectors(given, count)
        return Diagnosis((conditions.wrong_count(len(given), count),), mistake)
    if not (finite := np.abs(given) < HUGE).all():
        sentence = _("Some {λ} are NaN, infinite or huge, so the solver did not converge.")
        return Diagnosis((Failure("finite", sentence, indices(~finite)),))
    failures, error = conditions.failures_of(answer, answer.solver_tolerance), 0.0
    if failures:
        # Where C·K is large, y magnifies the last digits of λ, which libsvm's single precision or
        # a cut-off changes. The gap to the optimum's own primal objective is not magnified.
        if not (optimum and _shortfall(answer, optimum) <= _relative_gap(optimum)):
            return Diagnosis(failures, _mistake(answer, optimum))
        if (error := _error_in_y(answer, optimum)) > MAX_ERROR_IN_Y:
            return Diagnosis(failures, _imprecise(answer, optimum))
    return Diagnosis() if bias is None else _diagnose_bias(answer, bias, optimum, error)


def _relative_gap(optimum: Solution) -> float:
    return 2 * CVXOPT_RELATIVE * optimum.dual_objective


def _shortfall(answer: Answer, optimum: Solution) -> float:
    """How far a feasible λ's dual objective is below the optimum."""
    if not answer.is_feasible(answer.solver_tolerance._replace(balance=1e-4 * answer.largest)):
        return np.inf
    # b is the multiplier of Σλt = 0, so this takes out what a slight imbalance gains.
    return abs(optimum.dual_objective - answer.dual_objective + optimum.bias * answer.imbalance)


def _error_in_y(answer: Answer, optimum: Solution) -> float:
    """The largest difference from the optimum's y, apart from b. Beyond ±1 it is relative."""
    differences, sizes = answer.sums - optimum.values, np.maximum(1, np.abs(optimum.values))
    near = differences[sizes <= 2 * sizes.min()]
    return float((np.abs(differences - (near.min() + near.max()) / 2) / sizes).max())


def _imprecise(answer: Answer, optimum: Solution) -> Mistake:
    sentence = _(
        "Your program may be right: the dual objective is optimal to five digits. But with this C "
        "and scale, the last digits of {λ} move {y} by {error}. Give {λ} without a cut-off, "
        "standardise the data or use a smaller C.",
        error=number(_error_in_y(answer, optimum), 2),
    )
    return Mistake("precision", sentence)


def _stopped_early(answer: Answer, optimum: Solution) -> Mistake | None:
    if not (answer.multipliers.all() and _shortfall(answer, optimum) <= CVXOPT_ABSOLUTE):
        return None
    sentence = _(
        "Your program may be right, but cvxopt stops at a gap of 1e-7, and on data of this scale "
        "the whole objective is only {objective}. Standardise the data, or set a smaller abstol.",
        objective=number(optimum.dual_objective, 2),
    )
    return Mistake("stopped_early", sentence)


def _mistake(answer: Answer, optimum: Solution | None) -> Mistake | None:
    """The first that fits, from the most to the least telling."""
    return (
        (dual_mistakes.all_zero(answer, optimum) if optimum else None)
        or dual_mistakes.signed_by_label(answer)
        or dual_mistakes.negated(answer)
        or dual_mistakes.no_equality(answer)
        or dual_mistakes.no_upper_bound(answer)
        or dual_mistakes.zero_one_labels(answer)
        or dual_mistakes.misplaced_half(answer)
        or dual_mistakes.wrong_loss(answer)
        or dual_mistakes.wrong_c(answer)
        or (dual_mistakes.cut_off(answer, optimum) if optimum else None)
        or dual_mistakes.labels_left_out(answer)
        or (_stopped_early(answer, optimum) if optimum else None)
        or other_kernel(answer)
    )


def _diagnose_bias(
    answer: Answer, bias: float, optimum: Solution | None, error: float
) -> Diagnosis:
    """`error` is how far λ itself leaves y from the optimum's."""
    tolerance = answer.solver_tolerance
    tolerance = tolerance._replace(margin=tolerance.margin + BIAS_TOLERANCE + 2 * error)

    def fits(b: float) -> bool:
        """Far from the origin, a small error in w moves b a lot. Either w's b is right."""
        is_exact = optimum is not None and abs(b - optimum.bias) <= SAME_BIAS
        return is_exact or answer.closes_gap(b, tolerance)

    if not abs(bias) < HUGE:
        sentence = _(
            "b is not a finite number. A mean over no points gives NaN: if no {λ} lies strictly "
            "between 0 and C, take the middle of the interval that the other points allow."
        )
        return Diagnosis((Failure("bias", sentence),))
    if fits(bias):
        return Diagnosis()
    exactly = bias_mistake(answer, bias, fits(-bias), near=1e-7)
    # The right formula can take in a point that cvxopt left just off a bound, and off its margin.
    loosened = tolerance._replace(margin=tolerance.margin + ERROR_OF_A_MEAN)
    if exactly and exactly.name == "small_cut_off" and answer.closes_gap(bias, loosened):
        return Diagnosis()
    mistake = exactly or bias_mistake(answer, bias, False, near=SAME_BIAS)
    return Diagnosis((conditions.wrong_bias(answer, bias, tolerance),), mistake)
