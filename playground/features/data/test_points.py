"""A test file: points that are scored and never trained on, read as the training points were."""

from dataclasses import replace

from playground import tables
from playground.errors import InputError
from playground.features.data.datasets import held_out_points, read_test_table
from playground.limits import MAX_POINTS
from playground.scene.edits import SetView
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.session.messages import Task
from playground.session.state import Action, Session
from playground.text.language import _, ngettext
from playground.ui.blocks import Button


class OpenTests(Action, frozen=True):
    """Add the points of this file to the scene, as test points."""

    data: bytes

    def run(self, session: Session) -> None:
        scene = session.scene

        def compute() -> tuple[Problem, tuple[str, ...]]:
            try:
                dataset = _read(self.data, scene.view).sample(MAX_POINTS)
            except InputError as error:
                raise InputError(_("In the test file: {message}", message=error)) from error
            return Problem.of(dataset.points, dataset.labels, Settings()), dataset.notes

        def finish(result: tuple[Problem, tuple[str, ...]]) -> None:
            (tests, notes), now = result, session.scene
            if (now.problem.labels, now.view.columns) != (scene.problem.labels, scene.view.columns):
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


def _read(data: bytes, view: View) -> tables.Dataset:
    table = read_test_table(data, view.columns, tables.Hints())
    try:
        dataset = held_out_points(table, view)
    except tables.UnclearDecimalMark as error:
        raise InputError(f"{error} {_('Write it with no thousands separator.')}") from error
    assumed = [_("The first row was read as a header.")] if table.header_in_doubt else []
    return replace(dataset, notes=(*assumed, *dataset.notes))
