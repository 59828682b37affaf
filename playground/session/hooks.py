"""The places where a feature can add to the page. A feature's own menu may declare more."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from playground.scene.outcome import Outcome
from playground.scene.preferences import Tool
from playground.session.feature import Hook
from playground.session.state import Session
from playground.ui.blocks import Block, Menu

BlocksHook: TypeAlias = Hook[Callable[[Session], list[Block]]]


class Offered(NamedTuple):
    """Which controls, tools and tabs the page shows. None means all of them."""

    controls: tuple[str, ...] | None = None  # each a `ControlName`, or one parameter's field
    tools: tuple[Tool, ...] | None = None
    tabs: tuple[str, ...] | None = None
    fixed: tuple[str, ...] = ()  # fields of the `View` whose controls are left out
    shows_undo: bool = True
    has_pages: bool = False  # Page Down and Page Up do something


HEADER = BlocksHook()  # the menus at the top
CARD = BlocksHook()  # above the controls, where a lesson's question stands
BESIDE_TABS = BlocksHook()  # after the row of tabs, above the open view
TOOLBAR = Hook[Callable[[Session, Outcome], list[Block]]]()  # above the canvas
OFFER = Hook[Callable[[Session], Offered | None]]()  # narrows the page, as a lesson's step does
OPEN_ADDRESS = Hook[Callable[[Session], None]]()  # opens what the page's URL names
OPEN_FILE = Hook[Callable[[Session, bytes], bool]]()  # says whether it has opened this file


def blocks_for(session: Session, hook: BlocksHook) -> list[Block]:
    """All that the features add at this place. One that fails does not take the others with it."""
    blocks: list[Block] = []
    for build in session.handlers(hook):
        with session.reporting():
            blocks += build(session)
    return blocks


def offered(session: Session) -> Offered:
    narrowed = (offer(session) for offer in session.handlers(OFFER))
    return next((offer for offer in narrowed if offer is not None), Offered())


def tool_in_use(session: Session) -> Tool:
    """The chosen tool, or the first that is on offer. Points can be dragged with any."""
    tool, tools = session.preferences.tool, offered(session).tools
    if tools is None or tool in tools or tool == session.taken_tool:
        return tool
    return tools[0] if tools else "select"


def menu(
    session: Session, name: str, label: str, fill: Callable[[Session], list[Block]], icon: str = ""
) -> Menu:
    """A menu, whose contents are built only while it is open."""
    if session.preferences.menu == name:
        with session.reporting():
            return Menu(name, label, fill(session), icon)
    return Menu(name, label, None, icon)
