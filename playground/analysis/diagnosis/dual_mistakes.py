"""The classic mistakes in setting up the dual.

A mistake is named only on evidence: most often, that the given λ is optimal for the problem which
the mistake would have posed. Each function takes an answer that is not optimal as it stands.
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.findings import Mistake, indices, listed
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.solution import Solution
from playground.text.language import _, ngettext
from playground.text.numbers import number

NEGLIGIBLE = 1e-4  # of the largest λ
MAX_DROPPED = 1_000


def only_support_vectors(given: Vector, count: int) -> Mistake | None:
    if not (2 <= len(given) < count and given.all()):
        return None
    if given.min() < 0 and abs(given.sum()) <= 1e-3 * np.abs(given).sum():
        sentence = _(
            "These look like {λ}{t} of the support vectors only, as in SVC's dual_coef_. Put their "
            "absolute values at the indices support_ of an array of zeros."
        )
    else:
        sentence = _(
            "These look like the {λ} of the support vectors only. Give one for every point, in the "
            "order of the points, with 0 for the others."
        )
    return Mistake("support_only", sentence)


def signed_by_label(answer: Answer) -> Mistake | None:
    small = NEGLIGIBLE * answer.largest
    unsigned = answer.multipliers * answer.labels
    has_both_signs = answer.multipliers.min() < -small and answer.multipliers.max() > small
    if not (has_both_signs and (unsigned.min() >= -small or unsigned.max() <= small)):
        return None
    return Mistake(
        "signed", _("The signs follow the labels, so these look like {λ}{t}. Give {λ} itself.")
    )


def negated(answer: Answer) -> Mistake | None:
    if not answer.with_multipliers(-answer.multipliers).is_optimal():
        return None
    return Mistake("negated", _("Every {λ} has the wrong sign: their negatives are optimal."))


def all_zero(answer: Answer, optimum: Solution) -> Mistake | None:
    """With q = +1 the minimum is at λ = 0, of which cvxopt leaves up to 1e-7."""
    expected = float(optimum.multipliers.max())
    if not answer.largest and expected <= 0.01:
        sentence = _(
            "A cut-off may have dropped every support vector: on data of this scale no optimal "
            "{λ} exceeds {most}. Make the cut-off relative to the largest {λ}. If the solver "
            "itself returns zeros, check the sign of q.",
            most=number(expected),
        )
        return Mistake("cut_off", sentence)
    if answer.largest > max(1e-6 * expected, min(1e-7, 0.1 * expected)):
        return None
    sentence = _(
        "All {λ} ≈ 0 is what the wrong sign of q gives. cvxopt minimises, so q must be −1 for each "
        "point. Labels of one sign in A, such as 1 and 2, do the same."
    )
    return Mistake("sign_of_q", sentence)


def zero_one_labels(answer: Answer) -> Mistake | None:
    """A label of 0 takes a point out of P and A. In A, that forces the other class's λ to 0."""
    ones = (answer.labels > 0).astype(float)
    in_a = min(np.abs(answer.multipliers * t).max() for t in (ones, 1 - ones))
    is_spread = np.count_nonzero(answer.multipliers > NEGLIGIBLE * answer.largest) > 1
    if not ((in_a < 1e-6 * answer.largest and is_spread) or _is_optimal_with(answer, ones)):
        return None
    sentence = _(
        "This is what labels of 0 and 1 give. The dual needs {t} = −1 and +1, in both P and A."
    )
    return Mistake("zero_one_labels", sentence)


def labels_left_out(answer: Answer) -> Mistake | None:
    if not _is_optimal_with(answer, np.ones(len(answer.labels))):
        return None
    sentence = _("These {λ} are optimal for P = {K}. Each entry needs its labels: {t}ᵢ{t}ⱼ{K}ᵢⱼ.")
    return Mistake("labels_left_out", sentence)


def no_upper_bound(answer: Answer) -> Mistake | None:
    negative, above = answer.outside_bounds(answer.solver_tolerance)
    if negative.any() or not above.any():
        return None
    if replace(answer, penalties=np.full(len(answer.labels), np.inf)).is_optimal():
        sentence = _(
            "These {λ} are optimal for the hard margin, so the upper bound {λ} ≤ C was left out, "
            "or C was too large."
        )
        return Mistake("no_upper_bound", sentence)
    if answer.largest > 1e5 * answer.penalties.max() and answer.dual_objective > answer.largest:
        sentence = _(
            "The upper bound {λ} ≤ C seems to be missing. Without it, {λ} grows without limit "
            "where the classes overlap."
        )
        return Mistake("no_upper_bound", sentence)
    return None


def no_equality(answer: Answer) -> Mistake | None:
    """Σλt = 0 comes from b, so the dual without it is that of an SVM with b = 0."""
    tolerance = answer.solver_tolerance
    if abs(answer.imbalance) <= tolerance.balance or not answer.closes_gap(0.0, tolerance):
        return None
    sentence = _(
        "The equality constraint Σ{λ}{t} = 0 was left out: these {λ} are optimal without it."
    )
    return Mistake("no_equality", sentence)


def misplaced_half(answer: Answer) -> Mistake | None:
    def is_optimal_times(factor: float) -> bool:
        return replace(answer, kernel=lambda x, z: factor * answer.kernel(x, z)).is_optimal()

    if is_optimal_times(2):
        return Mistake("half", _("These {λ} are optimal if the ½ of the dual is left out."))
    if is_optimal_times(0.5):
        return Mistake("half", _("These {λ} are optimal if the ½ of the dual is applied twice."))
    return None


def wrong_c(answer: Answer) -> Mistake | None:
    """Under the hinge loss, C is the largest λ. Under the squared loss it is λ/ξ."""
    if answer.multipliers.max() <= 0:
        return None
    is_positive, count = answer.labels > 0, len(answer.labels)
    weights = np.ones(count) if answer.is_hard else answer.penalties / answer.penalties.min()
    by_class = [answer.multipliers[which].max() for which in (~is_positive, is_positive)]
    if answer.is_squared:  # Σλξ = Σλ − ‖w‖²
        spent = answer.multipliers.sum() - answer.norm_squared
        guesses = [w * (answer.multipliers**2 / w).sum() / spent for w in (weights, np.ones(count))]
    else:
        guesses = [w * (answer.multipliers / w).max() for w in (weights, np.ones(count))]
        guesses.append(np.where(is_positive, by_class[1], by_class[0]))
    for penalties in guesses:
        if penalties.min() > 0 and replace(answer, penalties=penalties).is_optimal():
            low, high = (number(penalties[which][0], 4) for which in (~is_positive, is_positive))
            sentence = (
                _("The wrong C was used: these {λ} are optimal for C = {C}.", C=low)
                if low == high
                else _(
                    "The wrong C or class weights were used: these {λ} are optimal for C = {low} "
                    "in class −1 and C = {high} in class +1.",
                    low=low,
                    high=high,
                )
            )
            return Mistake("wrong_c", sentence)
    return None


def wrong_loss(answer: Answer) -> Mistake | None:
    if not replace(answer, loss="hinge" if answer.is_squared else "squared").is_optimal():
        return None
    if answer.is_squared:
        return Mistake("wrong_loss", _("These {λ} are optimal for the hinge loss."))
    return Mistake("wrong_loss", _("These {λ} are optimal for the squared loss."))


def cut_off(answer: Answer, optimum: Solution) -> Mistake | None:
    """Tries to make λ optimal by filling in zeros with values below the smallest that was kept."""
    is_zero, t = answer.multipliers == 0, answer.labels
    may_be_support = is_zero & (t * optimum.values <= 1.01)
    if is_zero.all() or not 0 < may_be_support.sum() <= MAX_DROPPED:
        return None
    # Least squares for the optimum's y, up to b, and for Σλt = 0.
    effects = answer.kernel(answer.points, answer.points[may_be_support]) * t[may_be_support]
    effects, missing = effects - effects.mean(axis=0), optimum.values - answer.sums
    weight = np.abs(effects).max()
    system = np.vstack((effects, weight * t[may_be_support]))
    wanted = np.append(missing - missing.mean(), -weight * answer.imbalance)
    filled = np.zeros(len(t))
    filled[may_be_support] = nnls(system, wanted, maxiter=100 * MAX_DROPPED)[0]
    if filled.max() > 1.01 * answer.multipliers[~is_zero].min():
        return None
    if not answer.with_multipliers(answer.multipliers + filled).is_optimal():
        return None
    dropped = filled > 0.01 * filled.max()
    sentence = ngettext(
        "A cut-off dropped a real support vector: point {points} needs {λ} = {most}. Lower the "
        "cut-off, or give {λ} as the solver returned it.",
        "A cut-off dropped real support vectors: points {points} need {λ} of up to {most}. Lower "
        "the cut-off, or give {λ} as the solver returned it.",
        int(dropped.sum()),
        points=listed(dropped),
        most=number(filled.max(), 2),
    )
    return Mistake("cut_off", sentence, indices(dropped))


def _is_optimal_with(answer: Answer, signs: Vector) -> bool:
    """Whether λ is optimal when P is built from these signs in place of the labels."""
    factors = signs * answer.labels

    def kernel(x: Points, z: Points) -> Matrix:  # each point carries its factor in a last column
        return np.outer(x[:, -1], z[:, -1]) * answer.kernel(x[:, :-1], z[:, :-1])

    points = np.column_stack((answer.points, factors))
    return replace(answer, points=points, kernel=kernel).is_optimal()
