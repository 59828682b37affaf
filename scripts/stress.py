"""The solver's properties on many seeded scenes: python -m scripts.stress [SCENES]"""

import math
import sys
from collections import Counter, defaultdict
from multiprocessing import Pool

import numpy as np
from threadpoolctl import threadpool_limits

from tests.support.properties import FAMILIES, LAYOUTS, examine, random_case

# The three kernels that lessons use most get half of the scenes.
DRAWN_FAMILIES = (*FAMILIES, "linear", "degree 2", "rbf", "rbf")
BANDS = ("C ≤ 1e4", "1e4 < C ≤ 1e6", "hard margin")


def run(seed: int) -> tuple[int, str, str, str, list[str]]:
    rng = np.random.default_rng(seed)
    family = str(rng.choice(DRAWN_FAMILIES))
    margin = rng.choice(["soft", "soft", "soft", "squared", "squared", "hard"])
    case = random_case(rng, rng.choice(LAYOUTS), family, margin, most_points=300)
    band = BANDS[2 if math.isinf(case.C) else int(case.C > 1e4)]
    try:
        return seed, family, band, *examine(case, rng)
    except Exception as error:
        return seed, family, band, "crash", [repr(error)]


def main(scenes: int) -> int:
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
    return int(failures > 0)


def share(outcomes: Counter[str]) -> str:
    answered, total = outcomes["certified"] + outcomes["not separable"], outcomes.total()
    return f"{answered / max(total, 1):.2%} of {total:,}"


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000))
