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
CODES = range(100_000, 1_000_000)  # so sparse that a slip of the finger seldom opens another


class ShortLinkStore:
    def __init__(self, file: str = "", clock: Callable[[], float] = time.time) -> None:
        self.is_shared, self._clock, self._lock = bool(file), clock, threading.Lock()
        self._database = sqlite3.connect(file or ":memory:", check_same_thread=False)
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS book (code TEXT PRIMARY KEY, owner TEXT, used REAL, data)"
        )

    def add(self, content: bytes, owner: str) -> str:
        """Its code. An owner who asks again for the same content gets the same code."""
        data, now = zlib.compress(content), self._clock()
        with self._transaction() as sql:
            same = "UPDATE book SET used = ? WHERE owner = ? AND data = ? RETURNING code"
            if known := sql.execute(same, (now, owner, data)).fetchall():
                return str(known[0][0])
            self._make_way(sql, len(data), owner)
            taken = {code for (code,) in sql.execute("SELECT code FROM book")}
            while (code := str(secrets.choice(CODES))) in taken:
                pass
            sql.execute("INSERT INTO book VALUES (?, ?, ?, ?)", (code, owner, now, data))
            return code

    def look_up(self, code: str) -> bytes | None:
        with self._transaction() as sql:
            use = "UPDATE book SET used = ? WHERE code = ? RETURNING data"
            found = sql.execute(use, (self._clock(), code)).fetchall()
        return zlib.decompress(found[0][0]) if found else None

    def _make_way(self, sql: sqlite3.Connection, size: int, owner: str) -> None:
        """The longest unused go first: the owner's beyond their share, then anyone's if idle."""
        own = "SELECT code FROM book WHERE owner = ? ORDER BY used DESC LIMIT -1 OFFSET ?"
        share = limits.MAX_ADDRESSES_EACH - 1
        sql.execute(f"DELETE FROM book WHERE code IN ({own})", (owner, share))
        idle = "SELECT code FROM book WHERE used < ? ORDER BY used LIMIT 1"
        before = self._clock() - 3600 * limits.SAFE_ADDRESS_HOURS
        while True:
            count, held = sql.execute("SELECT count(*), total(length(data)) FROM book").fetchone()
            if count < limits.MAX_ADDRESSES and held + size <= limits.MAX_ADDRESS_BYTES:
                return
            if not sql.execute(f"DELETE FROM book WHERE code IN ({idle})", (before,)).rowcount:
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
def book() -> ShortLinkStore:
    file = os.environ.get(VARIABLE, "")
    try:
        return ShortLinkStore(file)
    except sqlite3.Error as error:
        raise SystemExit(f"{VARIABLE} must name a file to write, not {file}: {error}.") from None
