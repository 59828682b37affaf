"""The tables that a session keeps, and how one becomes its scene."""

from typing import NamedTuple

from playground.analysis.scaling import needs_standardizing
from playground.features.data.datasets import scene_of
from playground.features.data.table_import import TableImport
from playground.scene.model import Scene
from playground.scene.settings import Settings
from playground.session.feature import StateKey
from playground.session.state import Session
from playground.tables.cells import number
from playground.text.language import _, ngettext
from playground.ui.blocks import Button
from playground.views.canvas.status import STANDARDIZE


class Uploads(NamedTuple):
    latest: TableImport | None = None  # its columns can be chosen again
    training: TableImport | None = None  # the last one loaded, which a test file follows


UPLOADS = StateKey("uploads", Uploads, "connection")


class Prepared(NamedTuple):
    reading: TableImport
    scene: Scene
    sentences: list[str]
    is_uneven: bool


def uploads(session: Session) -> Uploads:
    return session[UPLOADS] or Uploads()


def remember(session: Session, reading: TableImport) -> None:
    session[UPLOADS] = uploads(session)._replace(latest=reading)


def prepare(reading: TableImport) -> Prepared:
    """The slow half of loading."""
    dataset = reading.points()
    negative, positive = _with_signs(*dataset.class_names)
    loaded = ngettext(
        "Loaded {count} point, classes {negative} and {positive}.",
        "Loaded {count} points, classes {negative} and {positive}.",
        len(dataset.labels),
        negative=negative,
        positive=positive,
    )
    scene = scene_of(dataset, Settings())
    return Prepared(reading, scene, [loaded, *dataset.notes], needs_standardizing(dataset.points))


def load(session: Session, prepared: Prepared) -> None:
    reading, scene, sentences, is_uneven = prepared
    had_tests = session.scene.view.tests is not None
    session.load_data(scene)
    session[UPLOADS], session.dialog, remedies = Uploads(reading, reading), None, []
    if had_tests:
        sentences.append(_("The test points went with the earlier data."))
    if session.scene.problem.settings.standardize:
        sentences.append(_("Standardise is still switched on."))
    elif is_uneven:
        sentences.append(
            _("The columns' scales are uneven or far from 1, so standardising may help.")
        )
        remedies.append(Button(_("Standardise"), STANDARDIZE))
    session.tell(" ".join(sentences), *remedies)


def _with_signs(negative: str, positive: str) -> tuple[str, str]:
    if (number(negative), number(positive)) == (-1, 1):
        return "−1", "+1"
    return f"{negative} (−1)", f"{positive} (+1)"
