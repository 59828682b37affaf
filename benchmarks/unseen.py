"""Scoring on unseen points, beside scikit-learn's SVC: python -m benchmarks.unseen"""

import time
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.baselines import KERNELS, moons
from playground import RBF, fit
from playground.analysis.validation import leave_one_out, wrong
from playground.maths.arrays import Points, Vector

ROUNDS = 5


def milliseconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    call()
    return 1000 * (time.process_time() - began)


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
        times = [(milliseconds(ours), milliseconds(theirs)) for _ in range(ROUNDS)]
        spent, ratio = median(a for a, _ in times), median(b / a for a, b in times)
        print(f"| {gamma} | {C} | {ours()} | {theirs()} | {spent:.0f} | {ratio:.1f}× |")

    print("\nScoring 2,000 new points\n\n| n | kernel | ms |\n|---|---|---|")
    for n, (name, kernel) in product((60, 200, 1_000), KERNELS.items()):
        score = partial(wrong, fit(*moons(n), kernel), *moons(2_000))
        print(f"| {n:,} | {name} | {median(milliseconds(score) for _ in range(25)):.2f} |")


if __name__ == "__main__":
    main()
