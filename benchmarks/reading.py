"""Whether reading takes time in proportion to the text, also for text made to be awkward.

    python -m benchmarks.reading [--seed 0] [--runs 300]

Each run repeats a random piece of one of the fuzzer's samples, and times the reading at two sizes.
Four times the text should take about four times as long. A quadratic step would take sixteen.
"""

import argparse
import random
import time
from contextlib import suppress

from playground import tables
from playground.errors import InputError
from scripts.fuzz_tables import PIECES, TEXTS

SMALL, LARGE = 12_000, 48_000  # characters


def seconds(head: str, piece: str, tail: str, size: int) -> float:
    data = (head + piece * (size // len(piece)) + tail).encode()
    start = time.process_time()
    with suppress(InputError):
        tables.read_table(data)
    return time.process_time() - start


def growth(head: str, piece: str, tail: str) -> tuple[float, float]:
    """The ratio of the two times, and the longer one. A high ratio is measured again."""
    small, large = (seconds(head, piece, tail, size) for size in (SMALL, LARGE))
    if large > 6 * small:
        small, large = (seconds(head, piece, tail, 2 * size) for size in (SMALL, LARGE))
    return large / max(small, 0.01), large


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=300)
    options = parser.parse_args()
    chance, results = random.Random(options.seed), []
    for _ in range(options.runs):
        text = chance.choice(TEXTS)
        start = chance.randrange(len(text))
        end = start + chance.choice([1, 1, 2, 3, 5, 10, 30])
        piece = chance.choice([text[start:end]] * 3 + [chance.choice(PIECES)])
        results.append((*growth(text[:start], piece, text[end:]), text[:start][-20:], piece))
    print("ratio  seconds  after, and the piece that is repeated")
    for ratio, large, head, piece in sorted(results, reverse=True)[:8]:
        print(f"{ratio:5.1f}  {large:7.2f}  {head!r}  {piece!r}")
