"""Menu entries that open an exercise, new or by its code, and print the scene as a worksheet."""

import secrets
from typing import Any, Literal

from msgspec.structs import replace

from playground.errors import InputError
from playground.features.exercises.codes import EXAMPLE, Choices, ExerciseCode
from playground.features.exercises.generator import DEFAULT_SIZE, KINDS, exercise_of
from playground.features.exercises.homework.dialog import AskHomework
from playground.features.exercises.worksheets.as_html import html_document, html_section
from playground.features.exercises.worksheets.as_latex import latex_document
from playground.features.exercises.worksheets.pages import scene_pages
from playground.limits import MAX_NAME_CHARACTERS
from playground.scene.record import Name
from playground.scene.view import PRACTICE
from playground.session.actions import Fill, Press
from playground.session.history import Snapshot
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Field, bind, offer, plain, row


class NewExercise(Action, frozen=True):
    recipe: Name  # its kind

    def run(self, session: Session) -> None:
        _open(session, ExerciseCode.drawn(self.recipe, DEFAULT_SIZE, Choices(secrets.token_hex())))


class AskExerciseCode(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.dialog = CodeDialog()
        session.prefer(menu="")


class CodeDialog(Dialog):
    """Asks for an exercise's code, and opens the exercise as soon as the code is right."""

    text = fault = ""

    def title(self) -> str:
        return _("Open an exercise by its code")

    def blocks(self, session: Session) -> list[Block]:
        hint = _(
            "The code is at the top of the worksheet, and looks like {example}.", example=EXAMPLE
        )
        return [
            Field(_("Code"), bind(Fill, "code"), self.text, fault=self.fault),
            plain(self.fault, "warning") if self.fault else plain(hint, "muted"),
            row(Button(_("Open"), Press("open"))),
        ]

    def fill(self, session: Session, field: str, value: Any) -> None:
        self.text = str(value)[:MAX_NAME_CHARACTERS]
        self.press(session, "open")

    def press(self, session: Session, name: str) -> None:
        try:
            _open(session, ExerciseCode.read(self.text))
            session.dialog = None
        except InputError as error:
            self.fault = str(error)


class SaveWorksheet(Action, frozen=True):
    """Save the scene as a question, followed by its working."""

    format: Literal["html", "tex"]

    def run(self, session: Session) -> None:
        scene, is_html = session.scene, self.format == "html"

        def write() -> bytes:
            pages = scene_pages(scene)
            if is_html:
                return html_document(_("SVM exercises"), map(html_section, pages)).encode()
            return latex_document(pages).encode()

        session.save(
            f"svm-exercises.{self.format}", "text/html" if is_html else "text/x-tex", write
        )


def _open(session: Session, code: ExerciseCode) -> None:
    """It replaces the user's kernel and C, since its answer is tidy only under its own."""
    scene = exercise_of(code).scene.seen_as(session.scene.view)
    session.load(scene.viewed(**PRACTICE, hidden=True))


def open_address(session: Session) -> None:
    if "exercise" in session.parameters:
        _open(session, ExerciseCode.read(session.parameters["exercise"]))


def forget_outdated_code(session: Session, before: Snapshot) -> None:
    """Once the points or settings are changed, the code would no longer bring them back."""
    scene, attempt = session.scene, session.scene.view.attempt
    if not attempt.code or scene.problem == before.scene.problem:
        return
    try:
        is_current = exercise_of(ExerciseCode.read(attempt.code)).scene.problem == scene.problem
    except InputError:
        is_current = False
    if not is_current:
        session.scene = scene.viewed(attempt=replace(attempt, code=""))


def in_data_menu(session: Session) -> list[Block]:
    buttons = [Button(_(title), NewExercise(kind)) for kind, title in KINDS.items()]
    by_code = Button(_("By code…"), AskExerciseCode())
    return [offer(_("New exercise"), *buttons, by_code, style="exercises")]


def in_share_menu(session: Session) -> list[Block]:
    worksheets = Button("HTML", SaveWorksheet("html")), Button("LaTeX", SaveWorksheet("tex"))
    return [offer(_("Worksheet"), *worksheets, Button(_("Homework set…"), AskHomework()))]
