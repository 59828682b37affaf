"""The point editor's cells: a scene, and whatever has been typed over it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_NAME_CHARACTERS, MAX_POINTS
from playground.scene.model import Scene
from playground.scene.record import Index, Label, Point, Record
from playground.scene.view import View
from playground.tables.rows import paced
from playground.tables.table import Column
from playground.tables.typed_cell import are_signs
from playground.text.language import _
from playground.text.numbers import signed

CLASS = 2  # the column after the two coordinates
COLUMNS = range(3)
MAX_ROWS = 3 * MAX_POINTS  # deleted ones included
Cell = tuple[int, int]  # row, column
RowIndex = Annotated[int, Meta(ge=0, le=MAX_ROWS)]


class BadCell(InputError):
    """A cell whose text is no coordinate or class."""

    def __init__(self, cell: Cell, why: str) -> None:
        super().__init__(why)
        self.cell = cell


class Spelling(Record, frozen=True, array_like=True):
    """How a coordinate was typed, such as 1/3, where that is not how it would be written."""

    point: Point
    column: Annotated[int, Meta(ge=0, le=1)]
    text: str


class RowEdit(Record, frozen=True, array_like=True):
    """What was done to one row."""

    row: RowIndex
    point: Point | None  # that stood there, by which the row is found in a later scene
    texts: tuple[str | None, str | None, str | None]  # None where nothing was typed
    is_deleted: bool = False


class Edits(Record, frozen=True):
    """All that was typed over a scene of `count` points, in a form that the browser can keep."""

    count: Index = 0
    rows: tuple[RowEdit, ...] = ()
    spellings: tuple[Spelling, ...] = ()


class EditorCells:
    """A row keeps its index when another is deleted, so a late keystroke finds its own cell.

    With `names_classes`, the points are new, and the classes are called whatever is typed.
    """

    def __init__(self, scene: Scene, edits: Edits, names_classes: bool = False) -> None:
        self.scene, self.spellings, self._names_classes = scene, edits.spellings, names_classes
        self.typed: dict[Cell, str] = {}
        self.deleted: set[int] = set()
        self.end = len(scene.problem.points)  # the index of the first row never used
        self._spelt: dict[tuple[Point, int] | float, str] = {}
        for spelling in edits.spellings:
            self._spelt[spelling.point, spelling.column] = spelling.text
            if len(_plain(value := spelling.point[spelling.column])) > 16:
                self._spelt[value] = spelling.text  # it is 1/3 wherever the point goes
        self._follow(edits)

    def _follow(self, edits: Edits) -> None:
        """An edit follows its point into this scene, if the point is still there."""
        points = self.scene.problem.points
        places = {point: row for row, point in enumerate(points)} if edits.rows else {}
        for edit in edits.rows:
            row: int | None = edit.row
            if edit.point is None:
                row = max(edit.row - edits.count, 0) + len(points)
            elif points[edit.row : edit.row + 1] != (edit.point,):
                was_moved = edit.row < len(points) == edits.count
                row = places.get(edit.point, row if was_moved else None)
            if row is not None:
                for column, text in enumerate(edit.texts):
                    if text is not None:
                        self.type(row, column, text)
                self.deleted |= {row} if edit.is_deleted else set()
                self.end = max(self.end, row + 1)

    def edits(self) -> Edits:
        points, rows = self.scene.problem.points, []
        for row in sorted({row for row, _column in self.typed} | self.deleted):
            x1, x2, label = (self.typed.get((row, column)) for column in COLUMNS)
            point = points[row] if row < len(points) else None
            rows.append(RowEdit(row, point, (x1, x2, label), row in self.deleted))
        return Edits(len(points), tuple(rows), self.spellings)

    @property
    def is_edited(self) -> bool:
        return bool(self.typed or self.deleted)

    @cached_property
    def class_names(self) -> tuple[str, str]:
        """Names that only spell the signs are the signs themselves, also after a swap."""
        names = self.scene.view.class_names
        if self._names_classes:
            typed = [self.text(row, CLASS).strip()[:MAX_NAME_CHARACTERS] for row in self.rows()]
            counts = Column(None, typed).classes
            commonest = sorted(counts, key=lambda name: -counts[name])[:2]
            first, second, *_others = *(name for name in counts if name in commonest), "", ""
            names = (first, second) if first and not are_signs((first, second or first)) else names
        return View().class_names if are_signs(names) else names

    def rows(self) -> list[int]:
        return [row for row in range(self.end) if row not in self.deleted]

    def type(self, row: int, column: int, text: str) -> None:
        if row <= MAX_ROWS:
            self.typed[row, column], self.end = text, max(self.end, row + 1)
            self.__dict__.pop("class_names", None)

    def text(self, row: int, column: int) -> str:
        problem = self.scene.problem
        if (row, column) in self.typed or row >= len(problem.points):
            return self.typed.get((row, column), "")
        if column == CLASS:
            return self.class_names[problem.labels[row] > 0] or signed(problem.labels[row])
        point = problem.points[row]
        spelt = self._spelt.get((point, column)) or self._spelt.get(point[column])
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
                return tables.typed_label(text, self.class_names)
            return tables.typed_number(text)
        except InputError as error:
            raise BadCell((row, column), str(error)) from error

    def fault(self, row: int, column: int) -> str:
        try:
            self.value(row, column)
        except BadCell as error:
            return str(error)
        return ""

    def applied(self) -> tuple[Scene, tuple[Spelling, ...]]:
        """The scene with the points of these cells, and how their coordinates were typed."""
        rows = [row for row in paced(self.rows()) if not self.is_blank(row)]
        points: list[Point] = []
        labels: list[Label] = []
        spellings: list[Spelling] = []
        for row in paced(rows, 100):
            points.append(point := (self.value(row, 0), self.value(row, 1)))
            labels.append(1 if self.value(row, CLASS) > 0 else -1)
            spellings += self._spellings_of(row, point)
        origins = [row if row < len(self.scene.problem.points) else None for row in rows]
        return self.scene.with_points(points, labels, origins), tuple(spellings)

    def _spellings_of(self, row: int, point: Point) -> Iterator[Spelling]:
        for column, value in enumerate(point):
            if (text := self.text(row, column).strip()) != _plain(value):
                yield Spelling(point, column, text)


def _plain(value: float) -> str:
    """The fewest digits that give this very number."""
    return repr(float(value)).removesuffix(".0")
