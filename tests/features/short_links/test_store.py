"""The store of short addresses, and what bounds it."""

import itertools
import sqlite3
import zlib
from contextlib import closing

import numpy as np
import pytest

from playground import limits
from playground.errors import InputError
from playground.features.short_links.store import VARIABLE, ShortLinkStore, open_store

HOUR = 3600


def test_one_visitors_addresses_push_out_only_their_own():
    store = ShortLinkStore(clock=itertools.count().__next__)
    teachers = store.add(b"scene", "teacher")
    codes = [store.add(b"%d" % k, "student") for k in range(limits.MAX_ADDRESSES + 1)]
    assert store.look_up(teachers) == b"scene"
    kept = {store.look_up(code) for code in codes} - {None}
    assert kept == {b"%d" % k for k in range(len(codes) - limits.MAX_ADDRESSES_EACH, len(codes))}


@pytest.mark.parametrize(("limit", "value"), [("MAX_ADDRESSES", 3), ("MAX_ADDRESS_BYTES", 3500)])
def test_a_full_store_drops_the_longest_unused_and_never_one_in_use(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    now, content = 0, np.random.default_rng(0).bytes(1000)
    store = ShortLinkStore(clock=lambda: now)
    codes = [store.add(content, owner) for owner in "abc"]
    with pytest.raises(InputError, match="no space"):
        store.add(content, "d")
    now = HOUR / 2
    store.look_up(codes[2])
    now = HOUR
    store.look_up(codes[0])
    now = 24 * HOUR
    codes.append(store.add(content, "d"))
    assert [store.look_up(code) for code in codes] == [content, None, content, content]


def test_it_does_without_returning_which_sqlite_3_34_lacks():
    store, statements = ShortLinkStore(), []
    store._database.set_trace_callback(statements.append)
    code = store.add(b"scene", "teacher")
    assert (store.add(b"scene", "teacher"), store.look_up(code)) == (code, b"scene")
    assert statements and "RETURNING" not in " ".join(statements).upper()


def test_the_addresses_in_a_file_of_release_1_0_still_open(tmp_path):
    with closing(sqlite3.connect(tmp_path / "file")) as file, file:
        file.execute("CREATE TABLE book (code TEXT PRIMARY KEY, owner TEXT, used REAL, data)")
        file.execute("INSERT INTO book VALUES ('482913', 'a', 0, ?)", [zlib.compress(b"scene")])
    assert ShortLinkStore(str(tmp_path / "file")).look_up("482913") == b"scene"


def test_a_file_that_cannot_be_made_stops_the_server_and_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "no such folder" / "file"))
    with pytest.raises(SystemExit, match=VARIABLE):
        open_store.__wrapped__()


def test_a_read_only_file_fails_at_the_start_and_not_in_class(tmp_path, monkeypatch):
    ShortLinkStore(file := str(tmp_path / "file"))
    read_only = sqlite3.connect(f"file:{file}?mode=ro", uri=True)  # root ignores permissions
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: read_only)
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        ShortLinkStore(file)
