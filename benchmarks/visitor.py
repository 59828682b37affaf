"""A real Streamlit session without a browser, so that the server has the processors to itself."""

import asyncio
import json
import time
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Visitor:
    """Speaks to the server as the page's JavaScript does, and checks each answer."""

    def __init__(self, port: int, seed: int) -> None:
        self._host = f"localhost:{port}"
        self._random = np.random.default_rng(seed)
        self._widget = ""
        self.page: dict[str, Any] = {}
        self.waits: list[float] = []
        self.previews = 0

    async def open(self) -> "Visitor":
        self.socket = await self._connect("_stcore/stream", subprotocols=["streamlit"])
        await self._rerun(None)
        return self

    async def send(self, command: dict[str, Any]) -> float:
        """Returns the seconds until the whole page has answered."""
        number, began = self.page["acknowledged"] + 1, time.perf_counter()
        await self._rerun({"session": self.page["session"], "first": number, "commands": [command]})
        if self.page["acknowledged"] != number:
            raise RuntimeError("An edit was lost.")
        return time.perf_counter() - began

    async def edit(self) -> None:
        """Move a point. The scene that comes back must be this visitor's own, with that change."""
        points = list(self.page["scene"]["problem"]["points"])
        index = int(self._random.integers(len(points)))
        to = (np.array(points[index]) + self._random.normal(0, 0.15, 2)).round(2).tolist()
        self.waits.append(await self.send(_move(points, index, to)))
        points[index] = to
        if self.page["scene"]["problem"]["points"] != points:
            raise RuntimeError("A visitor got a scene that is not their own.")

    async def keep_editing(self, seconds: float, every: float) -> None:
        began, phase = time.perf_counter(), self._random.uniform(0, every)
        for due in np.arange(phase, seconds, every):
            await asyncio.sleep(began + due - time.perf_counter())
            await self.edit()

    async def keep_dragging(self, seconds: float) -> None:
        """Asks for previews at up to 60 a second, with the lift twice a second."""
        end = time.perf_counter() + seconds
        async with await self._connect("playground/preview") as channel:
            while (now := time.perf_counter()) < end:
                scene, to = self.page["scene"], [1.7 + 0.5 * np.cos(6 * now), 0.5 * np.sin(6 * now)]
                edits = [_move(scene["problem"]["points"], 0, to)]
                lift = self.previews % 30 == 0
                await channel.send(json.dumps({"scene": scene, "edits": edits, "lift": lift}))
                await channel.recv(decode=False)
                self.previews += 1
                await asyncio.sleep(now + 1 / 60 - time.perf_counter())

    async def _connect(self, path: str, **options: Any) -> ClientConnection:
        address, origin = f"ws://{self._host}/{path}", f"http://{self._host}"
        return await connect(address, origin=origin, max_size=None, proxy=None, **options)

    async def _rerun(self, batch: dict[str, Any] | None) -> None:
        request = BackMsg()
        request.rerun_script.SetInParent()
        if batch:
            value = json.dumps({"batch": json.dumps(batch)})
            request.rerun_script.widget_states.widgets.add(id=self._widget, json_value=value)
        await self.socket.send(request.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "script_finished"
        ):
            component = reply.delta.new_element.bidi_component
            if component.id.endswith("canvas"):
                self._widget, self.page = (
                    component.id,
                    json.loads(json.loads(component.json)["json"]),
                )


def _move(points: list[list[float]], index: int, to: list[float]) -> dict[str, Any]:
    return {"kind": "move", "target": {"index": index, "point": points[index]}, "to": to}
