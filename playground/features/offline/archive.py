"""An exported page's data: gzipped lines of JSON, each a patch of an earlier one, or of nothing."""

import zlib

from playground.errors import InputError
from playground.session.json_patch import patch, to_text
from playground.text.language import _

GZIP = 31  # zlib's name for that format


class Archive:
    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._bytes = max_bytes, bytearray()
        self._packer = zlib.compressobj(4, wbits=GZIP)
        self._items: list[object] = []

    @property
    def used(self) -> float:
        return len(self._bytes) / self._max_bytes

    def add(self, item: object, like: int | None = None) -> int:
        """Returns the number of its line."""
        line = to_text([like, patch(None if like is None else self._items[like], item)])
        self._bytes += self._packer.compress(f"{line}\n".encode())
        self._bytes += self._packer.flush(zlib.Z_SYNC_FLUSH)  # so that its size is known
        if self.used > 1:
            raise InputError(_("This is too large for one page. Use fewer points or fewer steps."))
        self._items.append(item)
        return len(self._items) - 1

    def closed(self) -> bytes:
        return bytes(self._bytes + self._packer.flush())
