"""The server's own routes: the page's scripts and font, the WebSocket, and short addresses."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from playground.features.short_links import dialog, store
from playground.frontend.assets import PLOTLY, STATIC
from playground.hosts.server.socket import serve
from playground.text.markup import FONT

SCRIPTS = {path.name: path for path in STATIC.glob("*.js")}
LIBRARIES = {"plotly.min.js": (PLOTLY, "text/javascript"), "maths.ttf": (FONT, "font/ttf")}


def routes() -> list[BaseRoute]:
    store.book()  # a file that cannot be opened must stop the server now, not in class
    # Streamlit puts only its own routes under the base path.
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(base + "/playground/static/{name}", _file),
        # A released manual tells proxies to pass this path, so it keeps its name.
        WebSocketRoute(base + "/playground/preview", serve),
        *(Route(f"{base}/{k}{{rest:path}}", partial(_short_address, k)) for k in range(10)),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    gc.freeze()  # spares every later collection a walk through all the imported modules
    sys.setswitchinterval(0.001)  # a frame passes through three threads, each of which must wait
    with threadpool_limits(1):  # on small matrices, BLAS threads only get in each other's way
        yield


async def _short_address(digit: int, request: Request) -> Response:
    """Whatever starts with a digit reaches the page, which says if it was mistyped."""
    code = f"{digit}{request.path_params['rest']}"
    query = urlencode({**request.query_params, dialog.PARAMETER: code.rstrip("/. ")})
    # Relative, because a proxy may have taken a prefix off the path.
    return RedirectResponse(f"./{'../' * code.count('/')}?{query}")


async def _file(request: Request) -> Response:
    name = request.path_params["name"]
    if name in LIBRARIES:
        (path, kind), caching = LIBRARIES[name], "max-age=86400"
    elif name in SCRIPTS:
        path, kind, caching = SCRIPTS[name], "text/javascript", "no-cache"
    else:
        return Response(status_code=404)
    return FileResponse(path, media_type=kind, headers={"Cache-Control": caching})
