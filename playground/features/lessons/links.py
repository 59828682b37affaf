"""Links that open a lesson: `?lesson=` names one of the server's, and `?course=` carries a file."""

from playground.features.export.menu import address
from playground.features.lessons import progress
from playground.features.lessons.progress import Bookmark
from playground.limits import MAX_LINK_CHARACTERS
from playground.scene import files
from playground.session.state import Session
from playground.text.language import _
from playground.ui.blocks import Block, Copy, plain


def open_address(session: Session) -> None:
    if "course" in session.parameters:
        progress.open_file(session, files.unpacked(session.parameters["course"]))
    elif "lesson" in session.parameters:
        progress.open_page(session, Bookmark(session.parameters["lesson"]))


def link_block(session: Session, place: Bookmark) -> Block:
    """A link to the start of this lesson, or why it has none."""
    if not place.file:
        link = address(session, lesson=place.name)
    elif len(packed := files.packed(place.file.encode())) <= MAX_LINK_CHARACTERS:
        link = address(session, course=packed)
    else:
        return plain(_("This lesson is too large for a link. Share the file instead."))
    return Copy(_("Link to this lesson"), link, _("Copy lesson link"), _("Copied"))


def in_share_menu(session: Session) -> list[Block]:
    place = progress.running(session)
    return [link_block(session, place)] if place else []
