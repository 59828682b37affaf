"""A short address and a coarse QR code, to put on the projector for a room full of phones."""

import html
import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import msgspec
import segno

from playground.errors import InputError
from playground.features.lessons.progress import Bookmark, LessonProgress
from playground.features.short_links.store import book
from playground.limits import SAFE_ADDRESS_HOURS
from playground.scene.model import Scene
from playground.scene.presets.loading import first_scene
from playground.scene.record import Command, Record
from playground.session.state import Action, Dialog, Session
from playground.text.language import Locale, _
from playground.ui.blocks import Block, Button, Image, Text, offer, plain, prose

PARAMETER = "room"  # of the page's address. A short address redirects to it


class Destination(Record, frozen=True):
    """Where a short address leads: to a scene, or else to a step of a lesson."""

    scene: Scene | None
    step: Bookmark | None
    reader: Locale


def under_link(session: Session, command: Command) -> list[Block]:
    """`command` shows the short address of what the link opens."""
    blocks: list[Block] = []
    if is_local(session.address):
        blocks.append(plain(_("This address is localhost, so a phone cannot reach it."), "aside"))
    if book().is_shared or not session.among_copies:
        button = Button(_("Short address and QR code"), command)
        blocks.append(offer(_("For the room"), button))
    return blocks


class ShowToRoom(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.prefer(menu="")
        if tour := session.tour:
            show(session, Bookmark(tour.name, tour.page // 2 * 2, first_scene(), tour.file))
        else:
            show(session, None)


def show(session: Session, step: Bookmark | None) -> None:
    """The address of a lesson's step, or else of the scene."""
    destination = Destination(None if step else session.scene, step, session.reader)
    url = session.address + book().add(msgspec.json.encode(destination), session.token)
    # The least error correction gives the fewest, and so the largest, squares.
    picture = segno.make_qr(url, error="L").png_data_uri(scale=8)
    session.dialog = RoomDialog(url, picture, is_lesson=step is not None)


@dataclass
class RoomDialog(Dialog):
    url: str
    picture: str
    is_lesson: bool

    def title(self) -> str:
        return _("Join the lesson at this step") if self.is_lesson else _("Open this scene")

    def blocks(self, session: Session) -> list[Block]:
        typed = self.url.removeprefix("http://")
        lasts = _(
            "This address lasts while the server runs. If space runs out, it may go after {hours} "
            "hours unused.",
            hours=SAFE_ADDRESS_HOURS,
        )
        unreachable = _(
            "This address is localhost, so a phone cannot reach it. For a class, start the app "
            "with `--server.address 0.0.0.0` and open it by this computer's network address."
        )
        return [
            *([prose(unreachable, "warning")] if is_local(self.url) else []),
            Text(f'<p style="--letters: {len(typed)}">{html.escape(typed)}</p>', "address"),
            Image(self.picture, _("QR code of this address"), "qr"),
            plain(lasts, "muted"),
        ]


def follow(session: Session) -> None:
    if PARAMETER not in session.parameters:
        return
    content = book().look_up(session.parameters[PARAMETER])
    try:
        destination = msgspec.json.decode(content or b"", type=Destination)
    except msgspec.DecodeError as error:  # there is none, or another version of the app wrote it
        unknown = _(
            "This short address is mistyped, or has expired. Check its six digits, or ask for a "
            "new one."
        )
        raise InputError(unknown) from error
    # As in a link, English and λ leave the choice to the visitor.
    language, notation = destination.reader
    if language != Locale().language and "lang" not in session.parameters:
        session.prefer(language=language)
    if notation != Locale().notation and "notation" not in session.parameters:
        session.prefer(notation=notation)
    if destination.scene:
        session.load(destination.scene)
    elif step := destination.step:
        session.start_lesson(step.name, LessonProgress.at(step).lesson)
        if tour := session.tour:
            tour.file = step.file
            session.turn_to(min(step.page, tour.last_page))


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
