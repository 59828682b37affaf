"""`svm-playground exercises --output DIR`: a homework set, with its solutions and key."""

import argparse
import re
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from playground.cli.fit import BAD_INPUT
from playground.cli.loading import cannot_write, read_file, say
from playground.errors import InputError
from playground.features.exercises.codes import SIZES, new_seed
from playground.features.exercises.generator import DEFAULT_SIZE, KINDS
from playground.features.exercises.homework.files import Homework, homework_files
from playground.features.exercises.homework.roster import Roster, read_roster
from playground.features.exercises.homework.subquestions import SUBQUESTIONS
from playground.limits import MAX_EXERCISES
from playground.text.language import (
    NOTATIONS,
    Locale,
    _,
    language_of,
    languages,
    ngettext,
    writing_for,
)

NUMBERED_FILE = re.compile(r"(questions|solutions)/\d{3}\.html|scenes/\d{3}\.json")


def run_exercises(arguments: list[str]) -> int:
    flags = _parser().parse_args(arguments)
    with writing_for(Locale(flags.lang, flags.notation)), threadpool_limits(1):
        try:
            _make(flags)
        except InputError as error:
            say(str(error))
            return BAD_INPUT
        except OSError as error:
            say(str(cannot_write(flags.output, error)))
            return BAD_INPUT
    return 0


def _make(flags: argparse.Namespace) -> None:
    if flags.count is None and flags.roster is None:
        raise InputError(
            _("Say how many exercises with --count, or give a class list with --roster.")
        )
    folder: Path = flags.output
    if folder.exists() and any(folder.iterdir()) and not flags.overwrite:
        raise InputError(
            _(
                "{path} already has files in it. Give another --output, or add --overwrite to "
                "replace the set that is there.",
                path=folder,
            )
        )
    roster = read_roster(read_file(flags.roster)) if flags.roster else Roster()
    for note in roster.notes:
        say(note)
    seed = new_seed() if flags.seed is None else flags.seed
    asked = tuple(flags.questions)
    homework = Homework(flags.kind, seed, flags.count or 0, flags.points, asked, roster.students)
    contents, notes = dict[str, bytes](), list[str]()
    for batch in homework_files(homework):
        contents |= batch.contents
        notes += batch.notes
    _write_all_or_nothing(folder.resolve(), contents)
    for note in notes:
        say(note)
    print(
        ngettext(
            "Wrote {count} exercise to {path}, with the seed {seed}.",
            "Wrote {count} exercises to {path}, with the seed {seed}.",
            homework.total,
            path=folder,
            seed=seed,
        )
    )


def _write_all_or_nothing(folder: Path, contents: dict[str, bytes]) -> None:
    """Replace the files of any earlier set, and leave every other file in the folder alone.

    All are written aside first, and then only renamed. If a rename fails, as it does on Windows
    while Excel has the key open, the earlier renames are taken back.
    """
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    with TemporaryDirectory(dir=nearest, prefix=".svm-") as scratch, ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            for parent in reversed(target.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            source.rename(target)
            undo.callback(target.rename, source)

        for number, data in enumerate(contents.values()):
            Path(scratch, str(number)).write_bytes(data)
        present = (path.relative_to(folder).as_posix() for path in folder.glob("*/*"))
        for name in {*filter(NUMBERED_FILE.fullmatch, present), *contents}:
            if (folder / name).is_file():
                move(folder / name, Path(scratch, "old", name))
        for number, name in enumerate(contents):
            move(Path(scratch, str(number)), folder / name)
        undo.pop_all()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-playground exercises",
        description="Write a different exercise for each student, with solutions, a key and a "
        "Moodle quiz.",
        allow_abbrev=False,
    )
    add, sizes = parser.add_argument, f"{SIZES[0]} to {SIZES[-1]}"
    add("--output", metavar="DIR", type=Path, required=True, help="a new or empty folder")
    add("--kind", choices=KINDS, default="hard", help="default: hard")
    add("--count", metavar="N", type=int, help=f"how many exercises, up to {MAX_EXERCISES}")
    add("--roster", metavar="FILE", type=Path, help="a class list; every student gets an exercise")
    add(
        "--seed", metavar="S", type=int, help="the same seed gives the same set; default: a new one"
    )
    add(
        "--points",
        metavar="N",
        type=int,
        default=DEFAULT_SIZE,
        help=f"in each exercise, {sizes}; default: {DEFAULT_SIZE}",
    )
    add(
        "--questions",
        metavar="PART",
        nargs="+",
        choices=SUBQUESTIONS,
        default=SUBQUESTIONS,
        help=f"what to ask for: {', '.join(SUBQUESTIONS)}; default: all",
    )
    add(
        "--lang",
        type=lambda tag: language_of(tag) or tag,
        choices=languages(),
        default="en",
        help="default: en",
    )
    add("--notation", choices=NOTATIONS, default="lambda", help="default: lambda")
    add("--overwrite", action="store_true", help="replace a set that is already in DIR")
    return parser
