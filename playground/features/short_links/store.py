"""What each short address stands for. Copies of the app share them by naming the same file."""

import os
import secrets
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from playground import limits
from playground.errors import InputError
from playground.text.language import _

VARIABLE = "SVM_PLAYGROUND_ADDRESSES"
CODES = range(100_000, 1_000_000)  # so sparse that a mistyped code seldom opens another scene
TABLE = "book"  # part of the file format: existing files hold their addresses under this name


class ShortLinkStore:
    """Six-digit codes and their content, in a SQLite file or, without one, in memory."""

    def __init__(self, file: str = "", clock: Callable[[], float] = time.time) -> None:
        self.is_shared, self._clock, self._lock = bool(file), clock, threading.Lock()
        self._database = sqlite3.connect(file or ":memory:", check_same_thread=False)
        self._database.execute(
            f"CREATE TABLE IF NOT EXISTS {TABLE} "
            "(code TEXT PRIMARY KEY, owner TEXT, used REAL, data)"
        )
        self._database.execute("PRAGMA user_version = 1")  # a write, so a read-only file fails here

    def add(self, content: bytes, owner: str) -> str:
        """Store the content and return its code. The same owner and content get the same code."""
        data, now = zlib.compress(content), self._clock()
        with self._transaction() as sql:
            if known := self._use(sql, "owner = ? AND data = ?", owner, data):
                return known[0]
            self._evict(sql, len(data), owner)
            taken = {code for (code,) in sql.execute(f"SELECT code FROM {TABLE}")}
            while (code := str(secrets.choice(CODES))) in taken:
                pass
            sql.execute(f"INSERT INTO {TABLE} VALUES (?, ?, ?, ?)", (code, owner, now, data))
            return code

    def look_up(self, code: str) -> bytes | None:
        with self._transaction() as sql:
            found = self._use(sql, "code = ?", code)
        return zlib.decompress(found[1]) if found else None

    def _use(
        self, sql: sqlite3.Connection, where: str, *values: object
    ) -> tuple[str, bytes] | None:
        """Mark a row as used now, and return its code and data.

        The update comes first because it locks out other copies. RETURNING would need SQLite 3.35.
        """
        sql.execute(f"UPDATE {TABLE} SET used = ? WHERE {where}", (self._clock(), *values))
        return sql.execute(f"SELECT code, data FROM {TABLE} WHERE {where}", values).fetchone()

    def _evict(self, sql: sqlite3.Connection, size: int, owner: str) -> None:
        """Make space. Drop the owner's codes beyond their share, then the longest idle of all."""
        own = f"SELECT code FROM {TABLE} WHERE owner = ? ORDER BY used DESC LIMIT -1 OFFSET ?"
        share = limits.MAX_ADDRESSES_EACH - 1
        sql.execute(f"DELETE FROM {TABLE} WHERE code IN ({own})", (owner, share))
        idle = f"SELECT code FROM {TABLE} WHERE used < ? ORDER BY used LIMIT 1"
        before = self._clock() - 3600 * limits.SAFE_ADDRESS_HOURS
        while True:
            totals = sql.execute(f"SELECT count(*), total(length(data)) FROM {TABLE}")
            count, held = totals.fetchone()
            if count < limits.MAX_ADDRESSES and held + size <= limits.MAX_ADDRESS_BYTES:
                return
            if not sql.execute(f"DELETE FROM {TABLE} WHERE code IN ({idle})", (before,)).rowcount:
                raise InputError(
                    _("This server has no space for another short address. Share a link or a file.")
                )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            fault = _("Short addresses are out of order ({why}). Use a link or a file.", why=error)
            raise InputError(fault) from error


@cache
def open_store() -> ShortLinkStore:
    """The store of this process, in the file that the environment names, if any."""
    file = os.environ.get(VARIABLE, "")
    try:
        return ShortLinkStore(file)
    except sqlite3.Error as error:
        raise SystemExit(f"{VARIABLE} must name a file to write, not {file}: {error}.") from None
