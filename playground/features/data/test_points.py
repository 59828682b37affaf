"""A test file: points that are scored and never trained on, read as the training points were."""

from dataclasses import replace

import numpy as np

from playground import tables
from playground.errors import InputError
from playground.features.data.table_import import TableImport
from playground.features.data.uploads import uploads
from playground.limits import MAX_POINTS
from playground.scene.edits import SetView
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.session.messages import Task
from playground.session.state import Action, Session
from playground.text.language import _, ngettext
from playground.ui.blocks import Button


class OpenTests(Action, frozen=True):
    data: bytes

    def run(self, session: Session) -> None:
        scene, training = session.scene, uploads(session).training

        def compute() -> tuple[Problem, tuple[str, ...]]:
            try:
                dataset = _read(self.data, scene, training).sample(MAX_POINTS)
            except InputError as error:
                raise InputError(_("In the test file: {message}", message=error)) from error
            return Problem.of(dataset.points, dataset.labels, Settings()), dataset.notes

        def finish(result: tuple[Problem, tuple[str, ...]]) -> None:
            (tests, notes), now = result, session.scene
            if (now.problem.labels, now.view.class_names) != (
                scene.problem.labels,
                scene.view.class_names,
            ):
                raise InputError(
                    _("The classes changed while the test file was read. Open it again.")
                )
            session.scene = now.viewed(tests=tests)
            loaded = ngettext(
                "Loaded {count} test point.", "Loaded {count} test points.", len(tests.points)
            )
            show = Button(_("Show them"), SetView({"shows_new": True}))
            session.tell(" ".join([loaded, *notes]), *[show] * (not now.view.shows_new))

        session.prefer(menu="")
        session.task = Task(_("Reading the test file…"), compute, finish)


class RemoveTests(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.scene = session.scene.viewed(tests=None)
        session.notice = None


def _read(data: bytes, scene: Scene, training: TableImport | None) -> tables.Dataset:
    if training and training.table and training.choice and (sign := _sign(scene, training)):
        table = _laid_out_like(data, training.table)
        dataset = tables.extract_like(table, training.table, training.choice)
        return replace(dataset, labels=sign * dataset.labels)
    table = tables.read_table(data)
    dataset = tables.extract_named(table, scene.view.axis_names, scene.view.class_names)
    assumed = [_("The first row was read as a header.")] * table.header_in_doubt
    return replace(dataset, notes=(*assumed, *dataset.notes))


def _sign(scene: Scene, training: TableImport) -> int:
    """1 if the scene came from this table, −1 if its classes were swapped since, and else 0."""
    loaded, view, problem = training.points(), scene.view, scene.problem
    if view.axis_names != loaded.axis_names or {*view.class_names} != {*loaded.class_names}:
        return 0
    was = dict(zip(map(tuple, loaded.points.tolist()), loaded.labels.tolist(), strict=True))
    now = dict(zip(problem.points, problem.labels, strict=True))
    if not (agreement := [was[point] * now[point] for point in was.keys() & now.keys()]):
        return 0
    if loaded.class_names == ("−1", "+1"):  # these names stay in place through a swap
        return -1 if np.mean(agreement) < 0 else 1
    return 1 if view.class_names == loaded.class_names else -1


def _laid_out_like(data: bytes, training: tables.Table) -> tables.Table:
    """Whatever the content leaves open is as in the training file."""
    try:
        table = tables.read_table(data, transposed=training.is_transposed or None)
    except InputError:
        return tables.read_table(data, training.has_header, training.is_transposed)
    repeats_names = table.head(1) == [[column.heading for column in training.columns]]
    header = training.has_header if table.header_in_doubt or repeats_names else None
    if header is None and not table.transposed_in_doubt:
        return table
    return tables.read_table(data, header, training.is_transposed)
