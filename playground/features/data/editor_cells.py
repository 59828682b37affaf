"""The point editor's cells: a scene, and whatever has been typed over it."""

from collections.abc import Iterator

from msgspec.structs import replace

from playground import tables
from playground.errors import InputError
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import Label, Point
from playground.tables.rows import paced
from playground.text.language import _
from playground.text.numbers import signed

CLASS = 2  # the column after the two coordinates
COLUMNS = range(3)
Cell = tuple[int, int]  # row, column
Spellings = dict[tuple[Point, int] | float, str]


class BadCell(InputError):
    def __init__(self, cell: Cell, why: str) -> None:
        super().__init__(why)
        self.cell = cell


class EditorCells:
    """A row keeps its index when another is deleted, so a late keystroke finds its own cell."""

    def __init__(self, scene: Scene, spellings: Spellings) -> None:
        self.scene, self.spellings = scene, spellings
        self.typed: dict[Cell, str] = {}
        self.deleted: set[int] = set()
        self.end = len(scene.problem.points)  # the index of the first row never used

    @property
    def is_edited(self) -> bool:
        return bool(self.typed or self.deleted)

    def rows(self) -> list[int]:
        return [row for row in range(self.end) if row not in self.deleted]

    def type(self, row: int, column: int, text: str) -> None:
        self.typed[row, column], self.end = text, max(self.end, row + 1)

    def text(self, row: int, column: int) -> str:
        problem = self.scene.problem
        if (row, column) in self.typed or row >= len(problem.points):
            return self.typed.get((row, column), "")
        if column == CLASS:
            return self.scene.view.class_names[problem.labels[row] > 0] or signed(
                problem.labels[row]
            )
        point = problem.points[row]
        spelt = self.spellings.get((point, column)) or self.spellings.get(point[column])
        return spelt or _plain(point[column])

    def is_blank(self, row: int) -> bool:
        return not any(self.text(row, column).strip() for column in (0, 1))

    def value(self, row: int, column: int) -> float:
        problem = self.scene.problem
        if (row, column) not in self.typed and row < len(problem.points):
            return (*problem.points[row], problem.labels[row])[column]
        if not (text := self.text(row, column).strip()):
            raise BadCell((row, column), _("The cell is empty. Fill it, or delete the row."))
        try:
            if column == CLASS:
                return tables.typed_label(text, self.scene.view.class_names)
            return tables.typed_number(text)
        except InputError as error:
            raise BadCell((row, column), str(error)) from error

    def fault(self, row: int, column: int) -> str:
        try:
            self.value(row, column)
        except BadCell as error:
            return str(error)
        return ""

    def applied(self) -> tuple[Problem, Spellings]:
        points: list[Point] = []
        labels: list[Label] = []
        spellings: Spellings = {k: v for k, v in self.spellings.items() if isinstance(k, float)}
        for row in paced(self.rows(), 100):
            if not self.is_blank(row):
                points.append(point := (self.value(row, 0), self.value(row, 1)))
                labels.append(1 if self.value(row, CLASS) > 0 else -1)
                spellings.update(self._spelt(row, point))
        return replace(self.scene.problem, points=tuple(points), labels=tuple(labels)), spellings

    def _spelt(self, row: int, point: Point) -> Iterator[tuple[tuple[Point, int] | float, str]]:
        for column, value in enumerate(point):
            if (text := self.text(row, column).strip()) != _plain(value):
                yield (point, column), text
                if len(_plain(value)) > 16:  # it is 1/3 wherever it goes
                    yield value, text

    def over(self, scene: Scene) -> "EditorCells":
        """The same typing over a later scene. An edit follows its point, if that is still there."""
        grid, old, new = (
            EditorCells(scene, self.spellings),
            self.scene.problem.points,
            scene.problem.points,
        )
        if new == old:
            grid.typed, grid.deleted, grid.end = dict(self.typed), set(self.deleted), self.end
            return grid
        places = {point: row for row, point in enumerate(new)}

        def moved(row: int) -> int | None:
            if row >= len(old):
                return row - len(old) + len(new)
            if new[row : row + 1] == (old[row],):
                return row
            return places.get(old[row], row if len(new) == len(old) else None)

        for (row, column), text in self.typed.items():
            if (place := moved(row)) is not None:
                grid.type(place, column, text)
        grid.deleted = {place for row in self.deleted if (place := moved(row)) is not None}
        grid.end = max(grid.end, self.end - len(old) + len(new))
        return grid


def _plain(value: float) -> str:
    """The fewest digits that give this very number."""
    return repr(float(value)).removesuffix(".0")
