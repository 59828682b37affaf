"""A real session without a browser, so that the server has the processors to itself."""

import asyncio
import time
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from msgspec import json
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

RESEND_SECONDS = 1.5
FRAME_SECONDS = 1 / 60


class Visitor:
    """Speaks to the server as the page's JavaScript does, and checks each answer.

    With its socket blocked it goes through Streamlit, and resends what is not answered in time.
    """

    def __init__(self, url: str, seed: int, is_blocked: bool = False) -> None:
        self._url, self._is_blocked = urlsplit(url), is_blocked
        self._random = np.random.default_rng(seed)
        self._widget, self._revision, self._answered = "", 0, asyncio.Event()
        self.reply: dict[str, Any] = {}
        self.waits: list[float] = []
        self.previews = self.resends = 0

    @property
    def points(self) -> list[list[float]]:
        return self.reply["frame"]["saved"]["scene"]["problem"]["points"]

    async def open(self) -> "Visitor":
        """Connect. If the server is full, `reply` stays empty."""
        self.stream = await self._connect("_stcore/stream", subprotocols=["streamlit"])
        self._readers = [asyncio.create_task(self._read_stream())]
        await self._rerun(None)
        await self._answered.wait()
        self._is_blocked |= not self.reply
        if not self._is_blocked:
            self.socket = await self._connect("playground/preview")
            self._readers.append(asyncio.create_task(self._read_socket()))
            await self.send()
        return self

    async def close(self) -> None:
        for reader in self._readers:
            reader.cancel()
        await self.stream.close()
        if not self._is_blocked:
            await self.socket.close()

    async def send(self, *commands: dict[str, Any], preview: object = None) -> float:
        """Send one message, and return the seconds until a frame has answered it."""
        began, first = time.perf_counter(), self.reply["acknowledged"] + 1
        self._revision += 1
        message = {"secret": self.reply["secret"], "revision": self._revision, "first": first}
        message["entries"] = [{"command": command} for command in commands]
        if preview:
            message["preview"] = {
                "command": preview,
                "scene_id": self.reply["frame"]["saved"]["scene_id"],
            }
        text = json.encode(message).decode()
        await (self._rerun(text) if self._is_blocked else self.socket.send(text))
        while self.reply["revision"] < self._revision:
            if not await self.wait_for_reply(RESEND_SECONDS) and self._is_blocked:
                self.resends += 1
                await self._rerun(text)
            if time.perf_counter() - began > 60:
                raise RuntimeError("A message was never answered.")
        if self.reply["acknowledged"] != first - 1 + len(commands):
            raise RuntimeError("An edit was lost.")
        return time.perf_counter() - began

    async def wait_for_reply(self, seconds: float) -> bool:
        """Whether one came in time."""
        self._answered.clear()
        try:
            return await asyncio.wait_for(self._answered.wait(), seconds)
        except TimeoutError:
            return False

    async def edit(self) -> None:
        """Move a point, and wait for its solution. The scene must be this visitor's own."""
        points, began = list(self.points), time.perf_counter()
        index = int(self._random.integers(len(points)))
        to = (np.array(points[index]) + self._random.normal(0, 0.15, 2)).round(2).tolist()
        await self.send(_move(points, index, to))
        while not self.reply["frame"]["solved"]:
            await (self.send() if self._is_blocked else self.wait_for_reply(RESEND_SECONDS))
        self.waits.append(time.perf_counter() - began)
        points[index] = to
        if self.points != points:
            raise RuntimeError("A visitor got a scene that is not their own.")

    async def keep_editing(self, seconds: float, every: float) -> None:
        began, phase = time.perf_counter(), self._random.uniform(0, every)
        for due in np.arange(phase, seconds, every):
            await asyncio.sleep(began + due - time.perf_counter())
            await self.edit()

    async def keep_dragging(self, seconds: float) -> None:
        """Drag a point, with one preview in flight and at most one for each display frame."""
        end = time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            to = [float(1.7 + 0.5 * np.cos(6 * now)), float(0.5 * np.sin(6 * now))]
            await self.send(preview=_move(self.points, 0, to))
            self.previews += 1
            await asyncio.sleep(now + FRAME_SECONDS - time.perf_counter())

    async def _connect(self, path: str, **options: Any) -> ClientConnection:
        address, origin = (
            f"ws://{self._url.netloc}{self._url.path}{path}",
            f"http://{self._url.netloc}",
        )
        return await connect(address, origin=origin, max_size=None, proxy=None, **options)

    async def _rerun(self, message: str | None) -> None:
        request = BackMsg()
        request.rerun_script.SetInParent()
        if message:
            event = json.encode([{"event": "message", "value": message}]).decode()
            trigger = f"$$STREAMLIT_INTERNAL_KEY_{self._widget}__events"
            request.rerun_script.widget_states.widgets.add(id=trigger, json_trigger_value=event)
        await self.stream.send(request.SerializeToString())

    async def _read_stream(self) -> None:
        async for data in self.stream:
            component = ForwardMsg.FromString(data).delta.new_element.bidi_component
            if component.id:
                self._widget = component.id
                if component.json:  # the waiting room has no data
                    self.reply = json.decode(json.decode(component.json)["reply"])
                self._answered.set()

    async def _read_socket(self) -> None:
        async for text in self.socket:
            self.reply = patched(self.reply, json.decode(text))
            self._answered.set()


def patched(old: Any, patch: Any) -> Any:
    """Apply a patch from the server as the page does, but in place."""
    if isinstance(patch, list):
        return patch[0]
    for name, change in patch.items():
        key = int(name) if isinstance(old, list) else name
        old[key] = patched(old[key], change)
    return old


def _move(points: list[list[float]], index: int, to: list[float]) -> dict[str, Any]:
    return {"kind": "move", "target": {"index": index, "point": points[index]}, "to": to}
