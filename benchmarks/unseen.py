"""Scoring on unseen points, beside scikit-learn's SVC: python -m benchmarks.unseen"""

from functools import partial
from itertools import product

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.baselines import KERNELS, moons
from benchmarks.timing import in_turns, milliseconds
from playground import RBF, fit
from playground.analysis.validation import leave_one_out, wrong
from playground.maths.arrays import Points, Vector


def refitting(points: Points, labels: Vector, gamma: float, C: float) -> int:
    errors = 0
    for index, others in enumerate(~np.eye(len(labels), dtype=bool)):
        model = SVC(C=C, gamma=gamma).fit(points[others], labels[others])
        errors += model.predict(points[[index]])[0] != labels[index]
    return errors


def leaving_out(points: Points, labels: Vector, gamma: float, C: float) -> int:
    return int(leave_one_out(fit(points, labels, RBF(gamma), C), RBF(gamma), "hinge").sum())


def main() -> None:
    threadpool_limits(1)
    print("Leave-one-out, RBF, n = 200, the first fit included\n")
    print("| γ | C | errors | SVC's errors | ms | SVC ÷ ours |\n" + "|---" * 6 + "|")
    for gamma, C in ((1, 1), (1, 10), (1, 100), (0.1, 1), (10, 1)):
        ours, theirs = (partial(way, *moons(200), gamma, C) for way in (leaving_out, refitting))
        spent, refitted = in_turns([ours, theirs])
        print(f"| {gamma} | {C} | {ours()} | {theirs()} | {spent:.0f} | {refitted / spent:.1f}× |")

    print("\nAt γ = 1 and C = 1\n\n| n | s | ÷ one cold solve |\n|---|---|---|")
    for n in (1_999, 2_001, 5_000, 10_000):
        spent = milliseconds(partial(leaving_out, *moons(n), 1, 1), most_runs=1)
        one = milliseconds(partial(fit, *moons(n), RBF(1)))
        print(f"| {n:,} | {spent / 1000:.1f} | {spent / one:.0f}× |", flush=True)

    print("\nScoring 2,000 new points\n\n| n | kernel | ms |\n|---|---|---|")
    for n, (name, kernel) in product((60, 200, 1_000), KERNELS.items()):
        score = partial(wrong, fit(*moons(n), kernel), *moons(2_000))
        print(f"| {n:,} | {name} | {milliseconds(score):.2f} |")


if __name__ == "__main__":
    main()
