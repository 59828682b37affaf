"""The server's own routes: the page's scripts, and the preview channel."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import plotly
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from playground.ui.preview import serve_previews

STATIC = Path(__file__).parent / "static"
SCRIPTS = {path.name: path for path in STATIC.glob("*.js")}
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"


def routes() -> list[BaseRoute]:
    # Streamlit puts only its own routes under the base path.
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/") + "/playground"
    return [
        Route(prefix + "/static/{name}", _script),
        WebSocketRoute(prefix + "/preview", serve_previews),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    gc.freeze()  # spares every later collection a walk through all the imported modules
    with threadpool_limits(1):  # on small matrices, BLAS threads only get in each other's way
        yield


async def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name == PLOTLY.name:  # its address carries its version, so it can be kept for good
        path, caching = PLOTLY, "max-age=31536000, immutable"
    elif name in SCRIPTS:
        path, caching = SCRIPTS[name], "no-cache"
    else:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": caching})
