"""The one file inside gzip, bzip2, xz or a ZIP archive."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from typing import Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from playground.tables.rows import too_large
from playground.tables.wording import listed, refusal
from playground.text.language import N_, _

_OPENERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_FAILURES = (OSError, EOFError, ValueError, MemoryError, BadZipFile, lzma.LZMAError, zlib.error)
_NO_DATA = re.compile(r"(?i)(^|/)(\.|__MACOSX|readme|licen[sc]e)|(/|\.names|\.md|\.pdf)$")
_OWN_FORMAT = re.compile(r"(^xl/.*|^mimetype|\.npy)$")  # a workbook or .npz is a ZIP archive too


def decompressed(data: bytes) -> bytes:
    """The data itself, if it is not compressed."""
    try:
        if data.startswith(b"PK\x03\x04"):
            with ZipFile(io.BytesIO(data)) as archive:
                member = _only_member(archive.infolist())
                return _within_limit(archive.open(member)) if member else data
        for start, opener in _OPENERS.items():
            if data.startswith(start):
                return _within_limit(opener(io.BytesIO(data)))
    except InputError:
        raise
    except NotImplementedError:
        cause = _("This ZIP archive uses a kind of compression that cannot be read here.")
        raise refusal(cause, _("Unpack it first.")) from None
    except _FAILURES:
        cause = _("This archive or workbook is damaged or incomplete.")
        raise refusal(cause, _("Download or save it again.")) from None
    return data


def _only_member(members: list[ZipInfo]) -> ZipInfo | None:
    """None for a workbook or arrays, which are read whole."""
    if any(member.flag_bits & 1 for member in members):
        raise refusal(_("This ZIP archive has a password."), _("Unpack it first."))
    if any(_OWN_FORMAT.search(member.filename) for member in members):
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise _unpacks_beyond(MAX_UNPACKED_BYTES)
        return None
    if any(member.filename.startswith(("word/", "ppt/")) for member in members):
        raise refusal(_("This file is a document. Copy the points from it, and paste them."))
    tables = [member for member in members if not _NO_DATA.search(member.filename)]
    if len(tables) != 1:
        cause = N_("This ZIP archive does not hold exactly one table. It has {names}.")
        names = listed((member.filename for member in tables or members), 8)
        raise refusal(_(cause, names=names), _("Unpack it, and open the files that you need."))
    return tables[0]


def _within_limit(file: Any) -> bytes:
    with file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise _unpacks_beyond(MAX_FILE_BYTES)
    return data


def _unpacks_beyond(limit: int) -> InputError:
    return too_large(_("The file unpacks to more than {size} MB.", size=limit >> 20))
