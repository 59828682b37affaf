"""What the server answers besides Streamlit's routes: files, the WebSocket and redirects."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playground.features.short_links import dialog, store
from playground.hosts.server.open_files import OpenFileGuard
from playground.hosts.server.socket import serve
from playground.hosts.server.static_files import CompressedFiles


def routes() -> list[BaseRoute]:
    store.open_store()  # a file that cannot be written must stop the server now, not in class
    base = base_path()
    return [
        # Proxies are set up to pass this path, so it keeps its name.
        WebSocketRoute(base + "/playground/preview", serve),
        # Otherwise a missing file would be answered with the page.
        Route(base + "/playground/static/{name:path}", Response(status_code=404)),
        Route(base + "/index.html", _to_page),
        *(Route(f"{base}/{k}{{rest:path}}", partial(_short_address, k)) for k in range(10)),
    ]


def middleware() -> list[Middleware]:
    return [
        Middleware(kind, base_path())
        for kind in (OpenFileGuard, CompressedFiles, RedirectUnknownPaths)
    ]


def base_path() -> str:
    """Such as "/svm", or "". Streamlit puts only its own routes under it."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


class RedirectUnknownPaths:
    """Streamlit answers any unknown path with its page, whose relative addresses then fail.

    This middleware turns such an answer into a redirect to the page's own address.
    """

    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app, self._page = app, base + "/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_redirected = False

        async def send_unless_page(message: Message) -> None:
            nonlocal is_redirected
            if message["type"] == "http.response.start" and _is_page(message):
                is_redirected = True
                await _to_page(Request(scope))(scope, receive, send)
            elif not is_redirected:
                await send(message)

        is_elsewhere = scope["type"] == "http" and scope["path"] != self._page
        await self._app(scope, receive, send_unless_page if is_elsewhere else send)


def _is_page(start: Message) -> bool:
    media_type = Headers(raw=start["headers"]).get("Content-Type", "")
    return start["status"] == 200 and media_type.startswith("text/html")


def _short_address(digit: int, request: Request) -> Response:
    """Whatever starts with a digit reaches the page, which says if it was mistyped."""
    code = f"{digit}{request.path_params['rest']}"
    return _to_page(request, **{dialog.PARAMETER: code.rstrip("/. ")})


def _to_page(request: Request, **parameters: str) -> Response:
    """A redirect that keeps the query. It is relative, since a proxy may have cut off a prefix."""
    depth = request.scope["path"].removeprefix(base_path()).count("/") - 1
    query = urlencode({**request.query_params, **parameters})
    return RedirectResponse(f"./{'../' * depth}?{query}".removesuffix("?"))
