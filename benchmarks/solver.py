"""Our solver beside the textbook recipe and scikit-learn's SVC: python -m benchmarks.solver"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from statistics import median

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.baselines import KERNELS, moons, textbook
from playground import Solution, fit
from playground.numerics.path import trace_path

MOVES = 60
SVC_SETTINGS = {
    "linear": {"kernel": "linear"},
    "degree 2": {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
    "RBF": {"kernel": "rbf", "gamma": 1},
}


def milliseconds(call: Callable[[], object], most_runs: int = 9) -> float:
    """The median of as many runs as fit in about a second."""
    times: list[float] = []
    while sum(times) < 1 and len(times) < most_runs:
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


def certified(solve: Callable[[], Solution]) -> Solution:
    solution = solve()
    if not solution.certified:
        raise SystemExit("A benchmarked solve did not certify.")
    return solution


def compare(n: int, name: str, C: float) -> str:
    threadpool_limits(1)
    (points, labels), kernel = moons(n), KERNELS[name]
    solve = partial(fit, points, labels, kernel, C)
    solution = certified(solve)
    cold = milliseconds(solve)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak /= 2**20 if sys.platform == "darwin" else 2**10

    # SVC's runs are spread among ours, so that a drift in the machine's speed touches both.
    rng, warm_times, svc_times = np.random.default_rng(0), list[float](), list[float]()
    for move, index in enumerate(rng.choice(np.flatnonzero(solution.multipliers), MOVES)):
        moved = points.copy()
        moved[index] += rng.normal(0, 0.05, 2)  # a few pixels: one frame of a drag
        resolve = partial(fit, moved, labels, kernel, C, start=solution)
        warm_times.append(milliseconds(partial(certified, resolve), most_runs=1))
        if move % 6 == 0 and sum(svc_times) < 3_000:
            refit = partial(SVC(C=C, **SVC_SETTINGS[name]).fit, moved, labels)
            svc_times.append(milliseconds(refit, most_runs=1))
    warm, svc = median(warm_times), median(svc_times)

    dense = "–"
    if n <= 1_000:
        dense = f"{milliseconds(partial(textbook, points, labels, kernel, C)) / cold:.1f}×"
    ratios = f"{dense} | {svc / cold:.2f}× | {svc / warm:.1f}×"
    return f"| {n:,} | {name} | {C} | {cold:.1f} | {warm:.2f} | {ratios} | {peak:.0f} |"


def path_cost(name: str) -> str:
    threadpool_limits(1)
    (points, labels), kernel = moons(200), KERNELS[name]
    ratios = [
        milliseconds(partial(trace_path, points, labels, kernel, "hinge"), most_runs=1)
        / milliseconds(partial(fit, points, labels, kernel, 100), most_runs=3)
        for _ in range(9)
    ]
    return f"{name} {median(ratios):.1f}"


def main() -> None:
    print(
        "| n | kernel | C | cold, ms | warm, ms | textbook ÷ cold | SVC ÷ cold | SVC ÷ warm "
        "| peak, MiB |\n" + "|---" * 9 + "|"
    )
    sizes = [int(size) for size in sys.argv[1:]] or [50, 200, 1_000, 10_000]
    # A process for each row, so that each has its own peak memory.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for n, name, C in product(sizes, KERNELS, (1, 100)):
            print(pool.submit(compare, n, name, C).result(), flush=True)
    print(f"\nThe path in C at n = 200, in cold solves: {', '.join(map(path_cost, KERNELS))}.")


if __name__ == "__main__":
    main()
