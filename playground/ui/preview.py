"""The preview channel: a WebSocket that answers "what if?" while the hand is moving.

A Streamlit rerun is too slow to follow a drag. This runs the same solve and the same figure code
without one. It has no access to any session, so it cannot change a scene.
"""

from contextlib import suppress
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
import streamlit as st
from starlette import status
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from playground.drawing.lift import lift_figure
from playground.errors import InputError
from playground.scene import files
from playground.scene.edits import Edit
from playground.scene.model import Record
from playground.scene.outcome import Solver
from playground.ui.frame import frame
from playground.ui.wire import to_text

MAX_MESSAGE_CHARACTERS = 2 * 2**20  # a full scene and its pinned twin fit twice over
MAX_EDITS = 200


class Question(Record, frozen=True):
    scene: msgspec.Raw
    edits: Annotated[list[Edit], msgspec.Meta(max_length=MAX_EDITS)]
    lift: bool


async def serve_previews(socket: WebSocket) -> None:
    if not _is_own_page(socket.headers.get("origin", ""), socket.headers.get("host", "")):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    solver = Solver()
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or ""
            if len(text) > MAX_MESSAGE_CHARACTERS:
                await socket.close(status.WS_1009_MESSAGE_TOO_BIG)
                return
            try:
                reply = await run_in_threadpool(answer, text, solver)
            except (msgspec.DecodeError, InputError, RecursionError):
                await socket.close(status.WS_1007_INVALID_FRAME_PAYLOAD_DATA)
                return
            await socket.send_text(reply)


def answer(text: str, solver: Solver) -> str:
    question = msgspec.json.decode(text, type=Question)
    scene = files.from_json(bytes(question.scene))
    for edit in question.edits:
        with suppress(InputError):  # the session will refuse it too, and say why
            scene = edit(scene)
    outcome = solver(scene.problem)
    lift = lift_figure(outcome, scene.view) if question.lift else None
    return to_text({"frame": frame(outcome, scene.view), "lift": lift})


def _is_own_page(origin: str, host: str) -> bool:
    """Any web page may open a WebSocket to localhost, and Streamlit checks only its own."""
    if origin in st.get_option("server.corsAllowedOrigins"):
        return True
    try:
        return bool(host) and urlsplit(origin).netloc == host
    except ValueError:
        return False
