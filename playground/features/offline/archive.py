"""An offline page's data: gzipped lines of JSON, most of them patches of an earlier line."""

import zlib

from playground.errors import InputError
from playground.session.frames.json_patch import patch, to_text
from playground.text.language import _

GZIP = 31  # the value of zlib's `wbits` that selects this format


class Archive:
    """Items that are compressed as they are added, up to a size."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._bytes = max_bytes, bytearray()
        self._compressor = zlib.compressobj(4, wbits=GZIP)
        self._items: list[object] = []

    @property
    def share_used(self) -> float:
        return len(self._bytes) / self._max_bytes

    def add(self, item: object, base: int | None = None) -> int:
        """Store an item as a patch of the one on line `base`, and return its own line's number."""
        line = to_text([base, patch(None if base is None else self._items[base], item)])
        self._bytes += self._compressor.compress(f"{line}\n".encode())
        self._bytes += self._compressor.flush(zlib.Z_SYNC_FLUSH)  # so that its size is known
        if self.share_used > 1:
            raise InputError(_("This is too large for one page. Use fewer points or fewer steps."))
        self._items.append(item)
        return len(self._items) - 1

    def finish(self) -> bytes:
        return bytes(self._bytes + self._compressor.flush())
