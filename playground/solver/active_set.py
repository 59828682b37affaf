"""Step 2: an active-set method takes a guess to the optimum, with bounds met exactly.

Each λ is either pinned at a bound or free. Move the free ones until their points are on the
margin, pinning any that meets a bound. Then free the pinned λ whose point is furthest on the
wrong side of its margin. When there is none, the KKT conditions hold.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np

from playground.deadline import out_of_precision
from playground.maths.arrays import EPS, Indices, Mask, Matrix, Vector
from playground.maths.kkt import TOLERANCE
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.free_set_system import LARGE, LowRankBlock
from playground.solver.linalg.gram import FeatureGram

STEPS_BETWEEN_REFRESHES = 50
MAX_REFINEMENTS = 3


@dataclass(frozen=True)
class ActiveSetResult:
    """The multipliers that polishing reached, and what is known about their accuracy."""

    multipliers: Vector
    sums: Vector  # Σⱼ λⱼtⱼKᵢⱼ, computed afresh from these multipliers
    rounding: Vector  # of each sum
    gaps: Vector  # 1 − ξᵢ − tᵢy(xᵢ) under the squared loss, otherwise 1 − tᵢy(xᵢ)
    noise: float  # gaps below this cannot be told from 0
    converged: bool
    weights: Vector | None  # w, if it was held beside λ


def polish(
    dual: DualProblem,
    guess: Vector,
    max_steps: int,
    ignorable: float = 0.0,
    hold_weights: bool = False,
) -> ActiveSetResult:
    """A pinned λ stays pinned if its point is on the wrong side by no more than `ignorable`."""
    state = (_ActiveSetWithWeights if hold_weights else _ActiveSet)(dual, guess)
    converged = state.run(max_steps, ignorable)
    if not state.is_fresh:
        state.refresh()
    return ActiveSetResult(
        state.multipliers,
        state.sums,
        state.rounding,
        state.gaps(),
        state.noise,
        converged,
        state.weights,
    )


class _ActiveSet:
    sums: Vector
    weights: Vector | None = None

    def __init__(self, dual: DualProblem, guess: Vector) -> None:
        self.dual = dual
        self.multipliers = guess.clip(0, dual.upper)
        self.free = dual.free(self.multipliers)
        self.refresh()

    def run(self, max_steps: int, ignorable: float) -> bool:
        seen: set[int] = set()
        leniency, refinements, settled = 1.0, 0, False
        for step in range(1, max_steps + 1):
            self.dual.deadline.check()
            if step % STEPS_BETWEEN_REFRESHES == 0:
                self.refresh()
            gaps = self.gaps()
            tolerance = leniency * min(self.noise, TOLERANCE / 8)
            if not settled and self.is_off_margin(gaps, tolerance):
                settled = self.move_free(gaps, leniency * self.noise)
            elif len(violators := self.violators(gaps, max(tolerance, ignorable))):
                # Exact arithmetic never returns to the same sets. If rounding does, ask less.
                sets = hash((self.free.tobytes(), (self.multipliers == 0).tobytes()))
                leniency *= 2 if sets in seen else 1
                seen.add(sets)
                self.free[violators] = True
                settled, refinements = self.move_free(gaps, leniency * self.noise), 0
            elif not self.is_fresh:
                self.refresh()
            elif refinements < MAX_REFINEMENTS and self.is_off_margin(gaps, tolerance):
                settled, refinements = False, refinements + 1
            else:
                return True
        return False

    def gaps(self) -> Vector:
        """tᵢ(eᵢ − b), which is 1 − tᵢy(xᵢ) for the b that the free points agree on."""
        dual, free = self.dual, self.free.nonzero()[0]
        if len(free):
            estimates = dual.estimates(self.multipliers, self.sums, less=dual.labels[free[0]])
            return dual.labels * (estimates - estimates[free].sum() / len(free))
        # Otherwise b is the middle of its bounds. The second pass takes off the label nearest it.
        middle = 0.0
        for _ in range(2):
            estimates = dual.estimates(self.multipliers, self.sums, less=np.sign(middle))
            low, high = dual.bias_bounds(self.multipliers, estimates)
            middle = (max(low, float(estimates.min())) + min(high, float(estimates.max()))) / 2
        return dual.labels * (estimates - middle)

    def is_off_margin(self, gaps: Vector, tolerance: float) -> bool:
        return bool(np.abs(gaps[self.free]).max(initial=0) > tolerance)

    def violators(self, gaps: Vector, tolerance: float) -> Indices:
        """λ = 0 needs ty ≥ 1, and λ = C needs ty ≤ 1."""
        violations = np.where(self.multipliers == 0, gaps, -gaps) - self.rounding
        violations[self.free] = 0
        violating = (violations > tolerance).nonzero()[0]
        worst_first = violating[(-violations[violating]).argsort(kind="stable")]
        free_count = np.count_nonzero(self.free)
        if free_count or len(violating) == 0:
            return worst_first[: max(1, free_count // 8)]  # a wide block has room for several
        # One λ cannot move alone, so add the worst on b's other side.
        sides = self.dual.labels * gaps
        partner = np.where(sides * sides[worst_first[0]] < 0, violations, -np.inf).argmax()
        return np.array([worst_first[0], partner])

    def move_free(self, gaps: Vector, noise: float) -> bool:
        """Step towards the free multipliers' optimum. Returns whether it was reached."""
        dual, free = self.dual, self.free.nonzero()[0]
        labels, old = dual.labels[free], self.multipliers[free]
        step = dual.system(free).step(labels * gaps[free], noise)
        change = labels * step.change
        bounds = np.where(change < 0, 0.0, dual.upper)
        room = np.where(change == 0, np.inf, (bounds - old) / change)
        length = room.min() if step.is_ray else min(room.min(), 1.0)
        if not length < np.inf:
            raise out_of_precision()
        blocked = room <= length
        new = np.where(blocked, bounds, (old + length * change).clip(0, dual.upper))
        if len(free) > LARGE and blocked.any() and not step.is_ray and self.weights is None:
            gain = (length - length**2 / 2) * float(change * dual.masses[free] @ gaps[free])
            if (long_step := self.long_step(free, change, gaps[free], gain)) is not None:
                new, blocked = long_step, ~dual.free(long_step)
        self.multipliers[free], self.is_fresh = new, False
        self.follow(free, new - old, length * step.weight_change)
        self.free[free[blocked]] = False
        return not blocked.any()

    def follow(self, free: Indices, change: Vector, weight_change: Vector | float) -> None:
        """Update the sums, after these λ have changed."""
        dual = self.dual
        self.sums += dual.gram.times(free, change * dual.labels[free] * dual.masses[free])

    def long_step(
        self, free: Indices, change: Vector, gaps: Vector, to_beat: float
    ) -> Vector | None:
        """A large block is slow to factor, so try pinning at once every λ that would pass a bound.

        The others restore Σλt = 0. This step is taken only if the objective gains more by it.
        """
        dual, old = self.dual, self.multipliers[free]
        labels, masses = dual.labels[free], dual.masses[free]
        for length in (1, 0.25):
            new = (old + length * change).clip(0, dual.upper)
            room = np.minimum(new, dual.upper - new)
            imbalance = (new - old) * labels @ masses
            if abs(imbalance) >= room @ masses:
                continue
            new -= imbalance * labels * room / (room @ masses)
            moved = (new - old) * masses
            pushed = labels * dual.gram.times(free, moved * labels)[free] + dual.ridge * (new - old)
            if moved @ (gaps - pushed / 2) > to_beat:
                return new
        return None

    def refresh(self) -> None:
        """Restore Σλt = 0 and recompute the sums, so that rounding errors don't pile up."""
        dual = self.dual
        if not self.balance_with_smallest_free():
            self.sums = dual.gram.sums(dual.coefficients(self.multipliers))[0]
            self.balance_with_nearest()
            self.balance_with_smallest_free()
        free = self.free.nonzero()[0]
        grain = self.recompute_sums(free)
        rounding = self.rounding[free if len(free) else self.multipliers > 0]
        self.noise = 4 * float(rounding.max(initial=0) + grain)
        if not self.noise < 1e3:
            raise out_of_precision()
        self.is_fresh = True

    def recompute_sums(self, free: Indices) -> float:
        """Also returns how far the last digit of the free λ moves y, however exact the sums are."""
        dual = self.dual
        self.sums, self.rounding = dual.gram.sums(dual.coefficients(self.multipliers))
        sizes = dual.gram.magnitudes(free, (self.multipliers * dual.masses)[free])
        return EPS * float((sizes + dual.ridge * self.multipliers[free]).max(initial=0))

    def balance_with_smallest_free(self) -> bool:
        """The smallest λ has the finest floating-point grid, so it can make Σλt exactly 0."""
        dual = self.dual
        imbalance = dual.imbalance(self.multipliers)
        if imbalance == 0:
            return True
        wanted = self.multipliers - imbalance * dual.labels / dual.masses
        able: Mask = self.free & dual.free(wanted)
        if not able.any():
            # Balanced classes at their bounds cancel only up to the rounding of each Cᵢ.
            return abs(imbalance) <= EPS * float(self.multipliers @ dual.masses)
        if abs(imbalance) > 1e-9 * self.multipliers.max():
            return False
        index = np.where(able, wanted, np.inf).argmin()
        self.multipliers[index] = wanted[index]
        return True

    def balance_with_nearest(self) -> None:
        """Take up Σλt with the free λ first, then with those whose points are nearest a margin."""
        dual = self.dual
        imbalance = dual.imbalance(self.multipliers)
        directions = -np.sign(imbalance) * dual.labels
        bounds = np.where(directions < 0, 0.0, dual.upper)
        room = np.abs(bounds - self.multipliers) * dual.masses
        left = abs(imbalance)
        order = np.lexsort((np.abs(self.gaps()), ~self.free))
        for index in order[room[order] > 0]:
            if room[index] > left:
                self.multipliers[index] += directions[index] * left / dual.masses[index]
                break
            self.multipliers[index] = bounds[index]
            left -= room[index]
        self.free = dual.free(self.multipliers)


class _ActiveSetWithWeights(_ActiveSet):
    """The same method for features so large that the last digit of a λ moves y visibly.

    It holds w itself, which stands for the digits that the free λ lack. Whatever a change in the
    free λ could do to w is taken from the w that is held. The rest of w is summed from λ.
    """

    def follow(self, free: Indices, change: Vector, weight_change: Vector | float) -> None:
        assert self.weights is not None
        self.weights += weight_change
        self.sums = cast(FeatureGram, self.dual.gram).products(self.weights)[0]

    def recompute_sums(self, free: Indices) -> float:
        dual, gram = self.dual, cast(FeatureGram, self.dual.gram)
        summed, weight_errors = gram.weights(dual.coefficients(self.multipliers))
        if self.weights is None or len(free) == 0:
            self.weights = summed
            return super().recompute_sums(free)
        system, origin = cast(LowRankBlock, dual.system(free)), gram.features[free[0]]

        def across(vectors: Matrix) -> Matrix:
            """The part that the free λ cannot change."""
            return vectors - vectors @ system.span.T @ system.span

        excess = (summed - self.weights).astype(float) - dual.imbalance(self.multipliers) * origin
        change = -dual.labels[free] * system.change_for(excess)
        if not dual.free(self.multipliers[free] + change).all():
            self.weights = summed
            return super().recompute_sums(free)
        self.multipliers[free] += change
        self.weights += across(across(excess))
        self.sums, self.rounding = gram.products(self.weights)
        weight_errors += EPS * (
            np.abs(gram.features[free]).max() * np.abs(change).sum() + np.abs(excess).max()
        )
        self.rounding += np.abs(across(across(gram.features - origin))) @ weight_errors
        sizes = np.abs(gram.features[free]) @ np.abs(self.weights.astype(float))
        return EPS * float((1 + sizes + dual.ridge * self.multipliers[free]).max())
