"""Our solver beside the textbook recipe and scikit-learn's SVC: python -m benchmarks.solver

Give sizes, or "narrow", to print only those rows.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from statistics import median

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks import narrow
from benchmarks.baselines import KERNELS, moons, textbook
from benchmarks.timing import certified, in_turns, milliseconds, peak_mebibytes
from playground import SolverLimitError, fit
from playground.analysis.path import trace_path

HEADER = (
    "| n | kernel | C | cold, ms | warm, ms | cold ÷ textbook | SVC ÷ cold | SVC ÷ warm "
    "| peak, MiB |"
)
MOVES = 60
SVC_SETTINGS = {
    "linear": {"kernel": "linear"},
    "degree 2": {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
    "RBF": {"kernel": "rbf", "gamma": 1},
}


def compare(n: int, name: str, C: float) -> str:
    threadpool_limits(1)
    (points, labels), kernel = moons(n), KERNELS[name]
    solve = partial(fit, points, labels, kernel, C)
    solution = certified(solve)
    peak = peak_mebibytes()
    calls = [solve, partial(SVC(C=C, **SVC_SETTINGS[name]).fit, points, labels)]
    calls += [partial(textbook, points, labels, kernel, C)] * (n <= 1_000)
    cold, svc, *dense = in_turns(calls)

    rng, warm_times = np.random.default_rng(0), list[float]()
    for index in rng.choice(np.flatnonzero(solution.multipliers), MOVES):
        moved = points.copy()
        moved[index] += rng.normal(0, 0.05, 2)  # a few pixels: one frame of a drag
        resolve = partial(fit, moved, labels, kernel, C, start=solution)
        warm_times.append(milliseconds(partial(certified, resolve), most_runs=1))
    warm = median(warm_times)

    against_dense = f"{cold / dense[0]:.3g}×" if dense else "–"
    ratios = f"{against_dense} | {svc / cold:.2f}× | {svc / warm:.1f}×"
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


def main(chosen: list[str]) -> None:
    sizes = [int(size) for size in chosen if size != "narrow"]
    # A process for each row, so that each has its own peak memory.
    context = get_context("forkserver")
    context.set_forkserver_preload(["benchmarks.narrow"])  # and so NumPy, SciPy and scikit-learn
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        if sizes:
            print(HEADER, "|---" * 9 + "|", sep="\n")
            for n, name, C in product(sizes, KERNELS, (1, 100)):
                print(pool.submit(compare, n, name, C).result(), flush=True)
            costs = ", ".join(map(path_cost, KERNELS))
            print(f"\nThe path in C at n = 200, in cold solves: {costs}.\n")
        if "narrow" in chosen:
            print(narrow.HEADER, "|---" * 9 + "|", sep="\n")
            rows = [row for row in narrow.ROWS if row.data != "banana" or narrow.BANANA.exists()]
            for row in rows:
                try:
                    print(pool.submit(narrow.compare, row).result(), flush=True)
                except SolverLimitError as error:
                    print(f"{row}: {error}")
            if rows != narrow.ROWS:
                print(f"\nThe other rows need {narrow.BANANA}.")


if __name__ == "__main__":
    main(sys.argv[1:] or ["50", "200", "1000", "10000", "narrow"])
