"""The files and redirects of a real server."""

import gzip
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin

import pytest

from playground.frontend.assets import FILES
from playground.hosts.server.static_files import STREAMLIT_FILES

GZIP = {"Accept-Encoding": "gzip, deflate, br"}


def get(server, path, headers=GZIP, method="GET"):
    with closing(HTTPConnection("localhost", server.port)) as connection:
        connection.request(method, f"/svm/{path}", headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_streamlits_script_is_compressed_and_cached_for_good(app_server):
    name = re.search(r'src="\./static/(.+?\.js)"', get(app_server, "")[2].decode())[1]
    _, headers, body = get(app_server, f"static/{name}")
    assert gzip.decompress(body) == (STREAMLIT_FILES / name).read_bytes()
    assert headers["Content-Encoding"] == "gzip" and "immutable" in headers["Cache-Control"]


@pytest.mark.parametrize("name", ["app.js", "maths.ttf"])
def test_a_file_is_compressed_and_then_not_sent_again(app_server, name):
    path = f"playground/static/{name}"
    _, headers, body = get(app_server, path)
    assert gzip.decompress(body) == FILES[name].read()
    assert headers.get_content_type() == FILES[name].media_type
    assert (headers["Cache-Control"], headers["Vary"]) == ("no-cache", "Accept-Encoding")
    assert get(app_server, path, method="HEAD")[1]["Content-Length"] == str(len(body))
    assert get(app_server, path, {"If-None-Match": f'"old", {headers["ETag"]}'})[::2] == (304, b"")
    assert get(app_server, path, GZIP | {"If-None-Match": '"old"'})[::2] == (200, body)


@pytest.mark.parametrize("accepted", ["identity", "br", "gzip;q=0", "gzip; q=0.0, br"])
def test_a_client_without_gzip_gets_the_plain_file(app_server, accepted):
    _, headers, body = get(app_server, "playground/static/app.js", {"Accept-Encoding": accepted})
    assert (headers["Content-Encoding"], body) == (None, FILES["app.js"].read())


@pytest.mark.parametrize("name", ["missing.js", "assets.py", "core/missing.js"])
def test_only_the_listed_files_are_served(app_server, name):
    assert get(app_server, f"playground/static/{name}")[0] == 404


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("index.html", ""),
        ("index.html?lang=it&lesson=kkt", "?lang=it&lesson=kkt"),
        ("index.htm?lang=it", "?lang=it"),
        ("week/3/index.html", ""),
        ("482913", "?room=482913"),
        ("482913./?lang=it", "?lang=it&room=482913"),
    ],
)
def test_any_other_address_leads_to_the_page(app_server, path, query):
    status, headers, _ = get(app_server, path)
    assert status == 307
    assert urljoin(app_server.url + path, headers["Location"]) == app_server.url + query
    assert headers["Location"].startswith("./")  # a proxy may have cut off a prefix
