"""A whole class on one server, over loopback: python -m benchmarks.classroom --help"""

import argparse
import asyncio
import base64
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

import numpy as np
import psutil

from benchmarks.visitor import Visitor
from playground.limits import MAX_POINTS
from playground.scene.edits import Configure
from playground.scene.files import to_json
from playground.scene.presets.catalogue import PRESETS
from tests.support.server import Server

EDIT_EVERY = 3.0
DRAGGERS = 2
HEAVY = 4
HEAVIEST = Configure({"rbf_gamma": 3.0, "C": 1e6})(PRESETS["spirals"].scene(MAX_POINTS, noise=1.0))


@asynccontextmanager
async def visitors(server: Server, count: int, blocked: int = 0) -> AsyncIterator[list[Visitor]]:
    group = [await Visitor(server.url, k, k >= count - blocked).open() for k in range(count)]
    yield group
    await asyncio.gather(*(visitor.close() for visitor in group))


async def measure(
    editors: list[Visitor], seconds: float, every: float, *others: Coroutine[None, None, None]
) -> tuple[float, str]:
    """The median wait, and its part of a table row."""
    await asyncio.gather(*(visitor.keep_editing(seconds, every) for visitor in editors), *others)
    waits = 1000 * np.concatenate([visitor.waits for visitor in editors])
    median, slow = np.percentile(waits, [50, 95])
    return median, f"{len(waits):,} | {median:.1f} | {slow:.0f}"


async def keep_solving(visitor: Visitor, seconds: float) -> None:
    """Starts another solve whenever one ends."""
    end, C = time.perf_counter() + seconds, HEAVIEST.problem.settings.C
    while time.perf_counter() < end:
        if not visitor.reply["frame"]["is_busy"]:
            await visitor.send({"kind": "configure", "changes": {"C": (C := C - 1)}})
        await visitor.wait_for_reply(0.5)


async def memory(server: Server, count: int) -> str:
    """Unpaced edits, until well past the length of the undo history."""
    process, readings = psutil.Process(server.process.pid), []
    async with visitors(server, count) as group:
        for edits in range(1, 161):
            await asyncio.gather(*(visitor.edit() for visitor in group))
            if edits in (1, 50, 100, 130, 160):
                readings.append(f"{edits}: {process.memory_info().rss / 2**20:.0f} MiB")
    return f"Memory after so many edits by each of {count} visitors: {', '.join(readings)}."


async def main(seconds: float, count: int, with_memory: bool) -> None:
    print("| visitors | edits | median, ms | 95%, ms | median ÷ alone | previews a second, each |")
    print("|---" * 6 + "|")
    with Server() as server:
        async with visitors(server, 1) as group:
            alone, row = await measure(group, seconds, EDIT_EVERY / 6)
        print(f"| one alone | {row} | | |", flush=True)
        for blocked in (0, count // 10):
            async with visitors(server, count, blocked) as group:
                drags = [visitor.keep_dragging(seconds) for visitor in group[:DRAGGERS]]
                median, row = await measure(group[DRAGGERS:], seconds, EDIT_EVERY, *drags)
            rate = np.mean([visitor.previews for visitor in group[:DRAGGERS]]) / seconds
            resends = sum(visitor.resends for visitor in group)
            name = f"{count}" + f", {blocked} with no socket ({resends} resends)" * bool(blocked)
            print(f"| {name} | {row} | {median / alone:.1f}× | {rate:.0f} |", flush=True)
        async with visitors(server, 1 + HEAVY) as (bystander, *heavy):
            for visitor in heavy:
                await visitor.send(
                    {"kind": "open", "data": base64.b64encode(to_json(HEAVIEST)).decode()}
                )
            solves = [keep_solving(visitor, seconds) for visitor in heavy]
            median, row = await measure([bystander], seconds, EDIT_EVERY / 6, *solves)
        print(f"| one beside {HEAVY} heavy solves | {row} | {median / alone:.1f}× | |", flush=True)
    if with_memory:
        with Server() as server:
            print(f"\n{await memory(server, count)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time each visitor's wait for an edit.")
    parser.add_argument("--seconds", type=float, default=30, help="for each row; default: 30")
    parser.add_argument("--visitors", type=int, default=100, help="10 or more; default: 100")
    parser.add_argument("--no-memory", action="store_true", help="skip the test of memory")
    flags = parser.parse_args()
    asyncio.run(main(flags.seconds, flags.visitors, not flags.no_memory))
