"""The server's own routes: the page's scripts and font, and the protocol's WebSocket."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import plotly
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from playground.app.socket import serve
from playground.text.markup import FONT

STATIC = Path(__file__).parent / "static"
SCRIPTS = {path.name: path for path in STATIC.glob("*.js")}
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
LIBRARIES = {"plotly.min.js": (PLOTLY, "text/javascript"), "maths.ttf": (FONT, "font/ttf")}


def routes() -> list[BaseRoute]:
    # Streamlit puts only its own routes under the base path.
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/") + "/playground"
    # A released manual tells proxies to pass this path, so it keeps its name.
    return [Route(prefix + "/static/{name}", _file), WebSocketRoute(prefix + "/preview", serve)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    gc.freeze()  # spares every later collection a walk through all the imported modules
    sys.setswitchinterval(0.001)  # a frame passes through three threads, each of which must wait
    with threadpool_limits(1):  # on small matrices, BLAS threads only get in each other's way
        yield


async def _file(request: Request) -> Response:
    name = request.path_params["name"]
    if name in LIBRARIES:
        (path, kind), caching = LIBRARIES[name], "max-age=86400"
    elif name in SCRIPTS:
        path, kind, caching = SCRIPTS[name], "text/javascript", "no-cache"
    else:
        return Response(status_code=404)
    return FileResponse(path, media_type=kind, headers={"Cache-Control": caching})
