"""All the files of a homework set, the same from the page and from the command."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from playground.errors import InputError
from playground.features.exercises.generator import DEFAULT_SIZE
from playground.features.exercises.homework.key import key_csv
from playground.features.exercises.homework.moodle import cloze_question, moodle_xml
from playground.features.exercises.homework.roster import Student
from playground.features.exercises.homework.subquestions import SUBQUESTIONS, AskedPart
from playground.features.exercises.homework.variants import Variant, variants
from playground.features.exercises.worksheets.as_html import html_document, html_section
from playground.features.exercises.worksheets.as_latex import latex_document
from playground.features.exercises.worksheets.pages import Page, question_page, solution_page
from playground.limits import MAX_EXERCISES
from playground.scene.files import to_json
from playground.tables.rows import paced
from playground.text.language import _


@dataclass(frozen=True)
class Homework:
    """All that a set depends on, besides the language and the notation."""

    kind: str
    seed: int
    count: int = 0  # at least; every student gets one
    size: int = DEFAULT_SIZE  # points in each exercise
    asked: tuple[str, ...] = tuple(SUBQUESTIONS)
    students: tuple[Student, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.total <= MAX_EXERCISES or self.count < 0:
            raise InputError(_("A set has 1 to {most} exercises.", most=MAX_EXERCISES))
        if not self.asked:
            raise InputError(_("Choose at least one thing to ask for."))

    @property
    def total(self) -> int:
        return max(self.count, len(self.students))


class Batch(NamedTuple):
    """Some files of a set."""

    contents: dict[str, bytes]  # by relative path, which never holds a student's name
    notes: list[str]  # for the lecturer
    share: float  # of the whole set that is done


def homework_files(homework: Homework) -> Iterator[Batch]:
    """Each exercise's own files in turn, and then those that hold all the exercises."""
    asked = [entry for name, entry in SUBQUESTIONS.items() if name in homework.asked]
    made, quiz = list[Variant](), []
    printed: dict[str, list[tuple[Page, str]]] = {"questions": [], "solutions": []}
    kind, size, seed = homework.kind, homework.size, homework.seed
    for variant in variants(kind, size, seed, homework.students, homework.count):
        parts = [entry.of(variant) for entry in asked]
        contents = {f"scenes/{variant.file_name}.json": to_json(variant.exercise.scene)}
        for folder, page in zip(printed, _pages(variant, parts), strict=True):
            section = html_section(page)
            printed[folder].append((page, section))
            document = html_document(page.title, [section])
            contents[f"{folder}/{variant.file_name}.html"] = document.encode()
        quiz.append(cloze_question(variant, parts))
        made.append(variant)
        yield Batch(contents, [variant.note] if variant.note else [], len(made) / homework.total)

    contents = {"key.csv": key_csv(made, seed)}
    contents["moodle.xml"] = moodle_xml(f"SVM {kind} {size} {seed}", quiz)
    for name, title in zip(printed, (_("SVM exercises"), _("Solutions")), strict=True):
        pages, sections = zip(*printed[name], strict=True)
        contents[f"{name}.html"] = html_document(title, sections).encode()
        contents[f"{name}.tex"] = latex_document(paced(pages, 1)).encode()
    yield Batch(contents, [], 1.0)


def _pages(variant: Variant, parts: list[AskedPart]) -> tuple[Page, Page]:
    """A student's pages bear no number, since a late student may shift the numbers."""
    outcome, (code, scene, _new_point) = variant.outcome, variant.exercise
    asking, answering = _("Exercise"), _("Solution")
    if not (student := str(variant.student)):
        asking = _("Exercise {number}", number=variant.number)
        answering = _("Solution of exercise {number}", number=variant.number)
    question = question_page(asking, outcome, scene.view, [part.question for part in parts])
    solution = solution_page(answering, outcome, scene.view, [part.answer for part in parts])
    heading = " · ".join(filter(None, (student, _("Code {code}", code=code))))
    return question._replace(heading=heading), solution._replace(heading=heading)
