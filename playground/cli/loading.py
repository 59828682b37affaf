"""A command's FILE, and the flags that say how to read it."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playground import tables
from playground.cli.column_flags import choose, classified, require_known_layout
from playground.errors import InputError
from playground.features.data.datasets import (
    columns_of,
    held_out_points,
    is_scene_file,
    read_test_table,
    scene_of,
)
from playground.limits import MAX_FILE_BYTES, MAX_POINTS
from playground.scene import files
from playground.scene.model import Scene
from playground.scene.view import View
from playground.tables.table import Mark
from playground.text.language import N_, _, whole

DECIMAL_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}


class Loaded(NamedTuple):
    """The scene to train on, and how many rows of its table were skipped for a missing value."""

    scene: Scene
    skipped_rows: int = 0


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    for name in ("--x1", "--x2", "--label"):
        add(name, metavar="COLUMN", help="a header name, or a position from 1")
    add("--classes", nargs=2, metavar=("NEGATIVE", "POSITIVE"), help="the two labels to use")
    add("--positive", metavar="1,2,5-7", help="the +1 points, if the file gives no classes")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark, where 21.000 is unclear")
    add("--header", action=switch, help="whether the first row is a header")
    add("--transposed", action=switch, help="whether the points are in columns")
    add("--sample", action="store_true", help=f"use {MAX_POINTS:,} rows of a larger table")


def load(paths: Sequence[Path], flags: argparse.Namespace) -> Loaded:
    """The scene in these files. Whatever was assumed or left out is said on standard error."""
    given = [tables.File(str(path), read_file(path)) for path in paths]
    columns = (flags.x1, flags.x2, flags.label)
    if len(given) == 1 and is_scene_file(given[0].data):
        if any(columns) or flags.classes:
            raise InputError(_("A scene has no columns: drop --x1, --x2, --label and --classes."))
        return Loaded(files.from_json(given[0].data))
    table = classified(tables.read_files(given, _hints(flags)), flags.positive)
    choice = choose(table, *columns, tuple(flags.classes) if flags.classes else None)
    with _naming_the_decimal_flag():
        dataset = tables.extract(table, choice)
    if len(dataset.labels) > MAX_POINTS and not flags.sample:
        message = N_(
            "The table has {rows} usable rows, and the limit is {limit}. "
            "Add --sample to train on a stratified sample."
        )
        raise InputError(_(message, rows=whole(len(dataset.labels)), limit=whole(MAX_POINTS)))
    dataset = dataset.sample(MAX_POINTS)
    for note in dataset.notes:
        say(note)
    if table.is_inferred:
        say(dataset.summary())
    return Loaded(scene_of(dataset).viewed(columns=columns_of(table, choice)), dataset.skipped_rows)


def load_test(flags: argparse.Namespace, view: View) -> tables.Dataset:
    """The points of `--test`, read as the training points were."""
    data = read_file(flags.test)
    try:
        table = read_test_table(data, view.columns, _hints(flags))
        require_known_layout(table)
        with _naming_the_decimal_flag():
            dataset = held_out_points(table, view)
    except InputError as error:
        raise InputError(_("In the test file: {message}", message=error)) from error
    for note in dataset.notes:
        say(_("In the test file: {message}", message=note))
    return dataset


def _hints(flags: argparse.Namespace) -> tables.Hints:
    return tables.Hints(flags.header, flags.transposed, DECIMAL_MARKS.get(flags.decimal))


@contextmanager
def _naming_the_decimal_flag() -> Iterator[None]:
    try:
        yield
    except tables.UnclearDecimalMark as error:
        way_out = _("Give the file's decimal mark with --decimal point or --decimal comma.")
        raise InputError(f"{error} {way_out}") from error


def say(message: str) -> None:
    print(message, file=sys.stderr)


def read_file(path: Path) -> bytes:
    """The file's bytes, up to one more than the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)  # enough to see that it is too large
    except OSError as error:
        raise cannot_read(path, error) from error


def cannot_read(path: Path, error: OSError) -> InputError:
    message = N_("Cannot read {path}: {reason}. Check the path.")
    return InputError(_(message, path=path, reason=error.strerror))


def cannot_write(path: Path, error: OSError) -> InputError:
    message = N_("Cannot write {path}: {reason}. Check the path.")
    return InputError(_(message, path=path, reason=error.strerror))
