"""The baseline of `benchmarks.download`: the app, with its files served as Streamlit would.

Streamlit then sends its own files uncompressed, and compresses ours again for each request.
"""

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from playground.frontend.assets import FILES
from playground.hosts.server.page import page
from playground.hosts.server.routes import routes
from playground.hosts.server.startup import lifespan


def file(request: Request) -> Response:
    asset = FILES[request.path_params["name"]]
    return Response(asset.read(), media_type=asset.media_type)


app = st.App(
    page, routes=[Route("/playground/static/{name:path}", file), *routes()], lifespan=lifespan
)
