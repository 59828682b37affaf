"""The solver and the picture against their oracles, on many seeded scenes."""

import argparse
import math
import sys
from collections import Counter, defaultdict
from multiprocessing import Pool

import numpy as np
from threadpoolctl import threadpool_limits

from tests.support import picture
from tests.support.picture_scenes import random_scene
from tests.support.properties import FAMILIES, LAYOUTS, examine, large_case, random_case, weighted

# The three kernels that lessons use most get half of the scenes.
DRAWN_FAMILIES = (*FAMILIES, "linear", "degree 2", "rbf", "rbf")
BANDS = ("C ≤ 1e4", "1e4 < C ≤ 1e6", "hard margin")


def run(seed: int) -> tuple[int, str, str, str, list[str]]:
    rng = np.random.default_rng(seed)
    family = str(rng.choice(DRAWN_FAMILIES))
    margin = rng.choice(["soft", "soft", "soft", "squared", "squared", "hard"])
    if seed % 100 == 0:
        family, case = "rbf", large_case(rng, rng.choice(LAYOUTS), margin)
    else:
        case = random_case(rng, rng.choice(LAYOUTS), family, margin, most_points=300)
    if seed % 3 == 0:
        case = weighted(case, rng)
    band = BANDS[2 if math.isinf(case.C) else int(case.C > 1e4)]
    try:
        return seed, family, band, *examine(case, rng)
    except Exception as error:
        return seed, family, band, "crash", [repr(error)]


def draw(seed: int) -> tuple[int, str, str, list[str]]:
    rng = np.random.default_rng(seed)
    outcome, window = random_scene(rng, most_points=200)
    pixels = int(rng.choice([150, 600, 600, 600]))
    try:
        return seed, outcome.settings.kernel, *picture.examine(outcome, window, rng, pixels=pixels)
    except Exception as error:
        return seed, outcome.settings.kernel, "crash", [repr(error)]


def stress_pictures(scenes: int) -> int:
    tally: defaultdict[str, Counter[str]] = defaultdict(Counter)
    failures = 0
    with Pool(initializer=threadpool_limits, initargs=(1,)) as pool:
        for seed, kernel, outcome, faults in pool.imap_unordered(draw, range(scenes), 20):
            tally[kernel][outcome] += 1
            if faults:
                failures += 1
                print(f"picture {seed} ({kernel}): {faults[0]}", flush=True)
    print()
    for kernel, outcomes in sorted(tally.items()):
        print(f"{kernel}: {dict(outcomes.most_common())}")
    print(f"\n{failures} of {scenes} pictures have a fault")
    return failures


def stress_solver(scenes: int) -> int:
    tally: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    failures = 0
    with Pool(initializer=threadpool_limits, initargs=(1,)) as pool:
        for seed, family, band, outcome, faults in pool.imap_unordered(run, range(scenes), 20):
            tally[family, band][outcome] += 1
            if faults:
                failures += 1
                print(f"seed {seed} ({family}, {band}): {faults[0]}", flush=True)
    print("\nCertified, or shown not separable with a witness:\n")
    print("| kernel |", " | ".join(BANDS), "|\n|---|---|---|---|")
    for family in FAMILIES:
        print(f"| {family} |", " | ".join(share(tally[family, band]) for band in BANDS), "|")
    print(f"\n{dict(sum(tally.values(), Counter()))}; {failures} of {scenes} scenes have a fault")
    return failures


def share(outcomes: Counter[str]) -> str:
    answered, total = outcomes["certified"] + outcomes["not separable"], outcomes.total()
    return f"{answered / max(total, 1):.2%} of {total:,}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.stress", description=__doc__)
    parser.add_argument("scenes", type=int, nargs="?", default=8_000, help="for the solver")
    parser.add_argument("--pictures", type=int, help="half as many as the scenes, unless given")
    options = parser.parse_args()
    pictures = options.scenes // 2 if options.pictures is None else options.pictures
    failures = stress_solver(options.scenes) if options.scenes else 0
    return int(failures + (stress_pictures(pictures) if pictures else 0) > 0)


if __name__ == "__main__":
    sys.exit(main())
