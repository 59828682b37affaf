"""The protocol's usual carrier. It answers with patches, and also when background work has news."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
import streamlit as st
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.session.json_patch import patch, to_text
from playground.session.protocol import Connection, Message, Reply, decode_message

MAX_WAITING = 64  # messages; then the socket is not read until they are answered
NEWS_SECONDS = 0.05  # between two frames that nobody asked for

# They mostly wait for their turn, and one visitor's wait must not hold up another's.
_threads = ThreadPoolExecutor(512)


async def serve(socket: WebSocket) -> None:
    if not _is_own_page(socket.headers.get("origin", ""), socket.headers.get("host", "")):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            first = await _read(socket)
            if visit := Connection.by_secret.get(first.visit):
                await SocketHandler(socket, visit).hold(first)
            await socket.close(status.WS_1008_POLICY_VIOLATION)
        except (msgspec.DecodeError, RecursionError):
            await socket.close(status.WS_1007_INVALID_FRAME_PAYLOAD_DATA)


class SocketHandler:
    def __init__(self, socket: WebSocket, visit: Connection) -> None:
        self._socket, self._visit = socket, visit
        self._inbox = asyncio.Queue[Message | None](MAX_WAITING)  # None stands for news
        self._sent: Reply | None = None

    async def hold(self, first: Message) -> None:
        loop = asyncio.get_running_loop()

        def listener() -> None:
            loop.call_soon_threadsafe(loop.call_later, NEWS_SECONDS, self._note_news)

        self._visit.listeners.add(listener)
        tasks = [loop.create_task(self._listen(first)), loop.create_task(self._keep_answering())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._visit.listeners.discard(listener)
            for task in tasks:
                task.cancel()

    async def _listen(self, message: Message) -> None:
        while message.visit == self._visit.secret:
            await self._inbox.put(message)
            message = await _read(self._socket)

    def _note_news(self) -> None:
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
        earlier, self._sent = self._sent, self._visit.answer(messages)
        return to_text(patch(earlier, self._sent))


async def _read(socket: WebSocket) -> Message:
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        raise WebSocketDisconnect
    return decode_message(event.get("text") or "")


def _is_own_page(origin: str, host: str) -> bool:
    """Any web page may open a WebSocket to localhost, and Streamlit checks only its own."""
    if origin in st.get_option("server.corsAllowedOrigins"):
        return True
    try:
        return bool(host) and urlsplit(origin).netloc == host
    except ValueError:
        return False
