"""The tables that a session keeps, and how one becomes its scene."""

from typing import NamedTuple

from playground.analysis.scaling import needs_standardizing
from playground.features.data.datasets import columns_of, scene_of
from playground.features.data.table_import import TableImport
from playground.scene.model import Scene
from playground.session.feature import StateKey
from playground.session.state import Session
from playground.tables.cells import number
from playground.text.language import _, ngettext
from playground.ui.blocks import Button
from playground.views.canvas.status import STANDARDIZE


class Prepared(NamedTuple):
    """A reading, the scene that it gives, and what to tell the user about it."""

    reading: TableImport
    scene: Scene
    sentences: list[str]


LOADED = StateKey("loaded table", Prepared, "connection")  # its columns can be chosen again
OFFERED = StateKey("offered table", TableImport, "connection")  # in the picker, and not yet loaded


def prepare(reading: TableImport) -> Prepared:
    """The slow half of loading."""
    dataset = reading.points()
    assert reading.table and reading.choice
    scene = scene_of(dataset).viewed(columns=columns_of(reading.table, reading.choice))
    return Prepared(reading, scene, list(dataset.notes))


def load(session: Session, prepared: Prepared) -> None:
    load_points(session, prepared.scene, prepared.sentences)
    session[LOADED], session[OFFERED] = prepared, None


def load_points(session: Session, scene: Scene, notes: list[str]) -> None:
    """Puts the scene's points in the place of the present ones, and says what was loaded."""
    had_tests = session.scene.view.tests is not None
    session.load_data(scene)
    session.dialog, remedies = None, []
    negative, positive = _with_signs(*scene.view.class_names)
    loaded = ngettext(
        "Loaded {count} point, classes {negative} and {positive}.",
        "Loaded {count} points, classes {negative} and {positive}.",
        len(scene.problem.labels),
        negative=negative,
        positive=positive,
    )
    sentences = [loaded, *notes]
    if had_tests:
        sentences.append(_("The test points went with the earlier data."))
    if session.scene.problem.settings.standardize:
        sentences.append(_("Standardise is still switched on."))
    elif scene.problem.points and needs_standardizing(scene.problem.arrays()[0]):
        sentences.append(
            _("The columns' scales are uneven or far from 1, so standardising may help.")
        )
        remedies.append(Button(_("Standardise"), STANDARDIZE))
    session.tell(" ".join(sentences), *remedies)


def is_changed_since_loading(session: Session) -> bool:
    """Whether the scene came from the loaded table, and its points have been edited since."""
    loaded, now = session[LOADED], session.scene
    columns, own = loaded and loaded.scene.view.columns, now.view.columns
    if not (loaded and columns and own and columns.chosen == own.chosen):
        return False
    sign = 1 if columns.classes == own.classes else -1
    was = loaded.scene.problem
    return (was.points, tuple(sign * t for t in was.labels)) != (
        now.problem.points,
        now.problem.labels,
    )


def _with_signs(negative: str, positive: str) -> tuple[str, str]:
    if (number(negative), number(positive)) == (-1, 1):
        return "−1", "+1"
    return f"{negative} (−1)", f"{positive} (+1)"
