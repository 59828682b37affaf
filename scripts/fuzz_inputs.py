"""Fuzz the scene decoder: python -m scripts.fuzz_inputs [RUNS]

Only InputError may come out, and whatever gets through must solve and draw without an error.
"""

import json
import random
import sys
import warnings
from collections import Counter
from contextlib import suppress
from typing import Any

from playground.errors import InputError
from playground.scene import files
from playground.scene.edits import Pin
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.session.frames.json_patch import to_text
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import canvas_frame

VALUES = (
    *(None, True, "", "<b>", [], {}, [0, 0], 0, 1, -1, 2, 6, 100, 0.5, 10**4, 10**30),
    *(5e-324, 1e-300, 1e-100, 1e-12, 1e12, 1e100, -1e100, 1e300),
    *("linear", "polynomial", "rbf", "log", "formula", "hard", "squared", "Path"),
)
SEED_SCENE = Pin()(PRESETS["by-hand"].scene().viewed(selection=1, probe=(0.5, 0.5)))


def with_changed_values(rng: random.Random) -> Scene:
    document = json.loads(files.to_json(SEED_SCENE))
    for _ in range(rng.randint(1, 3)):
        node: Any = document
        key: Any = rng.choice(["problem", "problem", "view", "version"])
        while isinstance(node[key], dict | list) and node[key] and rng.random() < 0.95:
            node = node[key]
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node[key] = json.loads(json.dumps(rng.choice(VALUES)))
    return files.from_json(json.dumps(document).encode())


def with_changed_bytes(rng: random.Random) -> Scene:
    as_link = rng.random() < 0.5
    data = bytearray(files.to_link(SEED_SCENE).encode() if as_link else files.to_json(SEED_SCENE))
    start = rng.randrange(len(data))
    data[start : start + rng.choice([0, 1, 1, 9, 9999])] = rng.randbytes(rng.randint(0, 2))
    return files.from_link(data.decode("latin-1")) if as_link else files.from_json(bytes(data))


def fuzz(runs: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for seed in range(runs):
        make = (with_changed_values, with_changed_bytes)[seed % 2]
        scene = None
        with suppress(InputError):
            scene = make(random.Random(seed))
        if scene is None:
            tally["not decoded"] += 1
            continue
        try:
            outcome = solve(scene.problem)
            to_text([canvas_frame(outcome, scene.view), views.show(outcome, scene.view)])
        except Exception as error:
            error.add_note(f"seed {seed}: {scene}")
            raise
        tally[outcome.state.name.lower()] += 1
    return tally


if __name__ == "__main__":
    warnings.simplefilter("error")
    print(dict(fuzz(int(sys.argv[1]) if len(sys.argv) > 1 else 30_000)))
