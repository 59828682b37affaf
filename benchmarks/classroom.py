"""A whole class on one server, over loopback: python -m benchmarks.classroom [SECONDS]"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import numpy as np
import psutil

from benchmarks.visitor import Visitor
from playground.limits import MAX_POINTS
from playground.scene.edits import Configure
from playground.scene.files import to_json
from playground.scene.presets import PRESETS
from tests.support.server import Server

EDIT_EVERY = 3.0
CLASS = 30
STEP = 5  # more sessions, until the median is too slow
DRAGGERS = 2
ALLOWED_RATIO = 3
HEAVIEST = Configure({"rbf_gamma": 3.0, "C": 1e6})(PRESETS["spirals"].scene(MAX_POINTS, noise=1.0))


@asynccontextmanager
async def visitors(server: Server, count: int) -> AsyncIterator[list[Visitor]]:
    group = [await Visitor(server.port, seed).open() for seed in range(count)]
    yield group
    await asyncio.gather(*(visitor.socket.close() for visitor in group))


async def lecture(
    server: Server, size: int, seconds: float, heavy: bool = False
) -> tuple[float, str]:
    """The median wait, and the rest of its table row."""
    async with visitors(server, size + heavy) as group:
        others = [keep_solving(group[-1], seconds)] if heavy else []
        draggers = group[:DRAGGERS] if size > 1 else []
        await asyncio.gather(
            *(visitor.keep_editing(seconds, EDIT_EVERY) for visitor in group[:size]),
            *(visitor.keep_dragging(seconds) for visitor in draggers),
            *others,
        )
    waits = 1000 * np.concatenate([visitor.waits for visitor in group])
    median, slow = np.percentile(waits, [50, 95])
    rate = f"{np.mean([v.previews for v in draggers]) / seconds:.0f}" if draggers else "–"
    return median, f"{len(waits)} | {median:.0f} | {slow:.0f} | {rate}"


async def keep_solving(visitor: Visitor, seconds: float) -> None:
    """One solve after another, each until the time limit stops it."""
    scene = json.loads(to_json(HEAVIEST))
    while seconds > 0:
        scene["problem"]["settings"]["C"] -= 1
        restore = {"kind": "restore", "scene": scene, "bookmark": None, "follow_link": False}
        seconds -= await visitor.send(restore)
        if "time limit" not in visitor.page["frame"]["sentence"]:
            print("(The heavy solve ended before its time limit.)", file=sys.stderr)


async def memory(server: Server) -> str:
    """Unpaced edits, until well past the length of the undo history."""
    process, readings = psutil.Process(server.process.pid), []
    async with visitors(server, CLASS) as group:
        for edits in range(1, 201):
            await asyncio.gather(*(visitor.edit() for visitor in group))
            if edits in (1, 50, 100, 150, 200):
                readings.append(f"{edits}: {process.memory_info().rss / 2**20:.0f} MiB")
    return f"Memory after so many edits by each of {CLASS} sessions: {', '.join(readings)}."


async def main(seconds: float) -> None:
    print("| sessions | edits | median, ms | 95%, ms | previews a second, each | median ÷ alone |")
    print("|---" * 6 + "|")
    with Server() as server:
        alone, row = await lecture(server, 1, seconds)
        print(f"| 1 | {row} | |", flush=True)
        median, row = await lecture(server, CLASS, seconds / 2, heavy=True)
        print(f"| {CLASS}, and the heaviest solve | {row} | {median / alone:.1f}× |", flush=True)
        for size in range(CLASS, 10 * CLASS + 1, STEP):
            median, row = await lecture(server, size, seconds if size == CLASS else seconds / 2)
            print(f"| {size} | {row} | {median / alone:.1f}× |", flush=True)
            if median > ALLOWED_RATIO * alone:
                break
    with Server() as server:
        print(f"\n{await memory(server)}")


if __name__ == "__main__":
    asyncio.run(main(float(sys.argv[1]) if len(sys.argv) > 1 else 60))
