"""The cap on visitors, and the open files that it needs."""

import pytest
from streamlit import config

from playground.hosts.server.visitor_limit import VARIABLE, VisitorLimit, visitor_cap
from playground.limits import MAX_VISITORS

resource = pytest.importorskip("resource")
UNLIMITED = resource.RLIM_INFINITY


class Tab:
    """Stands for a session, of which the limit keeps only a weak reference."""


def test_connected_tabs_are_counted_and_those_with_work_may_exceed_the_cap():
    connected, sessions = set("abcdefg"), {tab: Tab() for tab in "abcdefg"}
    limit = VisitorLimit(2, connected.__contains__)
    assert [limit.admits(sessions[tab], tab, False) for tab in "abc"] == [True, True, False]
    connected.remove("a")
    assert [limit.admits(sessions[tab], tab, False) for tab in "cd"] == [True, False]
    assert [limit.admits(sessions[tab], tab, True) for tab in "efg"] == [True, True, False]


@pytest.mark.parametrize("text", ["0", "-3", "many", "2.5"])
def test_a_bad_cap_stops_the_server_and_is_named(monkeypatch, text):
    monkeypatch.setenv(VARIABLE, text)
    with pytest.raises(SystemExit, match=VARIABLE):
        visitor_cap()


@pytest.mark.parametrize(
    ("soft", "hard", "ceiling", "cap"),
    [
        (256, UNLIMITED, 10_240, MAX_VISITORS),
        (1024, 524_288, 524_288, MAX_VISITORS),
        (256, 1024, 1024, 100),
        (256, 256, 256, 23),
    ],
    ids=["macOS", "Linux", "a low hard limit", "no room to raise it"],
)
def test_the_limit_on_files_is_raised_or_else_the_cap_is_lowered(
    monkeypatch, capsys, soft, hard, ceiling, cap
):
    limits, options = [soft, hard], {}

    def setrlimit(_, new):
        if new[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = new

    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.setattr(config, "set_option", options.__setitem__)
    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    assert visitor_cap() == cap
    assert limits[0] > 5 * 2 * cap and limits[1] == hard
    assert bool(options) == (cap < MAX_VISITORS)
    assert (f"from {MAX_VISITORS} to {cap}" in capsys.readouterr().err) == (cap < MAX_VISITORS)
