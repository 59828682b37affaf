"""A scene is an immutable pair: the `Problem` to solve, and the `View` of its solution."""

from collections.abc import Sequence

from msgspec.structs import replace

from playground.errors import InputError
from playground.scene.problem import Problem
from playground.scene.record import Label, Point, Record
from playground.scene.settings import Settings
from playground.scene.view import FIELDS_BY_ROLE, KEPT, View, Window
from playground.text.language import _


class Scene(Record, frozen=True):
    problem: Problem = Problem()
    view: View = View()

    def __post_init__(self) -> None:
        if self.view.selection is not None and self.view.selection >= len(self.problem.points):
            raise InputError(_("The selected point does not exist."))

    def with_points(
        self,
        points: Sequence[Point],
        labels: Sequence[Label],
        origins: Sequence[int | None] | None = None,
    ) -> "Scene":
        """The scene with other points. Whatever refers to a point by its index follows that point.

        `origins` has each point's former index, or None for a new point. Without it, no point has
        changed its index.
        """
        problem = Problem(tuple(points), tuple(labels), self.problem.settings)
        if origins is None:
            return Scene(problem, self.view)
        view, now = self.view, {old: new for new, old in enumerate(origins) if old is not None}
        followed = replace(
            view,
            selection=None if view.selection is None else now.get(view.selection),
            partner=now.get(view.partner, View().partner),
            attempt=view.attempt.renumbered(origins),
        )
        return Scene(problem, followed)

    def viewed(self, **changes: object) -> "Scene":
        """The scene with these fields of its view changed."""
        return Scene(self.problem, replace(self.view, **changes))

    def seen_as(self, view: View) -> "Scene":
        """The scene with those fields of another view that have nothing to do with the data."""
        return self.viewed(**{name: getattr(view, name) for name in FIELDS_BY_ROLE[KEPT]})

    def under(self, settings: Settings) -> "Scene":
        """The scene under other settings. Standardising changes the units, and so the axes."""
        scene = Scene(replace(self.problem, settings=settings), self.view)
        return (
            scene if settings.standardize == self.problem.settings.standardize else scene.fitted()
        )

    def fitted(self) -> "Scene":
        """The scene with axes that show all its points."""
        return self.viewed(window=Window.around(self.problem))
