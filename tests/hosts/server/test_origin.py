"""The socket's origin rule follows Streamlit's settings."""

import pytest
from streamlit import config

from playground.hosts.server.origin import is_allowed_origin

PUBLIC, INNER_HOST = "https://svm.example:8443", "127.0.0.1:8501"


@pytest.fixture
def configure(monkeypatch, caplog):  # refusals are logged
    def configure(settings):
        options = config.get_config_options()
        for name, value in settings.items():
            monkeypatch.setattr(options[name], "_get_val_func", lambda value=value: value)
            monkeypatch.setattr(options[name], "where_defined", "a test")

    return configure


@pytest.mark.parametrize(
    "settings",
    [
        {"browser.serverAddress": "svm.example"},
        {"browser.serverAddress": "https://SVM.example/"},
        {"server.corsAllowedOrigins": [PUBLIC]},
        {"server.corsAllowedOrigins": ["", " https://svm.example/"]},
    ],
)
def test_a_named_host_may_connect_through_a_proxy_and_no_other(configure, settings):
    assert not is_allowed_origin(PUBLIC, INNER_HOST)
    configure(settings)
    assert is_allowed_origin(PUBLIC, INNER_HOST)
    for origin in ("https://svm.example.other.example", "http://localhost:1", "", "http://["):
        assert not is_allowed_origin(origin, INNER_HOST)


def test_switching_cors_off_opens_this_socket_as_it_does_streamlits(configure):
    configure({"server.enableCORS": False})
    assert is_allowed_origin(PUBLIC, INNER_HOST)


def test_a_refusal_is_logged_once_with_the_way_out(caplog):
    for _ in range(3):
        assert not is_allowed_origin("http://once.example:8080", "once.example")
    (message,) = caplog.messages
    assert "once.example:8080" in message and "browser.serverAddress" in message
