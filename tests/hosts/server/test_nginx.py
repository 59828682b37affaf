"""The shipped nginx configuration, in a private folder as the manual's recipe has it."""

import socket
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from playground.frontend.assets import FILES
from tests.support.server import NGINX, nginx


@pytest.mark.skipif(NGINX is None, reason="nginx is not installed")
def test_a_slow_client_gets_a_whole_file_and_nothing_is_buffered_on_disk(app_server):
    """Started by root, nginx's workers run as nobody, and cannot enter the folder."""
    with (
        tempfile.TemporaryDirectory() as folder,
        nginx(folder, [app_server] * 2) as url,
        closing(HTTPConnection("127.0.0.1", urlsplit(url).port)) as client,
    ):
        client.sock = socket.socket()
        client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        client.sock.connect((client.host, client.port))
        client.request("GET", "/svm/playground/static/plotly.min.js")
        assert client.getresponse().read() == FILES["plotly.min.js"].read()
        client.request("POST", "/svm/", body=b"x" * 60_000)
        assert client.getresponse().status == 405
