"""Which pages may open the WebSocket. A browser lets any site try, even against localhost.

Streamlit checks only its own socket. This rule follows the same settings, but does not also trust
every port of this machine, nor ask the internet for this machine's address.
"""

import logging
from functools import lru_cache
from urllib.parse import urlsplit

import streamlit as st
from streamlit import config


def is_allowed_origin(origin: str, host: str) -> bool:
    """Whether a request with these Origin and Host headers may connect. A refusal is logged."""
    named = list(st.get_option("server.corsAllowedOrigins"))
    if config.is_manually_set("browser.serverAddress"):
        named.append(st.get_option("browser.serverAddress"))
    is_allowed = (
        not st.get_option("server.enableCORS")
        or (bool(host) and origin.partition("://")[2] == host)
        or _hostname(origin) in set(filter(None, map(_hostname, named)))
    )
    if not is_allowed:
        _warn_once(origin[:200], host[:200])
    return is_allowed


def _hostname(address: str) -> str | None:
    """Of an address with or without a scheme."""
    try:
        return urlsplit(address.strip() if "://" in address else f"//{address.strip()}").hostname
    except ValueError:
        return None


@lru_cache(maxsize=64)  # the page tries again every few seconds
def _warn_once(origin: str, host: str) -> None:
    logging.getLogger(__name__).warning(
        "A page at %r was refused the playground's WebSocket, because its request was for the "
        "host %r. If that page is yours, it updates only when a drag ends. Have the proxy pass "
        "the Host header with its port, or set browser.serverAddress to the page's host name.",
        origin,
        host,
    )
