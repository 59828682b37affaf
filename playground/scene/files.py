"""Scenes as JSON files and as links. A link is the file, compressed.

To change the format: raise VERSION, migrate older documents in `from_json`, and add a fixture.
"""

import base64
import re
import zlib

import msgspec

from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES, MAX_LINK_CHARACTERS
from playground.scene.model import Problem, Record, Scene, View

FORMAT = "svm-playground-scene"
VERSION = 1
MAX_UNPACKED_LINK_BYTES = 2 * 2**20


class _Header(msgspec.Struct):
    format: str
    version: int


class _Document(Record, frozen=True):
    format: str
    version: int
    problem: Problem
    view: View = View()


def to_json(scene: Scene) -> bytes:
    """Floats are written with the shortest digits that give the same bits back."""
    return msgspec.json.encode(_Document(FORMAT, VERSION, scene.problem, scene.view))


def looks_like_json(data: bytes) -> bool:
    return re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data[:1000]) is not None


def from_json(data: bytes) -> Scene:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The scene file is larger than {MAX_FILE_BYTES // 2**20} MB.")
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format == FORMAT and header.version == VERSION:
            document = msgspec.json.decode(data, type=_Document)
            return Scene(document.problem, document.view)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(
            f"This scene is damaged, or is not a scene ({str(error)[:200]}). Ask for a new copy."
        ) from error
    if header.format == FORMAT and header.version > VERSION:
        raise InputError(
            f"This scene was saved by a newer version of SVM playground (format {header.version}; "
            f"this one reads up to {VERSION}). Update the app to open it."
        )
    raise InputError("This is not an SVM playground scene. Choose a file saved from Share.")


def to_link(scene: Scene) -> str:
    """The value of the page's `scene` parameter."""
    link = base64.urlsafe_b64encode(zlib.compress(to_json(scene), 9)).decode().rstrip("=")
    if len(link) > MAX_LINK_CHARACTERS:
        raise InputError("This scene is too large for a link. Share the scene file instead.")
    return link


def from_link(link: str) -> Scene:
    too_large = InputError("This link is too large to open. Ask for the scene file instead.")
    damaged = InputError("This link is damaged or cut short. Copy all of it, or ask for a new one.")
    if len(link) > MAX_LINK_CHARACTERS:
        raise too_large
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(link + "===")
        data = unpacker.decompress(packed, MAX_UNPACKED_LINK_BYTES)
    except (ValueError, zlib.error) as error:
        raise damaged from error
    if not unpacker.eof:  # zlib's checksum comes last
        raise too_large if unpacker.unconsumed_tail else damaged
    return from_json(data)
