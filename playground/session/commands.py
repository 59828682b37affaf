"""Every command that a session understands, and how one is decoded and carried out."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

import msgspec
from msgspec.structs import replace

from playground.errors import InputError
from playground.scene import edits
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import LoadPreset
from playground.scene.record import Command
from playground.scene.settings import Settings
from playground.session import actions
from playground.session.feature import Feature
from playground.session.hooks import offered
from playground.session.presets import UsePresetSettings, load_preset
from playground.session.restore import OpenAddress, Restore, RestoreLasting
from playground.session.state import Action, Session
from playground.session.typed_number import TypedNumber
from playground.text.language import _

# Each feature lists its own.
CORE_COMMANDS: tuple[type[Command], ...] = (
    edits.Add,
    edits.Move,
    edits.Flip,
    edits.Erase,
    edits.Select,
    edits.Clear,
    edits.Swap,
    edits.Regenerate,
    edits.Configure,
    edits.SetPenalty,
    edits.SetView,
    edits.Zoom,
    edits.ZoomToFit,
    edits.Pin,
    edits.ToggleMark,
    edits.MoveHandle,
    edits.SetMultiplier,
    actions.Undo,
    actions.Redo,
    actions.Dismiss,
    actions.CancelTask,
    actions.DownloadDone,
    actions.Fill,
    actions.Press,
    actions.Close,
    LoadPreset,
    UsePresetSettings,
    Prefer,
    TypedNumber,
    OpenAddress,
    Restore,
    RestoreLasting,
)


def commands(features: Sequence[Feature]) -> tuple[type[Command], ...]:
    return (*CORE_COMMANDS, *(command for feature in features for command in feature.commands))


@cache
def _decoder(kinds: tuple[type[Command], ...]) -> "msgspec.json.Decoder[Command]":
    return msgspec.json.Decoder(reduce(or_, kinds))


def decode(session: Session, text: bytes | msgspec.Raw) -> Command:
    """Raises InputError if it is not a command of this session's."""
    try:
        return _decoder(commands(session.features)).decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            _(
                "That change could not be made: a value in it is out of range. If this keeps "
                "happening, reload the page."
            )
        ) from error


def run(session: Session, command: Command) -> None:
    """Carry a command out, as one undo step."""
    if isinstance(command, actions.Undo | actions.Redo | Restore | RestoreLasting):
        command.run(session)  # these set the state, and are no change to it
        return
    with session.undo_step():
        _apply(session, command)


def _apply(session: Session, command: Command) -> None:
    match command:
        case edits.Clear() if offered(session).controls is None:
            _start_afresh(session)
        case edits.Change():
            session.edit(command)
        case Action():
            command.run(session)
        case Prefer(changes=changes):
            session.prefer(**changes)
            session.taken_tool = changes.get("tool", session.taken_tool)
        case LoadPreset(preset=name):
            load_preset(session, name)
        case TypedNumber(command=kind):
            meant = {"kind": kind, "changes": command.changes(session)}
            _apply(session, decode(session, msgspec.json.encode(meant)))


def _start_afresh(session: Session) -> None:
    """Clear the canvas, and keep only the settings that the user chose.

    Standardising goes too, since it was for the units of the points that have gone.
    """
    session.chosen = tuple(name for name in session.chosen if name != "standardize")
    settings, cleared = session.with_choices(Settings()), edits.Clear()(session.scene)
    session.scene = replace(cleared, problem=replace(cleared.problem, settings=settings))
    session.prefer(tool="positive")
