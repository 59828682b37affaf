"""What offline pages add to the Share menu."""

from playground.features.export.menu import BESIDE_SCENE_FILE
from playground.features.lessons.format.model import Lesson
from playground.features.lessons.format.writing import file_name
from playground.features.lessons.progress import running
from playground.features.offline.page import lesson_page, scene_page
from playground.scene.outcome import solve
from playground.session.feature import Feature
from playground.session.state import Action, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button


class SavePage(Action, frozen=True):
    """Download the scene as an offline page."""

    def run(self, session: Session) -> None:
        problem, view = session.scene.problem, session.scene.view
        session.save("svm-scene.html", "text/html", lambda: scene_page(solve(problem), view))


class SaveLessonPage(Action, frozen=True):
    """Download the running lesson as an offline page."""

    def run(self, session: Session) -> None:
        if place := running(session):
            save_lesson_page(session, place.lesson)


def save_lesson_page(session: Session, lesson: Lesson) -> None:
    session.save(file_name(lesson, "html"), "text/html", lambda: lesson_page(lesson))


def _buttons(session: Session) -> list[Block]:
    lesson = [Button(_("Offline lesson"), SaveLessonPage())] if running(session) else []
    return [Button(_("Offline page"), SavePage()), *lesson]


FEATURE = Feature(commands=(SavePage, SaveLessonPage), hooks=(BESIDE_SCENE_FILE.calls(_buttons),))
