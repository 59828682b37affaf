"""`svm-playground export FILE --output OUT.html`: a page that needs no server and no network."""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits

from playground.cli.fit import BAD_INPUT, EXIT_CODES, LIMIT
from playground.cli.loading import add_table_flags, cannot_read, cannot_write, load, say
from playground.cli.settings import add_settings_flags, overridden, with_weights_joined
from playground.errors import InputError, SolverLimitError
from playground.features.lessons.catalogue import read_lesson
from playground.features.offline import page as offline
from playground.scene import descriptions
from playground.scene.outcome import solve
from playground.text.language import NOTATIONS, Locale, _, languages, writing_for

FOR_ANY_FILE = ("file", "output", "lang", "notation")


def run_export(arguments: list[str]) -> int:
    flags = _parser().parse_args(with_weights_joined(arguments))
    with writing_for(Locale(flags.lang, flags.notation or "lambda")), threadpool_limits(1):
        try:
            _require_apart(flags.output, flags.file)
            return _lesson(flags) if flags.file.suffix.lower() == ".toml" else _scene(flags)
        except (InputError, SolverLimitError) as error:
            say(str(error))
            return BAD_INPUT if isinstance(error, InputError) else LIMIT


def _scene(flags: argparse.Namespace) -> int:
    scene = load([flags.file], flags).scene
    scene = scene.under(overridden(scene.problem.settings, flags))
    outcome = solve(scene.problem)
    if outcome.solution is None:
        say(outcome.reason)
        return EXIT_CODES.get(outcome.state, BAD_INPUT)
    if caveat := descriptions.caveat(outcome.solution):
        say(caveat)
    return _write(flags.output, offline.scene_page(outcome, scene.view))


def _lesson(flags: argparse.Namespace) -> int:
    default = _parser().get_default
    if any(name not in FOR_ANY_FILE and default(name) != it for name, it in vars(flags).items()):
        raise InputError(_("A lesson has its own points and settings: drop the flags for them."))
    try:
        lesson = read_lesson(flags.file)
    except OSError as error:
        raise cannot_read(flags.file, error) from error
    with writing_for(Locale(flags.lang, flags.notation or lesson.notation or "lambda")):
        return _write(flags.output, offline.lesson_page(lesson))


def _require_apart(output: Path, source: Path) -> None:
    if output.resolve() == source.resolve():
        raise InputError(_("The page would replace {path}. Give another --output.", path=source))


def _write(path: Path, page: bytes) -> int:
    try:
        path.write_bytes(page)
    except OSError as error:
        raise cannot_write(path, error) from error
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-playground export",
        description="Write a table, a scene or a lesson as one HTML file that works offline.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a table, a scene, or a lesson (.toml)")
    add("--output", metavar="OUT.html", type=Path, required=True)
    add("--lang", choices=languages(), default="en", help="default: en")
    add("--notation", choices=NOTATIONS, help="default: a lesson's own, or else lambda")
    add_settings_flags(parser)
    add_table_flags(parser)
    return parser
