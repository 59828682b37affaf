"""The page's own WebSocket. Each reply goes out as a patch against the one before it.

The server replies to the browser's messages, and unasked when background work has a result.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.hosts.server.origin import is_allowed_origin
from playground.session.frames.json_patch import patch, to_text
from playground.session.protocol import Connection, Message, Reply, decode_message

MAX_WAITING = 64  # messages; then the socket is not read until they are answered
PUSH_DELAY_SECONDS = 0.05  # results of background work within this time share one frame

# These threads mostly wait for the scheduler. With few, one visitor would hold up another.
_threads = ThreadPoolExecutor(512)


async def serve(socket: WebSocket) -> None:
    """Serve one socket. Its first message holds the secret of the session that it is for."""
    if not is_allowed_origin(socket.headers.get("origin", ""), socket.headers.get("host", "")):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            first = await _read(socket)
            if connection := Connection.by_secret.get(first.secret):
                await SocketHandler(socket, connection).run(first)
            await socket.close(status.WS_1008_POLICY_VIOLATION)
        except (msgspec.DecodeError, RecursionError):
            await socket.close(status.WS_1007_INVALID_FRAME_PAYLOAD_DATA)


class SocketHandler:
    """Reads messages as they come, and answers all those that are waiting with one frame."""

    def __init__(self, socket: WebSocket, connection: Connection) -> None:
        self._socket, self._connection = socket, connection
        self._inbox = asyncio.Queue[Message | None](MAX_WAITING)  # None asks for a new frame
        self._sent: Reply | None = None

    async def run(self, first: Message) -> None:
        loop = asyncio.get_running_loop()

        def listener() -> None:
            loop.call_soon_threadsafe(loop.call_later, PUSH_DELAY_SECONDS, self._queue_push)

        self._connection.listeners.add(listener)
        tasks = [loop.create_task(self._listen(first)), loop.create_task(self._keep_answering())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._connection.listeners.discard(listener)
            for task in tasks:
                task.cancel()

    async def _listen(self, message: Message) -> None:
        while message.secret == self._connection.secret:
            await self._inbox.put(message)
            message = await _read(self._socket)

    def _queue_push(self) -> None:
        if self._inbox.empty():
            self._inbox.put_nowait(None)

    async def _keep_answering(self) -> None:
        loop, inbox = asyncio.get_running_loop(), self._inbox
        while True:
            waiting = [await inbox.get(), *(inbox.get_nowait() for _ in range(inbox.qsize()))]
            text = await loop.run_in_executor(_threads, self._answer, list(filter(None, waiting)))
            del waiting  # an upload must not stay in memory until the next message
            await self._socket.send_text(text)

    def _answer(self, messages: list[Message]) -> str:
        earlier, self._sent = self._sent, self._connection.answer(messages)
        return to_text(patch(earlier, self._sent))


async def _read(socket: WebSocket) -> Message:
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        raise WebSocketDisconnect
    return decode_message(event.get("text") or "")
