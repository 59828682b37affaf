"""What the standalone app does once, as it starts. Other hosts leave the process alone."""

import gc
import os
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Thread

import streamlit as st
from streamlit import config
from threadpoolctl import threadpool_limits

from playground.hosts.server.routes import base_path


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Tune the process, and open a browser. The port is already listening."""
    _send_without_delay()
    gc.freeze()  # spares every later collection a walk through all the imported modules
    sys.setswitchinterval(0.001)  # a frame passes through three threads, each of which must wait
    if _wants_browser():  # Streamlit opens one for a plain script, but not for an `st.App`
        Thread(target=webbrowser.open, args=[_page_address()], daemon=True).start()
    with threadpool_limits(1):  # on small matrices, BLAS threads only get in each other's way
        yield


def _send_without_delay() -> None:
    """Set TCP_NODELAY on the listening socket, whose connections inherit it.

    asyncio sets it only on a socket that names its protocol, and Streamlit's does not. A small
    write then waits 40 ms for the one before it. Streamlit gives no handle on that socket.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket and found.family in (socket.AF_INET, socket.AF_INET6):
            with suppress(OSError):  # it is closed, or not TCP
                found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _wants_browser() -> bool:
    """Linux without a display is headless by default, but BROWSER may name a way to open one."""
    if "BROWSER" in os.environ and not config.is_manually_set("server.headless"):
        return True
    return not st.get_option("server.headless")


def _page_address() -> str:
    """The address that Streamlit prints."""
    host = st.get_option("server.address")
    if config.is_manually_set("browser.serverAddress") or host in (None, "", "0.0.0.0", "::"):
        host = st.get_option("browser.serverAddress")  # localhost by default
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('browser.serverPort')}{base_path()}/"
