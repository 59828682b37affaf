"""The server's own lessons: one for each `.toml` file in `playground/lessons/`."""

from functools import lru_cache
from pathlib import Path

from playground.errors import InputError
from playground.features.lessons.format.model import Lesson, OwnLesson
from playground.features.lessons.format.reading import ParsedLesson, decoded, read
from playground.text.language import Locale, _, current_locale

FOLDER = Path(__file__).parents[2] / "lessons"


def read_lesson(path: Path) -> Lesson:
    """A file of the owner's, which has no limits but a scene's."""
    return _read(path).lesson


def _read(path: Path) -> ParsedLesson:
    try:
        return read(decoded(path.read_bytes()), OwnLesson)
    except InputError as error:
        raise InputError(
            _("The lesson file {name} cannot be used. {why}", name=path.name, why=error)
        ) from error


def catalogue() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, in order, and what is wrong with any of the files."""
    paths = filter(Path.is_file, sorted(FOLDER.glob("[!.]*.toml")))  # editors leave hidden ones
    files = tuple((path, path.stat().st_mtime) for path in paths)
    return _catalogue(files, current_locale())


@lru_cache(maxsize=8)
def _catalogue(
    files: tuple[tuple[Path, float], ...], _locale: Locale
) -> tuple[dict[str, Lesson], list[str]]:
    """Keyed by the files' times, so that a teacher's edit shows without a restart."""
    lessons, faults = {}, []
    for path, _time in files:
        try:
            lessons[path.stem], warnings = _read(path)
        except (InputError, OSError) as error:
            faults.append(str(error))
        else:
            faults += [
                _("Check the lesson file {name}. {why}", name=path.name, why=why)
                for why in warnings[:1]
            ]
    return dict(sorted(lessons.items(), key=lambda item: item[1].order)), faults


def lesson_named(name: str) -> Lesson:
    lessons = catalogue()[0]
    if name not in lessons:
        raise InputError(
            _("There is no lesson named “{name}”. Choose one under Lessons.", name=name[:60])
        )
    return lessons[name]
