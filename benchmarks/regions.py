"""A picture's cost, beside the usual 200×200 mesh: python -m benchmarks.regions"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from contourpy import contour_generator
from threadpoolctl import threadpool_limits

from benchmarks.baselines import moons
from playground.figures.regions import regions
from playground.maths.solution import Solution
from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import Window

SETTINGS = {
    "linear": Settings(),
    "degree 2": Settings("polynomial", coef0=1),
    "RBF, γ = 1": Settings("rbf"),
    "RBF, γ = 100": Settings("rbf", rbf_gamma=100),
    "typed Laplacian": Settings("formula"),
}


def usual_mesh(solution: Solution) -> None:
    xs, ys = np.meshgrid(*[np.linspace(-3, 3, 200)] * 2)
    values = solution.decision(np.column_stack((xs.ravel(), ys.ravel()))).reshape(xs.shape)
    tracer = contour_generator(xs, ys, values)
    tracer.multi_lines([-1, 0, 1])
    tracer.multi_filled([-np.inf, -1, 0, 1, np.inf])


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(15):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1e3 * median(times)


def main() -> None:
    print("| kernel | points | `regions`, ms | mesh, ms | ratio |\n|---|---|---|---|---|")
    for name, settings in SETTINGS.items():
        for n in (60, 200):
            outcome = solve(Problem.of(*moons(n), settings))
            assert outcome.solution
            ours = milliseconds(partial(regions, outcome, Window()))
            theirs = milliseconds(partial(usual_mesh, outcome.solution))
            print(f"| {name} | {n} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
