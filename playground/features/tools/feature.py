"""The toolbar: the tools that act on points, Undo, Clear, and a menu with the rest."""

from playground.scene.attempt_values import task_of
from playground.scene.edits import Clear, Pin, SetView, Zoom, ZoomToFit
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, posed
from playground.scene.preferences import TOOLS, Prefer, Tool
from playground.scene.record import Command
from playground.scene.view import PRACTICE
from playground.session import hooks
from playground.session.actions import Redo, Undo
from playground.session.feature import Feature
from playground.session.history import Snapshot
from playground.session.state import AFTER_COMMAND, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Choice, Group, Option, Switch, preference, viewing

EVERYDAY_TOOLS: tuple[Tool, ...] = ("positive", "negative", "erase")
OTHER_TOOLS: tuple[Tool, ...] = ("select", "flip", "probe")
ZOOM = 1.5


def toolbar(session: Session, outcome: Outcome) -> list[Block]:
    offered, tool = hooks.offered(session), hooks.tool_in_use(session)
    listed = EVERYDAY_TOOLS if offered.tools is None else offered.tools
    is_shown = offered.tools is None or tool == session.taken_tool
    names = dict.fromkeys((*listed, tool)) if is_shown else listed
    options = [Option(name, _(TOOLS[name]), icon=name) for name in names]
    blocks: list[Block] = [Choice(_("Tools"), preference("tool"), tool, options)] if options else []
    if offered.shows_undo:
        # The browser disables these, since only it knows of edits that are still on their way.
        blocks.append(Button(_("Undo"), Undo(), icon="undo"))
        blocks.append(Button(_("Redo"), Redo(), icon="redo", hides_if_disabled=True))
    if offered.tools is None:
        blocks.append(Button(_("Clear"), Clear(), style="quiet"))
        more = _("More tools")
        blocks.append(hooks.menu(session, "tools", more, lambda s: _more(s, outcome), "more"))
    return blocks


def _item(label: str, command: Command | None, icon: str, closes_menu: bool = False) -> Button:
    return Button(label, command, icon, style="item", shows_label=True, closes_menu=closes_menu)


def _more(session: Session, outcome: Outcome) -> list[Block]:
    view = session.scene.view
    left: list[Block] = [
        *(_item(_(TOOLS[name]), Prefer({"tool": name, "menu": ""}), name) for name in OTHER_TOOLS),
        _item(_("Zoom in"), Zoom(ZOOM), "zoom-in"),
        _item(_("Zoom out"), Zoom(1 / ZOOM), "zoom-out"),
        _item(_("Fit"), ZoomToFit(), "fit"),
    ]
    pin = Pin() if view.pinned or outcome.has_boundary else None
    right: list[Block] = [_item(_("Unpin") if view.pinned else _("Pin"), pin, "pin", True)]
    if session.has_views and (session.views is None or PRACTICE["tab"] in session.views):
        right.append(
            _item(_("Try it yourself"), SetView({**PRACTICE, "hidden": True}), "guess", True)
        )
    right.append(Switch(_("Hide the solution"), viewing("hidden"), view.hidden))
    right.append(Switch(_("Show new points"), viewing("shows_new"), view.shows_new))
    if outcome.kernel and outcome.kernel.is_linear:
        right.append(Switch(_("Show the slacks"), viewing("slack_segments"), view.slack_segments))
        right.append(Switch(_("Show the convex hulls"), viewing("hulls"), view.hulls))
    right.append(Switch(_("Snap to the grid"), viewing("snap"), view.snap))
    return [Group("columns", [Group("list", left), Group("list", right)])]


def _practice_tool(scene: Scene) -> Tool | None:
    """The tool for the student's attempt, with which a stray click adds no point."""
    if not (scene.view.is_practice and scene.problem.points):
        return None
    return "guess" if task_of(posed(scene.problem), scene.view) == "marks" else "select"


def _pick_tool(session: Session, before: Snapshot) -> None:
    """Change the tool when an attempt begins or ends, and when the last point has gone."""
    was, now = before.scene, session.scene
    if was is now:
        return
    earlier, wanted, tool = _practice_tool(was), _practice_tool(now), session.preferences.tool
    if wanted and (wanted != earlier or now.view.hidden > was.view.hidden):
        session.prefer(tool=wanted)
    elif (not wanted and tool in (earlier, "guess")) or (
        was.problem.points and not now.problem.points
    ):
        session.prefer(tool="positive")


FEATURE = Feature(hooks=(hooks.TOOLBAR.calls(toolbar), AFTER_COMMAND.calls(_pick_tool)))
