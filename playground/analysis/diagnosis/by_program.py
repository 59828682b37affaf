"""Judges the λ and b that a program found, as loosely as cvxopt and libsvm need."""

import numpy as np

from playground.analysis.diagnosis import conditions, dual_mistakes
from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.bias_mistakes import bias_mistake
from playground.analysis.diagnosis.findings import Diagnosis, Failure, Mistake, indices
from playground.analysis.diagnosis.kernel_mistakes import other_kernel
from playground.maths.solution import Solution
from playground.text.language import _

BIAS_TOLERANCE = 3e-3  # on top of the margins' own
SAME_BIAS = 1e-3


def diagnose(answer: Answer, bias: float | None, optimum: Solution | None) -> Diagnosis:
    """The optimum helps to name a mistake. The verdict on λ does not depend on it."""
    given, count = answer.multipliers, len(answer.labels)
    if len(given) != count:
        mistake = dual_mistakes.only_support_vectors(given, count)
        return Diagnosis((conditions.wrong_count(len(given), count),), mistake)
    if not (finite := np.abs(given) < 1e100).all():
        sentence = _("Some {λ} are NaN, infinite or huge, so the solver did not converge.")
        return Diagnosis((Failure("finite", sentence, indices(~finite)),))
    if failures := conditions.failures_of(answer, answer.solver_tolerance):
        return Diagnosis(failures, _mistake(answer, optimum))
    return Diagnosis() if bias is None else _diagnose_bias(answer, bias, optimum)


def _mistake(answer: Answer, optimum: Solution | None) -> Mistake | None:
    """The first that fits, from the most to the least telling."""
    return (
        (dual_mistakes.all_zero(answer, optimum) if optimum else None)
        or dual_mistakes.signed_by_label(answer)
        or dual_mistakes.negated(answer)
        or dual_mistakes.no_equality(answer)
        or dual_mistakes.no_upper_bound(answer)
        or dual_mistakes.misplaced_half(answer)
        or dual_mistakes.wrong_loss(answer)
        or dual_mistakes.wrong_c(answer)
        or (dual_mistakes.cut_off(answer, optimum) if optimum else None)
        or dual_mistakes.zero_one_labels(answer)
        or dual_mistakes.labels_left_out(answer)
        or other_kernel(answer)
    )


def _diagnose_bias(answer: Answer, bias: float, optimum: Solution | None) -> Diagnosis:
    tolerance = answer.solver_tolerance
    tolerance = tolerance._replace(margin=tolerance.margin + BIAS_TOLERANCE)

    def fits(b: float) -> bool:
        """Far from the origin, a small error in w moves b a lot. Either w's b is right."""
        is_exact = optimum is not None and abs(b - optimum.bias) <= SAME_BIAS
        return is_exact or answer.closes_gap(b, tolerance)

    if not np.isfinite(bias):
        sentence = _(
            "b is not a finite number. A mean over no points gives NaN: if no {λ} lies strictly "
            "between 0 and C, take the middle of the interval that the other points allow."
        )
        return Diagnosis((Failure("bias", sentence),))
    if fits(bias):
        return Diagnosis()
    mistake = bias_mistake(answer, bias, fits(-bias), SAME_BIAS)
    return Diagnosis((conditions.wrong_bias(answer, bias, tolerance),), mistake)
