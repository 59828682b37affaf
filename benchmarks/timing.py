"""How the solver's benchmarks measure."""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median

from playground import Solution


def milliseconds(call: Callable[[], object], most_runs: int = 9) -> float:
    """CPU time: the median of as many runs as fit in about a second."""
    times: list[float] = []
    while sum(times) < 1 and len(times) < most_runs:
        began = time.process_time()
        call()
        times.append(time.process_time() - began)
    return 1000 * median(times)


def in_turns(calls: Sequence[Callable[[], object]]) -> list[float]:
    """Each call's median CPU time. They take turns, so that a drift in speed touches them all."""
    rounds: list[list[float]] = []
    while len(rounds) < 3 or (len(rounds) < 50 and sum(map(sum, rounds)) < 3_000):
        rounds.append([milliseconds(call, most_runs=1) for call in calls])
    return [median(times) for times in zip(*rounds, strict=True)]


def certified(solve: Callable[[], Solution]) -> Solution:
    solution = solve()
    if not solution.certified:
        raise SystemExit("A benchmarked solve did not certify.")
    return solution


def peak_mebibytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
