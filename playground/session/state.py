"""All that one visitor has made and chosen. It knows nothing of Streamlit, sockets or frames."""

import logging
import secrets
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from playground.errors import InputError, SolverLimitError
from playground.features.lessons.catalogue import Lesson
from playground.features.lessons.progress import LessonProgress
from playground.scene.edits import Change, Configure
from playground.scene.history import History
from playground.scene.model import Scene
from playground.scene.preferences import Preferences
from playground.scene.presets.loading import first_scene
from playground.scene.record import Command, changed
from playground.text.language import Locale, _, languages
from playground.ui.blocks import Block, Button

if TYPE_CHECKING:
    from playground.features.data.uploads import Uploads

CHOICES_KEPT = 200


class Action(Command, frozen=True):
    """A command that needs more than the scene. Defining one is enough for it to be understood."""

    def run(self, session: "Session") -> None:
        raise NotImplementedError


class Dialog:
    """Its controls have `bind(Fill, field)`, and its buttons send `Press(name)`."""

    def title(self) -> str:
        raise NotImplementedError

    def blocks(self, session: "Session") -> list[Block]:
        raise NotImplementedError

    def fill(self, session: "Session", field: str, value: Any) -> None:
        pass

    def press(self, session: "Session", name: str) -> None:
        pass


class Notice(NamedTuple):
    text: str
    is_error: bool = False
    remedies: tuple[Button, ...] = ()


@dataclass(eq=False)
class Task:
    """Slow work for an action. `compute` runs aside and must not touch the session."""

    label: str
    compute: Callable[[], Any]
    finish: Callable[[Any], None]


class Download(Struct, frozen=True):
    name: str
    mime: str
    data: bytes


class Session:
    def __init__(
        self, parameters: Mapping[str, str], address: str = "", among_copies: bool = False
    ) -> None:
        self.parameters, self.address = dict(parameters), address
        self.among_copies = among_copies  # a proxy shares the visitors among several servers
        self.token = secrets.token_hex()  # marks the short addresses that this visitor made
        self.scene, self.history = first_scene(), History()
        self.scene_id = 0  # rises whenever another scene takes this one's place
        self.preferences = Preferences()
        self.tour: LessonProgress | None = None
        self.notice: Notice | None = None
        self.dialog: Dialog | None = None
        self.task: Task | None = None
        self.download: Download | None = None
        self.upload: Uploads | None = None
        self.unfinished: dict[str, Dialog] = {}  # closed dialogs with typing in them
        self.draft = ""  # the lesson being written
        self._choices = deque[tuple[str, Any]](maxlen=CHOICES_KEPT)

    @property
    def reader(self) -> Locale:
        language = self.preferences.language
        return Locale(language if language in languages() else "en", self.preferences.notation)

    @property
    def chosen(self) -> dict[str, Any]:
        """The settings that the user set, as against those that came with the data."""
        settings = (self.tour.own_scene if self.tour else self.scene).problem.settings
        return {
            name: value for name, value in self._choices if getattr(settings, name, None) == value
        }

    @chosen.setter
    def chosen(self, settings: dict[str, Any]) -> None:
        self._choices = deque(settings.items(), CHOICES_KEPT)

    def edit(self, change: Change) -> None:
        self.show(change(self.scene))
        if isinstance(change, Configure) and not self.tour:
            settings = self.scene.problem.settings
            tunes_kernel = any(name in settings.entry.parameters for name in change.changes)
            names = [*change.changes, *["kernel"] * tunes_kernel]
            self._choices.extend((name, getattr(settings, name)) for name in names)

    def prefer(self, **changes: Any) -> None:
        self.preferences = changed(self.preferences, changes)

    def show(self, scene: Scene) -> None:
        """Go to another scene, as one step that can be undone."""
        if scene.problem != self.scene.problem:
            self.notice = None
            if not scene.problem.points and self.preferences.tool not in ("negative", "erase"):
                self.prefer(tool="positive")  # the status invites a click that places a point
        self.history.record(self.scene, scene)
        self.scene = scene

    def load(self, scene: Scene) -> None:
        """A whole scene. It ends a lesson, whose next step would replace it."""
        self.leave_lesson()
        self.show(scene)
        self.chosen = {}
        self._new_scene_id()

    def load_data(self, scene: Scene) -> None:
        """New points, under the settings that the user chose, and otherwise under their own."""
        self.leave_lesson()
        chosen = self.chosen
        self.load(Configure(chosen)(scene).seen_as(self.scene.view))
        self.chosen = chosen

    def tell(self, text: str, *remedies: Button, is_error: bool = False) -> None:
        self.notice = Notice(text, is_error, remedies)

    def save(self, name: str, mime: str, write: Callable[[], bytes]) -> None:
        """Write a file aside, and then hand it to the browser."""

        def finish(data: bytes) -> None:
            self.download = Download(name, mime, data)

        self.prefer(menu="")
        self.task = Task(_("Writing {name}…", name=name), write, finish)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input becomes a notice, and leaves the scene as it was."""
        try:
            yield
        except (InputError, SolverLimitError) as error:
            self.tell(str(error), is_error=True)
        except Exception:  # a fault of ours must not end the visit
            logging.getLogger(__name__).exception("A command or a part of the page failed")
            self.tell(_("Something went wrong. Your points are safe."), is_error=True)

    def start_lesson(self, name: str, lesson: Lesson) -> None:
        self.leave_lesson()
        self.tour = LessonProgress(name, lesson, self.scene, self.history)
        if lesson.notation and "notation" not in self.parameters:
            self.prefer(notation=lesson.notation)
        self.scene, self.history, self.notice = self.tour.scene(0), History(), None
        self._new_scene_id()

    def turn_to(self, page: int) -> None:
        if tour := self.tour:
            scene, attempt = tour.scene(page), self.scene.view.attempt
            is_same_step = page // 2 == tour.page // 2
            is_same_task = is_same_step and scene.view.attempt == tour.scene(tour.page).view.attempt
            if is_same_task and scene.problem.points == self.scene.problem.points:
                scene = scene.viewed(attempt=attempt)  # the class's attempt stays beside the answer
            self._depart(tour, scene, History())
            tour.page, self.notice = page, None

    def leave_lesson(self) -> None:
        if tour := self.tour:
            self._depart(tour, tour.own_scene, tour.own_history)
            self.tour = None

    def _depart(self, tour: LessonProgress, scene: Scene, history: History) -> None:
        """Leave a lesson's page. If the user has changed its scene, Undo brings that back."""
        if self.scene.problem != tour.scene(tour.page).problem:
            history.record(self.scene, scene)
        self.scene, self.history = scene, history
        self._new_scene_id()

    def _new_scene_id(self) -> None:
        self.scene_id, self.task = self.scene_id + 1, None
        self.preferences = replace(self.preferences, menu="")
