"""The process's limit on open files, which a terminal may set as low as 256.

A visitor holds five: two WebSockets, and three for the event loop of their Streamlit session.
"""

import errno
import os
import sys
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from playground.text.language import Locale, _, language_of, writing_for

WANTED_FILES = 65_536
SPARE_FILES = 24  # kept free for the server's own use
RETRY_SECONDS = 3

BUSY_PAGE = """<!doctype html><html lang="{language}"><title>SVM playground</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font-family: sans-serif; margin: 2rem"><h1>{title}</h1><p>{advice}</p>"""


def raise_file_limit() -> int:
    """Raise the soft limit as far as is useful and allowed, and return it."""
    if sys.platform == "win32":  # it sets no such limit on sockets
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    limit = WANTED_FILES if hard == resource.RLIM_INFINITY else min(WANTED_FILES, hard)
    while limit > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return limit
        except (ValueError, OSError):  # macOS reports no hard limit, and yet has one
            limit = limit * 3 // 4
    return soft


def waiting_message() -> tuple[str, str]:
    """The title and the advice for a tab that is not admitted."""
    return (
        _("The playground is full just now"),
        _("Keep this tab open: it will let you in as soon as there is a place."),
    )


class OpenFileGuard:
    """Middleware that starts no new session while the process is nearly out of open files.

    The cap on visitors cannot do this, since a tab in the waiting room has a session too.
    """

    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app, self._limit = app, raise_file_limit()
        self._paths = (f"{base}/", f"{base}/_stcore/stream")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope.get("path") in self._paths and _count_open_files() + SPARE_FILES > self._limit:
            # Streamlit's page tries its socket again by itself.
            answer = _busy_page(Request(scope)) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)


def _count_open_files() -> int:
    try:
        return len(os.listdir("/dev/fd"))  # noqa: PTH208 (only the number is wanted)
    except OSError as error:  # either none is left to list them with, or this is Windows
        return sys.maxsize if error.errno == errno.EMFILE else 0


def _busy_page(request: Request) -> HTMLResponse:
    """A page that reloads itself, and holds no connection in between."""
    preferred = request.headers.get("Accept-Language", "").split(",")[0]
    language = language_of(request.query_params.get("lang", "")) or language_of(preferred) or "en"
    with writing_for(Locale(language)):
        title, advice = map(escape, waiting_message())
    page = BUSY_PAGE.format(language=language, title=title, advice=advice)
    return HTMLResponse(page, 503, {"Refresh": str(RETRY_SECONDS), "Connection": "close"})
