"""The classic mistakes in finding b from an optimal λ."""

import numpy as np

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.findings import Mistake, indices
from playground.text.language import _

CUT_OFFS = 10.0 ** -np.arange(2, 13)  # that a program may use for "λ > 0"


def bias_mistake(answer: Answer, bias: float, negative_fits: bool, near: float) -> Mistake | None:
    """`negative_fits` says whether −b is optimal. Values within `near` of b count as b."""
    multipliers, estimates = answer.multipliers, answer.estimates
    if negative_fits:
        sentence = _("b has the wrong sign. With {y}(x) = w·φ(x) + b, it is b = {t} − w·φ(x).")
        return Mistake("sign_of_b", sentence)
    cuts = [0, *CUT_OFFS, *(answer.largest * CUT_OFFS)]
    for support in (multipliers > cut for cut in sorted(cuts, reverse=True)):
        if not (support.any() and abs(estimates[support].mean() - bias) <= near):
            continue
        off_margin = support & (np.abs(answer.margins(answer.best_bias()) - 1) > 0.01)
        if answer.is_squared:
            sentence = _(
                "b is the mean of {t} − w·φ(x) over all support vectors, but under the squared "
                "loss none lies on its margin. Use b = {t}(1 − {λ}/C) − w·φ(x)."
            )
            return Mistake("mean_over_support", sentence)
        if (multipliers[off_margin] > answer.upper[off_margin] / 2).any():
            sentence = _(
                "b is the mean over all support vectors, but only those with 0 < {λ} < C are sure "
                "to lie on the margin. If there are none, b lies in an interval."
            )
            return Mistake("mean_over_support", sentence, indices(off_margin))
        sentence = _(
            "b is a mean that includes points whose {λ} is only the solver's rounding of 0. "
            "Raise the cut-off for {λ} > 0."
        )
        return Mistake("mean_over_zeros", sentence, indices(off_margin))
    if abs(estimates.mean() - bias) <= near:
        sentence = _("b is the mean over all points, but most points do not lie on the margin.")
        return Mistake("mean_over_all", sentence)
    return None
