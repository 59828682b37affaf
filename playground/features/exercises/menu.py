"""Exercises: drawing a new one, and printing sheets of them."""

import secrets
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from playground.features.exercises.generator import KINDS, exercise
from playground.features.exercises.worksheets import html_sheet, latex_sheet
from playground.scene.model import Scene
from playground.scene.record import Name, Record, changed
from playground.scene.view import PRACTICE
from playground.session.actions import Fill, Press
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Choice, Option, bind, offer, plain, row

Format: TypeAlias = Literal["html", "tex"]

FORMATS: dict[Format, str] = {"html": "HTML", "tex": "LaTeX"}
COUNTS = (2, 3, 4, 6, 10, 20, 30)


def _fresh(kind: str) -> Scene:
    return exercise(kind, secrets.randbits(32))


class NewExercise(Action, frozen=True):
    """Load a random exercise.

    It replaces the user's kernel and C, since its answer is tidy only under its own.
    """

    recipe: Name

    def run(self, session: Session) -> None:
        scene = _fresh(self.recipe).seen_as(session.scene.view)
        session.load(scene.viewed(**PRACTICE, hidden=True))


class SaveSheet(Action, frozen=True):
    format: Format

    def run(self, session: Session) -> None:
        scene = session.scene
        _save(session, lambda: [scene], self.format)


class AskVariants(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.dialog = VariantsDialog()
        session.prefer(menu="")


class Variants(Record, frozen=True):
    kind: Name = next(iter(KINDS))
    count: Annotated[int, Meta(ge=1, le=max(COUNTS))] = 4

    def scenes(self) -> list[Scene]:
        different = dict[Scene, None]()
        while len(different) < self.count:
            different[_fresh(self.kind)] = None
        return list(different)


class VariantsDialog(Dialog):
    variants = Variants()

    def title(self) -> str:
        return _("A sheet of variants")

    def blocks(self, session: Session) -> list[Block]:
        kind, count = self.variants.kind, self.variants.count
        counts = [Option(n, str(n)) for n in COUNTS]
        return [
            plain(_("New exercises of one kind, a page each, and then the working of each.")),
            row(
                Choice(_("Kind"), bind(Fill, "kind"), kind, _kinds(), "select", True),
                Choice(_("Variants"), bind(Fill, "count"), count, counts, "select", True),
            ),
            row(*(Button(title, Press(name)) for name, title in FORMATS.items())),
        ]

    def fill(self, session: Session, field: str, value: Any) -> None:
        self.variants = changed(self.variants, {field: value})

    def press(self, session: Session, name: str) -> None:
        session.dialog = None
        _save(session, self.variants.scenes, "tex" if name == "tex" else "html")


def _save(session: Session, scenes: Callable[[], list[Scene]], format: Format) -> None:
    write, mime = (html_sheet, "text/html") if format == "html" else (latex_sheet, "text/x-tex")
    session.save(f"svm-exercises.{format}", mime, lambda: write(scenes()).encode())


def _kinds() -> list[Option]:
    return [Option(kind, _(title)) for kind, title in KINDS.items()]


def in_data_menu(session: Session) -> list[Block]:
    buttons = [Button(_(title), NewExercise(kind)) for kind, title in KINDS.items()]
    return [offer(_("New exercise"), *buttons, style="exercises")]


def in_share_menu(session: Session) -> list[Block]:
    buttons = [Button(title, SaveSheet(name)) for name, title in FORMATS.items()]
    variants = Button(_("Variants…"), AskVariants())
    return [offer(_("Exercise sheet"), *buttons, variants)]
