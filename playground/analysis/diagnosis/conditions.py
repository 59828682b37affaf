"""Says which optimality conditions an answer fails, and at which points."""

from collections.abc import Iterator

import numpy as np

from playground.analysis.diagnosis.answer import Answer, Tolerance
from playground.analysis.diagnosis.findings import Failure, indices, listed
from playground.maths.arrays import Mask
from playground.text.language import _, ngettext
from playground.text.numbers import number


def failures_of(answer: Answer, tolerance: Tolerance) -> tuple[Failure, ...]:
    """The gap means something only for a feasible λ, so the constraints come first."""
    if answer.is_optimal(tolerance):
        return ()
    return tuple(_constraints(answer, tolerance)) or tuple(_gap(answer, tolerance))


def wrong_count(given: int, needed: int) -> Failure:
    sentence = _(
        "Each of the {needed} points needs one {λ}, but {given} were given.",
        needed=needed,
        given=given,
    )
    return Failure("count", sentence)


def wrong_bias(answer: Answer, bias: float, tolerance: Tolerance) -> Failure:
    """For an optimal λ: the points whose conditions this b breaks."""
    broken = _blamed(answer, bias, tolerance)
    sentence = ngettext(
        "The bias b = {b} is not optimal: it breaks the KKT conditions at point {points}.",
        "The bias b = {b} is not optimal: it breaks the KKT conditions at points {points}.",
        int(broken.sum()),
        b=number(bias, 4),
        points=listed(broken),
    )
    return Failure("bias", sentence, indices(broken))


def short_of_margin(short: Mask, is_hard: bool) -> Failure:
    count, points = int(short.sum()), listed(short)
    if is_hard:
        sentence = ngettext(
            "The constraint {t}·{y} ≥ 1 fails at point {points}.",
            "The constraint {t}·{y} ≥ 1 fails at points {points}.",
            count,
            points=points,
        )
    else:
        sentence = ngettext(
            "Point {points} has {t}·{y} < 1, which only {λ} = C allows.",
            "Points {points} have {t}·{y} < 1, which only {λ} = C allows.",
            count,
            points=points,
        )
    return Failure("margin", sentence, indices(short))


def _constraints(answer: Answer, tolerance: Tolerance) -> Iterator[Failure]:
    negative, above = answer.outside_bounds(tolerance)
    if negative.any():
        sentence = ngettext(
            "The bound {λ} ≥ 0 fails at point {points}.",
            "The bound {λ} ≥ 0 fails at points {points}.",
            int(negative.sum()),
            points=listed(negative),
        )
        yield Failure("lower_bound", sentence, indices(negative))
    if above.any():
        sentence = ngettext(
            "The bound {λ} ≤ C fails at point {points}, where {λ} = {most}.",
            "The bound {λ} ≤ C fails at points {points}, where {λ} reaches {most}.",
            int(above.sum()),
            points=listed(above),
            most=number(answer.multipliers[above].max(), 6),
        )
        yield Failure("upper_bound", sentence, indices(above))
    if abs(answer.imbalance) > tolerance.balance:
        total = number(answer.imbalance)
        yield Failure("equality", _("The equality Σ{λ}{t} = 0 fails: the sum is {sum}.", sum=total))


def _gap(answer: Answer, tolerance: Tolerance) -> Iterator[Failure]:
    if not answer.largest:
        yield Failure("gap", _("Every {λ} is 0, so there are no support vectors."))
        return
    yield Failure("gap", _("These {λ} are feasible but not optimal: no b closes the duality gap."))
    bias = answer.best_bias(0.99 * tolerance.margin)
    blamed, is_short = _blamed(answer, bias, tolerance), answer.margins(bias) < 1
    if answer.is_squared:
        sentence = ngettext(
            "Even with the best b, {λ} = Cξ fails at point {points}.",
            "Even with the best b, {λ} = Cξ fails at points {points}.",
            int(blamed.sum()),
            points=listed(blamed),
        )
        yield Failure("stationarity", sentence, indices(blamed))
        return
    if (short := blamed & is_short).any():
        yield short_of_margin(short, answer.is_hard)
    if (beyond := blamed & ~is_short).any():
        sentence = ngettext(
            "Complementary slackness fails at point {points}: {λ} > 0, yet {t}·{y} > 1.",
            "Complementary slackness fails at points {points}: {λ} > 0, yet {t}·{y} > 1.",
            int(beyond.sum()),
            points=listed(beyond),
        )
        yield Failure("slackness", sentence, indices(beyond))


def _blamed(answer: Answer, bias: float, tolerance: Tolerance) -> Mask:
    """The points whose own term of the gap is too large, or else the largest terms."""
    gaps = answer.gaps(bias, tolerance.margin)
    return gaps >= np.minimum(tolerance.gap + 1e-300, gaps.max() / 2)
