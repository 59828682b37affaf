"""What stands around the picture: the tools, the menus, notices and dialogs."""

from collections.abc import Callable

from babel import Locale

from playground.features.data import menu as data
from playground.features.export import menu as sharing
from playground.features.lessons import menu as lessons
from playground.scene.edits import Clear, Pin, SetView, Zoom, ZoomToFit
from playground.scene.outcome import Outcome
from playground.scene.preferences import TOOLS, Prefer, Tool
from playground.session.actions import CancelTask, Close, Dismiss, Redo, Undo
from playground.session.state import Action, Dialog, Session
from playground.text.language import _, languages
from playground.text.markup import inline
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Group,
    Menu,
    Option,
    Progress,
    Switch,
    Table,
    plain,
    preference,
    viewing,
)

EVERYDAY_TOOLS: tuple[Tool, ...] = ("positive", "negative", "erase")
OTHER_TOOLS: tuple[Tool, ...] = ("select", "flip", "probe")
ZOOM = 1.5


def _menu(
    session: Session, name: str, label: str, fill: Callable[[], list[Block]], icon: str = ""
) -> Menu:
    if session.preferences.menu == name:
        with session.reporting():
            return Menu(name, label, fill(), icon)
    return Menu(name, label, None, icon)


def header(session: Session) -> list[Block]:
    if session.preferences.presenting:
        return [Button(_("Stop presenting"), Prefer({"presenting": False}), icon="close")]
    return [
        _menu(session, "lessons", _("Lessons"), lambda: lessons.menu(session)),
        _menu(session, "data", _("Data"), lambda: data.menu(session)),
        _menu(session, "share", _("Share"), lambda: sharing.menu(session)),
        Button(_("Present"), Prefer({"presenting": True}), style="quiet roomy"),
        _menu(session, "options", _("Options"), lambda: _options(session), "options"),
    ]


def _offered(session: Session) -> tuple[Tool, ...] | None:
    return session.tour.step.tools if session.tour else None


def tool_in_hand(session: Session) -> Tool:
    """A lesson's step has only the tools that it names. Points can always be dragged."""
    tool, offered = session.preferences.tool, _offered(session)
    if offered is None or tool in offered:
        return tool
    return offered[0] if offered else "select"


def toolbar(session: Session, outcome: Outcome) -> list[Block]:
    offered, tool = _offered(session), tool_in_hand(session)
    names = dict.fromkeys((*EVERYDAY_TOOLS, tool)) if offered is None else offered
    options = [Option(name, _(TOOLS[name]), icon=name) for name in names]
    tools: list[Block] = [Choice(_("Tools"), preference("tool"), tool, options)] if options else []
    past, future = bool(session.history.past), bool(session.history.future)
    if offered is None or past or future:
        tools.append(Button(_("Undo"), Undo() if past else None, icon="undo"))
        tools.append(Button(_("Redo"), Redo() if future else None, icon="redo"))
    if offered is None:
        tools.append(
            _menu(session, "tools", _("More tools"), lambda: _more_tools(session, outcome), "more")
        )
    return tools


def _more_tools(session: Session, outcome: Outcome) -> list[Block]:
    view, is_linear = session.scene.view, bool(outcome.kernel and outcome.kernel.is_linear)
    tools: list[Block] = [
        Button(
            _(TOOLS[name]), Prefer({"tool": name, "menu": ""}), name, style="item", shows_label=True
        )
        for name in OTHER_TOOLS
    ]
    axes: list[Block] = [
        Button(_("Zoom in"), Zoom(ZOOM), "zoom-in", style="item", shows_label=True),
        Button(_("Zoom out"), Zoom(1 / ZOOM), "zoom-out", style="item", shows_label=True),
        Button(_("Fit"), ZoomToFit(), "fit", style="item", shows_label=True),
        Button(_("Clear"), Clear(), "clear", style="item", shows_label=True, closes_menu=True),
    ]
    pin = Pin() if view.pinned or outcome.has_boundary else None
    marks: list[Block] = [
        Button(
            _("Unpin") if view.pinned else _("Pin"),
            pin,
            "pin",
            style="item",
            shows_label=True,
            closes_menu=True,
        ),
        Button(
            _("Try it yourself"),
            SetView({"tab": "Solution", "panel": "Try", "hidden": True}),
            "guess",
            style="item",
            shows_label=True,
            closes_menu=True,
        ),
        Switch(_("Hide the solution"), viewing("hidden"), view.hidden),
        Switch(_("Show new points"), viewing("shows_new"), view.shows_new),
        *(
            [Switch(_("Show the slacks"), viewing("slack_segments"), view.slack_segments)]
            if is_linear
            else []
        ),
        Switch(_("Snap to the grid"), viewing("snap"), view.snap),
    ]
    return [Group("columns", [Group("list", tools + axes), Group("list", marks)])]


def _options(session: Session) -> list[Block]:
    def choice(label: str, field: str, options: dict[str, str]) -> Choice:
        listed = [Option(value, title) for value, title in options.items()]
        value = getattr(session.preferences, field)
        return Choice(label, preference(field), value, listed, shows_label=True)

    names = {code: (Locale.parse(code).get_display_name() or code).title() for code in languages()}
    return [
        choice(_("Language"), "language", names),
        choice(_("Notation"), "notation", {"lambda": "λ, t, y(x)", "alpha": "α, y, f(x)"}),
        choice(
            _("Theme"), "theme", {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
        ),
        Button(_("Present"), Prefer({"presenting": True, "menu": ""}), style="cramped"),
        Button(_("Gestures and keys"), Help()),
    ]


def notices(session: Session) -> list[Block]:
    blocks: list[Block] = []
    if task := session.task:
        blocks.append(Group("notice", [Progress(task.label), Button(_("Cancel"), CancelTask())]))
    if (notice := session.notice) and (notice.is_error or not task):
        text = plain(notice.text, "warning" if notice.is_error else "")
        dismiss = Button(_("Dismiss"), Dismiss(), icon="close")
        blocks.append(Group("notice", [text, *notice.remedies, dismiss]))
    return blocks


def dialog(session: Session) -> list[Block]:
    if session.dialog is None:
        return []
    title = session.dialog.title()
    heading = Group(
        "row heading", [plain(title, "title"), Button(_("Close"), Close(), icon="close")]
    )
    return [Group("dialog", [heading, *session.dialog.blocks(session)], title, is_dialog=True)]


class Help(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.dialog = HelpDialog()
        session.prefer(menu="")


class HelpDialog(Dialog):
    def title(self) -> str:
        return _("Gestures and keys")

    def blocks(self, session: Session) -> list[Block]:
        gestures = _(
            "Click to place a point, and drag a point to move it. Drag empty space to pan; use the "
            "wheel or pinch to zoom. Hover over or tap a point for its numbers. Drag a 3-D view to "
            "turn it, or Tab to it and use the arrows, + and −."
        )
        keys = {
            "1 – 6": _("choose a tool: +1, −1, select, flip, erase, probe"),
            "← ↑ → ↓": _("move the selected point, or else the cursor; Shift for fine steps"),
            _("Enter"): _("use the tool at the cursor"),
            "N, P": _("select the next or the previous point"),
            _("F, Delete"): _("flip or erase the selected point"),
            "Esc": _("select nothing"),
            "+, −, 0": _("zoom in, zoom out, fit to the data"),
            "\\[, \\]": _("halve or double C"),
            "Ctrl+Z, Ctrl+Y": _("undo, redo"),
            _("Page Down, Page Up"): _("go forward or back in a lesson"),
        }
        rows = [[inline(f"**{key}**"), inline(what)] for key, what in keys.items()]
        return [plain(gestures), Table([_("key"), _("on the canvas")], rows, style="words")]
