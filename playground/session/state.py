"""All that one visitor has made and chosen. It knows nothing of hosts, frames or features."""

import logging
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

from playground.errors import InputError, SolverLimitError
from playground.scene.edits import Change, Configure
from playground.scene.model import Scene
from playground.scene.preferences import Preferences
from playground.scene.presets.loading import first_scene
from playground.scene.record import Command, changed
from playground.scene.settings import Settings
from playground.session.feature import Feature, Function, Hook, StateKey, Value
from playground.session.history import History, Snapshot
from playground.session.messages import Compute, Download, Notice, Task
from playground.text.language import Locale, _, languages
from playground.ui.blocks import Block, Button

Layout: TypeAlias = Literal["full", "canvas"]  # "canvas" has no menus and no views

# Called just before other data take the scene's place.
BEFORE_LOAD = Hook[Callable[["Session"], None]]()
# Called after each command, with the state before it. What it changes joins the same undo step.
AFTER_COMMAND = Hook[Callable[["Session", Snapshot], None]]()
# Called once the tab's copy of an earlier session has been restored.
AFTER_RESTORE = Hook[Callable[["Session"], None]]()


class Action(Command, frozen=True):
    """A command that needs the session, and not only the scene. List it in a `Feature`."""

    def run(self, session: "Session") -> None:
        raise NotImplementedError


class Dialog:
    """A modal dialog. Its controls have `bind(Fill, field)`, and its buttons send `Press(name)`."""

    def title(self) -> str:
        raise NotImplementedError

    def blocks(self, session: "Session") -> list[Block]:
        raise NotImplementedError

    def fill(self, session: "Session", field: str, value: Any) -> None:
        pass

    def press(self, session: "Session", name: str) -> None:
        pass


class Session:
    """One playground's state. A host makes one, and a `Connection` then drives it.

    `views` names the tabs to offer, and None means all. `parameters` and `address` are the page's
    URL. `among_copies` says that a proxy shares the visitors among several servers.
    """

    def __init__(
        self,
        features: Sequence[Feature] = (),
        scene: Scene | None = None,
        *,
        views: Sequence[str] | None = None,
        layout: Layout = "full",
        parameters: Mapping[str, str] | None = None,
        address: str = "",
        among_copies: bool = False,
    ) -> None:
        self.features, self.views, self.layout = tuple(features), views, layout
        self.parameters, self.address = dict(parameters or {}), address
        self.among_copies = among_copies
        self.token = secrets.token_hex()  # tells this visitor's things from those of others
        self.scene, self.history = scene or first_scene(), History()
        self.scene_id = 0  # rises whenever another scene takes this one's place
        self.chosen: tuple[str, ...] = ()  # the settings that the user set, and the data did not
        self.states: dict[StateKey[Any], Any] = {}
        self.preferences = Preferences()
        self.taken_tool = ""  # by the user, in this scene; it works even if it is not on offer
        self.notice: Notice | None = None
        self.dialog: Dialog | None = None
        self.task: Task | None = None
        self.download: Download | None = None

    def __getitem__(self, key: StateKey[Value]) -> Value | None:
        return self.states.get(key)

    def __setitem__(self, key: StateKey[Value], value: Value | None) -> None:
        self.states[key] = value

    @property
    def has_views(self) -> bool:
        return self.layout == "full" and (self.views is None or len(self.views) > 0)

    @property
    def state_keys(self) -> list[StateKey[Any]]:
        return [key for feature in self.features for key in feature.state]

    def handlers(self, hook: Hook[Function]) -> list[Function]:
        """The functions that the features have given this hook, in the features' order."""
        entries = (entry for feature in self.features for entry in feature.hooks)
        return [function for its_hook, function in entries if its_hook is hook]

    @property
    def locale(self) -> Locale:
        language = self.preferences.language
        return Locale(language if language in languages() else "en", self.preferences.notation)

    def prefer(self, **changes: Any) -> None:
        self.preferences = changed(self.preferences, changes)

    def snapshot(self) -> Snapshot:
        undone = {key.name: self[key] for key in self.state_keys if key.is_undone and self[key]}
        return Snapshot(self.scene, self.chosen, undone)

    def return_to(self, snapshot: Snapshot) -> None:
        self.scene, self.chosen, self.notice = snapshot.scene, snapshot.chosen, None
        self.states |= {k: snapshot.states.get(k.name) for k in self.state_keys if k.is_undone}

    @contextmanager
    def undo_step(self) -> Iterator[None]:
        """Whatever is done inside becomes one step, or is taken back whole if it fails."""
        before, notice = self.snapshot(), self.notice
        try:
            yield
            for follow in self.handlers(AFTER_COMMAND):
                follow(self, before)
        except Exception:
            self.return_to(before)
            raise
        if self.scene.problem != before.scene.problem and self.notice is notice:
            self.notice = None  # it was about the earlier problem
        self.history.record(before, self.snapshot())

    def edit(self, change: Change) -> None:
        """Apply a change to the scene, and note which settings the user has thereby chosen."""
        was, self.scene = self.scene.problem.settings, change(self.scene)
        now = self.scene.problem.settings
        names = [name for name in now.__struct_fields__ if getattr(now, name) != getattr(was, name)]
        if isinstance(change, Configure):
            names += [name.partition(".")[0] for name in change.changes]
        if any(parameter.field in names for parameter in now.spec.parameters):
            names.append("kernel")
        self.chosen = tuple(dict.fromkeys((*self.chosen, *names)))

    def with_choices(self, settings: Settings) -> Settings:
        """These settings, but for those that the user has chosen."""
        own = self.scene.problem.settings
        return changed(settings, {name: getattr(own, name) for name in self.chosen})

    def replace_scene(self, scene: Scene) -> None:
        """Show another scene. Gestures and typed text that were meant for this one are dropped."""
        self.scene, self.scene_id, self.task = scene, self.scene_id + 1, None
        self.taken_tool = ""
        self.prefer(menu="")

    def load(self, scene: Scene) -> None:
        """Open a whole scene, with its own settings."""
        self._before_load()
        self.replace_scene(scene)
        self.chosen = ()

    def load_data(self, scene: Scene) -> None:
        """Open new points, under the settings that the user chose and otherwise their own."""
        self._before_load()
        settings = self.with_choices(scene.problem.settings)
        self.replace_scene(scene.under(settings).seen_as(self.scene.view))

    def _before_load(self) -> None:
        for prepare in self.handlers(BEFORE_LOAD):
            prepare(self)

    def tell(self, text: str, *remedies: Button, is_error: bool = False) -> None:
        self.notice = Notice(text, is_error, remedies)

    def save(self, name: str, mime: str, write: Compute[bytes]) -> None:
        """Write a file in the background, and then give it to the browser."""

        def finish(data: bytes) -> None:
            self.download = Download(name, mime, data)

        self.prefer(menu="")
        self.task = Task(_("Writing {name}…", name=name), write, finish)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns an error into a notice."""
        try:
            yield
        except (InputError, SolverLimitError) as error:
            self.tell(str(error), is_error=True)
        except Exception:  # a fault of ours must not end the session
            logging.getLogger(__name__).exception("A command or a part of the page failed")
            self.tell(_("Something went wrong. Your points are safe."), is_error=True)
