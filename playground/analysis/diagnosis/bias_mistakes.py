"""The classic mistakes in finding b from an optimal λ."""

from itertools import product

import numpy as np

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.findings import Mistake, indices
from playground.maths.arrays import Mask
from playground.text.language import _

CUT_OFFS = 10.0 ** -np.arange(2, 13)  # that a program may use for "λ > 0" and "λ < C"


def bias_mistake(answer: Answer, bias: float, negative_fits: bool, near: float) -> Mistake | None:
    """`negative_fits` says whether −b is optimal. Values within `near` of b count as b."""
    if negative_fits:
        sentence = _("b has the wrong sign. With {y}(x) = w·φ(x) + b, it is b = {t} − w·φ(x).")
        return Mistake("sign_of_b", sentence)
    off_margin = np.abs(answer.margins(answer.best_bias()) - 1) > 0.01
    if (support := _averaged(answer, bias, near, below_upper=False)) is not None:
        if answer.is_squared:
            sentence = _(
                "b is the mean of {t} − w·φ(x) over all support vectors, but under the squared "
                "loss none lies on its margin. Use b = {t}(1 − {λ}/C) − w·φ(x)."
            )
            return Mistake("mean_over_support", sentence)
        if (off_margin & (answer.multipliers > answer.upper / 2)).any():
            sentence = _(
                "b is the mean over all support vectors, but only those with 0 < {λ} < C are sure "
                "to lie on the margin. If there are none, b lies in an interval."
            )
            return Mistake("mean_over_support", sentence, indices(support & off_margin))
    if (free := _averaged(answer, bias, near, below_upper=True)) is not None:
        sentence = _(
            "b is a mean that includes points whose {λ} is only the solver's rounding of 0 or C. "
            "Use a larger cut-off for 0 < {λ} < C, or take the median."
        )
        return Mistake("small_cut_off", sentence, indices(free & off_margin))
    if abs(answer.estimates.mean() - bias) <= near:
        sentence = _("b is the mean over all points, but most points do not lie on the margin.")
        return Mistake("mean_over_all", sentence)
    return None


def _averaged(answer: Answer, bias: float, near: float, below_upper: bool) -> Mask | None:
    """The points with λ > 0, or 0 < λ < C, by some usual cut-off, whose estimates average to b."""
    multipliers, estimates = answer.multipliers, answer.estimates
    units = (1, answer.largest, answer.penalties.min())
    for cut in sorted({0, *(unit * cut for unit, cut in product(units, CUT_OFFS))}, reverse=True):
        chosen = multipliers > cut
        if below_upper and chosen.any():
            chosen &= multipliers < answer.upper - cut
        if chosen.any() and abs(estimates[chosen].mean() - bias) <= near:
            return chosen
    return None
