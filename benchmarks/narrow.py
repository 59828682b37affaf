"""Kernels of high rank beside SVC. `benchmarks.solver` prints these rows."""

import math
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.baselines import moons
from benchmarks.timing import certified, in_turns, peak_mebibytes
from playground import RBF, fit
from playground.deadline import pacer
from playground.formula import typed_kernel
from playground.maths.arrays import Points, Vector

BANANA = Path(__file__).parents[2] / "shared" / "files" / "banana.dat"  # KEEL's; not ours to ship
HEADER = (
    "| data | n | kernel | C | cold, ms | SVC, ms | cold ÷ SVC | longest step, ms | peak, MiB |"
)


class Row(NamedTuple):
    data: str
    n: int
    gamma: float | None  # None is the Laplacian, typed as a formula
    C: float = 1


ROWS = [
    Row("banana", 1_000, 100),
    Row("banana", 2_000, 100),
    Row("banana", 5_300, 30),
    Row("banana", 5_300, 10, C=100),
    Row("moons", 2_500, 200),
    Row("moons", 10_000, 100),
    Row("banana", 2_000, None),
    Row("banana", 2_000, None, C=math.inf),
]


def banana(n: int) -> tuple[Points, Vector]:
    rows = np.loadtxt(BANANA, delimiter=",", comments="@")[:n]
    return rows[:, :2], rows[:, 2]


class Steps:
    """A pacer that notes the longest stretch of work between two checkpoints."""

    def __init__(self) -> None:
        self.longest, self._last = 0.0, time.process_time()

    def __call__(self) -> float:
        now = time.process_time()
        self.longest, self._last = max(self.longest, now - self._last), now
        return 0.0


def compare(row: Row) -> str:
    threadpool_limits(1)
    points, labels = banana(row.n) if row.data == "banana" else moons(row.n)
    kernel = RBF(row.gamma) if row.gamma else typed_kernel("exp(-‖x - z‖)")
    solve = partial(certified, partial(fit, points, labels, kernel, row.C))
    token = pacer.set(steps := Steps())
    solve()
    steps()
    pacer.reset(token)
    peak = peak_mebibytes()

    refit = [partial(SVC(C=row.C, gamma=row.gamma).fit, points, labels)] if row.gamma else []
    cold, *theirs = in_turns([solve, *refit])
    name = f"RBF, γ = {row.gamma}" if row.gamma else "Laplacian"
    svc = f"{theirs[0]:.0f} | {cold / theirs[0]:.1f}×" if theirs else "– | –"
    figures = f"{cold:.0f} | {svc} | {1000 * steps.longest:.0f} | {peak:.0f}"
    return f"| {row.data} | {row.n:,} | {name} | {row.C:g} | {figures} |"
