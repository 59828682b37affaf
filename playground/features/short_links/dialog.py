"""Shows a short address and its QR code on the projector, and opens one that a student typed."""

import html
import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import msgspec
import segno
from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lessons.progress import Bookmark, open_page, running
from playground.features.short_links.store import open_store
from playground.limits import SAFE_ADDRESS_HOURS
from playground.scene.model import Scene
from playground.scene.record import Command, Record
from playground.session.state import Action, Dialog, Session
from playground.text.language import Locale, _, language_of
from playground.ui.blocks import Block, Button, Image, Text, offer, plain, prose

PARAMETER = "room"  # the URL parameter that holds the code, after a short address is redirected


class Destination(Record, frozen=True):
    """Where a short address leads: to a scene, or else to a step of a lesson."""

    scene: Scene | None
    step: Bookmark | None
    locale: Locale


def under_link(session: Session, command: Command) -> list[Block]:
    """The row that stands under a link, whose button sends `command` to show its short address."""
    blocks: list[Block] = []
    if is_local(session.address):
        blocks.append(plain(_("This address is localhost, so a phone cannot reach it."), "aside"))
    if open_store().is_shared or not session.among_copies:
        button = Button(_("Short address and QR code"), command)
        blocks.append(offer(_("For the room"), button))
    return blocks


class ShowShortLink(Action, frozen=True):
    """Show a short address for the scene, or for the question of the lesson's open step."""

    def run(self, session: Session) -> None:
        session.prefer(menu="")
        place = running(session)
        show(session, place and replace(place, page=place.page // 2 * 2))


def show(session: Session, step: Bookmark | None) -> None:
    """Store a lesson's step, or else the scene, and open the dialog with its short address."""
    destination = Destination(None if step else session.scene, step, session.locale)
    url = session.address + open_store().add(msgspec.json.encode(destination), session.token)
    # The least error correction gives the fewest, and so the largest, squares.
    picture = segno.make_qr(url, error="L").png_data_uri(scale=8)
    session.dialog = ShortLinkDialog(url, picture, is_lesson=step is not None)


@dataclass
class ShortLinkDialog(Dialog):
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


def open_address(session: Session) -> None:
    """Open the scene or the lesson that the code in the page's URL stands for, if it has one."""
    if PARAMETER not in session.parameters:
        return
    content = open_store().look_up(session.parameters[PARAMETER])
    try:
        destination = msgspec.json.decode(content or b"", type=Destination)
    except msgspec.DecodeError as error:  # there is none, or another version of the app wrote it
        unknown = _(
            "This short address is mistyped, or has expired. Check its six digits, or ask for a "
            "new one."
        )
        raise InputError(unknown) from error
    # As in a link, English and λ leave the choice to the visitor.
    language, notation = destination.locale
    if language != Locale().language and not language_of(session.parameters.get("lang", "")):
        session.prefer(language=language)
    if notation != Locale().notation and "notation" not in session.parameters:
        session.prefer(notation=notation)
    if destination.scene:
        session.load(destination.scene)
    elif step := destination.step:
        open_page(session, step)


def is_local(url: str) -> bool:
    """Whether this URL works only on the computer that runs the app."""
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
