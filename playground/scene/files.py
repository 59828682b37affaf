"""Scenes as JSON files and as links. A link is the file, compressed.

To change the format: raise VERSION, convert older views in `migration.py`, and add a fixture.
"""

import base64
import re
import zlib

import msgspec

from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES, MAX_LINK_CHARACTERS
from playground.scene.migration import upgraded_view
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import Record
from playground.scene.view import View
from playground.text.language import N_, _, whole

FORMAT = "svm-playground-scene"
VERSION = 3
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
        raise InputError(_("The scene file is larger than {size} MB.", size=MAX_FILE_BYTES >> 20))
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format == FORMAT and 1 <= header.version <= VERSION:
            fields = msgspec.json.decode(data)
            if header.version < 3 and isinstance(fields.get("view"), dict):
                fields["view"] = upgraded_view(fields["view"])
            document = msgspec.convert(fields, _Document)
            return Scene(document.problem, document.view)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(_fault(error)) from error
    if header.format == FORMAT:
        refuse_newer(header.version, VERSION)
    raise InputError(_("This is not an SVM playground scene. Choose a file saved from Share."))


def refuse_newer(theirs: int, ours: int) -> None:
    """Raises InputError for a scene or a lesson whose format is newer than this app's."""
    if theirs > ours:
        raise InputError(
            _(
                "It was saved by a newer version of SVM playground (format {theirs}; this one "
                "reads up to {ours}). Update the app to open it.",
                theirs=theirs,
                ours=ours,
            )
        )


def _fault(error: Exception) -> str:
    """A scene that is past a limit is whole, and must not be called damaged."""
    ours = error if isinstance(error, InputError) else error.__cause__
    if isinstance(ours, InputError):
        return _("This scene cannot be opened. {why}", why=ours)
    if past := re.fullmatch(
        r"Expected `\w+` (of length )?([<>]=? \S+) - at `\$\.(.+)`", str(error)
    ):
        of_length, limit, field = past.groups()
        if of_length:
            sentence = N_("This scene is past a limit: the length of {field} must be {limit}.")
        else:
            sentence = N_("This scene is past a limit: {field} must be {limit}.")
        return _(sentence, field=field, limit=limit.replace("<=", "≤").replace(">=", "≥"))
    return _(
        "This scene is damaged, or is not a scene ({why}). Ask for a new copy.",
        why=str(error)[:200],
    )


def to_link(scene: Scene) -> str:
    """The value of the page's `scene` parameter."""
    if len(link := packed(to_json(scene))) > MAX_LINK_CHARACTERS:
        raise InputError(_("This scene is too large for a link. Share the scene file instead."))
    return link


def from_link(link: str) -> Scene:
    return from_json(unpacked(link))


def packed(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpacked(link: str) -> bytes:
    too_large = _(
        "This link is too large to open: the limit is {most} characters, and {size} MB unpacked. "
        "Ask for the file instead.",
        most=whole(MAX_LINK_CHARACTERS),
        size=MAX_UNPACKED_LINK_BYTES >> 20,
    )
    damaged = _("This link is damaged or cut short. Copy all of it, or ask for a new one.")
    if len(link) > MAX_LINK_CHARACTERS:
        raise InputError(too_large)
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(link + "==="), MAX_UNPACKED_LINK_BYTES)
    except (ValueError, zlib.error) as error:
        raise InputError(damaged) from error
    if not unpacker.eof:  # zlib's checksum comes last
        raise InputError(too_large if unpacker.unconsumed_tail else damaged)
    return data
