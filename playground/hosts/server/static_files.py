"""Serves the page's files and Streamlit's own, each compressed once and then kept in memory.

Streamlit sends its 2.3 MB script uncompressed, since its middleware would compress it again for
every visitor. It forbids routes under /static/, so this is middleware, which runs before it.
"""

import asyncio
import gzip
import hashlib
import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from playground.frontend.assets import FILES, Asset

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}  # its other files are compressed
# Whatever is not found here, as after a change in Streamlit's layout, is left to Streamlit.
STREAMLIT_FILES = Path(st.__file__).parent / "static" / "static"
IMMUTABLE = "public, immutable, max-age=31536000"  # Streamlit's file names hold a hash
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
CHUNK_BYTES = 256 * 1024

_compressor = ThreadPoolExecutor(2)


class CompressedFile(NamedTuple):
    body: bytes
    etag: str  # of the content, so that every copy of the app gives the same one


class CompressedFiles:
    """ASGI middleware. It serves only the files that it listed at the start."""

    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app = app
        self._files = {
            f"{base}/{folder}/{name}": (asset, caching)
            for folder, assets, caching in (
                ("playground/static", FILES, "no-cache"),
                ("static", _streamlit_assets(), IMMUTABLE),
            )
            for name, asset in assets.items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope.get("method") in ("GET", "HEAD") and scope["path"] in self._files:
            answer = await _response(*self._files[scope["path"]], Headers(scope=scope))
        await answer(scope, receive, send)


class ChunkedResponse(Response):
    """Hands its body over piece by piece, so that a slow client's buffer holds no copy of it."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        for start in range(0, len(self.body) or 1, CHUNK_BYTES):
            chunk = self.body[start : start + CHUNK_BYTES]
            has_more = start + CHUNK_BYTES < len(self.body)
            await send({"type": "http.response.body", "body": chunk, "more_body": has_more})


async def _response(asset: Asset, caching: str, request: Headers) -> Response:
    job = _compress_once(asset)
    try:
        # Shielded, since other requests may be waiting for the same job.
        file = job.result() if job.done() else await asyncio.shield(asyncio.wrap_future(job))
    except OSError:
        _compress_once.cache_clear()  # the next request tries again
        raise
    headers = {"Cache-Control": caching, "ETag": f"W/{file.etag}", "Vary": "Accept-Encoding"}
    if file.etag in request.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    if ACCEPTS_GZIP.search(request.get("Accept-Encoding", "")):
        body, headers["Content-Encoding"] = file.body, "gzip"
    else:
        body = await asyncio.to_thread(asset.read)
    return ChunkedResponse(body, 200, headers, asset.media_type)


@cache
def _compress_once(asset: Asset) -> Future[CompressedFile]:
    return _compressor.submit(_compress, asset)


def _compress(asset: Asset) -> CompressedFile:
    content = asset.read()
    digest = hashlib.sha256(content).hexdigest()[:20]
    return CompressedFile(gzip.compress(content, 6, mtime=0), f'"{digest}"')


def _streamlit_assets() -> dict[str, Asset]:
    return {
        path.relative_to(STREAMLIT_FILES).as_posix(): Asset(media_type, path.read_bytes)
        for suffix, media_type in MEDIA_TYPES.items()
        for path in STREAMLIT_FILES.rglob(f"*{suffix}")
    }
