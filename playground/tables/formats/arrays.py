"""Named arrays, from a file or from code → the table of points and labels that they hold."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from playground.tables.cells import LABEL_HEADINGS, is_number
from playground.tables.class_names import class_in
from playground.tables.layout import find_table
from playground.tables.rows import Row, check_size, collect
from playground.tables.table import Column, DataTable, Hints
from playground.tables.wording import listed, refusal
from playground.text.language import _

Grid: TypeAlias = list[list[str]]  # a matrix by rows; a vector is one row
Found: TypeAlias = tuple[DataTable, list[str]]  # with the names of the arrays that were used

MAX_ARRAYS = 50  # that are searched for a matching pair
_HELD_OUT = re.compile(r"(?i)test|valid|val(?![a-z])|new|query|pred|^[xy]_?(te|ts|tst)$")
_LABELS = re.compile(rf"(?i)[yt](?![a-z\d])|[yt]_?(tr|te|val)|.*(lab|{'|'.join(LABEL_HEADINGS)})")
_MULTIPLIERS = re.compile(r"(?i)(α|λ|alphas?|lambdas?)$")
_RESULTS = re.compile(r"(?i)(w|b|α|λ|alphas?|lambdas?|weights?|theta|gammas?)$")


def grid_of(array: NDArray[Any]) -> Grid:
    return np.atleast_2d(array.squeeze()).tolist()


def is_held_out(name: str) -> bool:
    return _HELD_OUT.search(name) is not None


def is_label_name(name: str) -> bool:
    return re.fullmatch(r"(?i)[yt](_?train)?|labels?|targets?", name) is not None


def read_arrays(grids: dict[str, Grid], names: list[str], hints: Hints) -> DataTable:
    """The table in a file's arrays. `names` also has those that are no matrix or vector."""
    if not grids:
        cause = _("The file has no matrix or vector.")
        raise refusal(cause, _("Save the points as X and the labels as y."))
    matrices, vectors = _candidates(grids, hints)
    found = with_labels(grids, hints) or _one_for_each_class(matrices, hints)
    found = found or (_one_matrix(matrices, hints) if matrices else _vectors(vectors))
    return reported(*found, names)


def reported(table: DataTable, used: list[str], names: list[str]) -> DataTable:
    """With a note on the arrays that were not used."""
    others = listed(name for name in names if name not in used)
    notes = [_("Read {used}, and not {others}.", used=listed(used), others=others)] * bool(others)
    return replace(table, notes=(*notes, *table.notes), usual_mark=".", is_inferred=True)


def with_labels(grids: dict[str, Grid], hints: Hints, is_code: bool = False) -> Found | None:
    """The table, if a vector gives the labels. In code, a short vector may be a point instead."""
    matrices, vectors = _candidates(grids, hints)
    labels = [name for name in vectors if _could_be_labels(name, vectors[name], is_code)]
    labels.sort(key=lambda name: not _LABELS.match(_own(name)))
    pairs = [(x, y) for y in labels for x in matrices if len(vectors[y]) in _sides(matrices[x])]
    pairs.sort(key=lambda pair: _struct(pair[0]) != _struct(pair[1]))
    for x, y in pairs:
        if len({*vectors[y]}) > 1 or len(matrices) == 1:
            return _matrix_and_labels(x, matrices[x], y, vectors[y], hints), [x, y]
    if len(parts := _paired_in_order(pairs, list(grids))) > 1:  # x_pos, y_pos, x_neg, y_neg
        rows = [row for x, y in parts for row in _turned_to(matrices[x], len(vectors[y]))]
        if len({*map(len, rows)}) == 1:
            cells = [cell for _, y in parts for cell in vectors[y]]
            table = _matrix_and_labels("x", rows, "y", cells, Hints(transposed=False))
            return table, [name for part in parts for name in part]
    for y in labels:
        alike = {name: v for name, v in vectors.items() if len(v) == len(vectors[y])}
        alike = {name: v for name, v in alike.items() if not _MULTIPLIERS.match(name)}
        is_long = len(vectors[y]) > 3 or (len(vectors[y]) == 3 and _LABELS.match(y))
        if len(alike) > 1 and len({*vectors[y]}) > 1 and is_long and not _by_class(alike):
            return _vectors(alike)
    return None


def in_columns(grids: dict[str, Grid], hints: Hints) -> Found | None:
    """The table, if code has no vector of labels and its points are not written as pairs."""
    matrices, vectors = _candidates(grids, hints)
    if matrices and all(len(grid[0]) > 2 for grid in matrices.values()):
        if len(matrices) == 1:
            return _one_matrix(matrices, hints)
        if all(len(grid) == 2 for grid in matrices.values()):
            return _one_for_each_class(matrices, hints)
    if matrices or (longest := max(map(len, vectors.values()), default=0)) <= 2:
        return None
    if found := _one_for_each_class(_by_class(vectors), Hints(transposed=True)):
        return found[0], list(vectors)
    is_rectangle = len({*map(len, vectors.values())}) == 1
    return _vectors(vectors) if is_rectangle and len(vectors) <= 3 < longest else None


def _candidates(
    grids: dict[str, Grid], hints: Hints
) -> tuple[dict[str, Grid], dict[str, list[str]]]:
    """The matrices and the vectors, the likeliest first. Test points are never trained on."""
    names = [name for name in grids if is_held_out(name) == hints.is_test] or list(grids)
    names = sorted(names, key=lambda name: _own(name).lower() != "x")[:MAX_ARRAYS]
    matrices = {
        n: grids[n] for n in names if len(grids[n]) > 1 and any(map(is_number, grids[n][-1]))
    }
    return matrices, {name: grids[name][0] for name in names if len(grids[name]) == 1}


def _own(name: str) -> str:
    return name.rpartition(".")[2]


def _struct(name: str) -> str:
    return name.rpartition(".")[0]


def _sides(grid: Grid) -> tuple[int, int]:
    return len(grid), len(grid[0])


def _could_be_labels(name: str, cells: list[str], is_code: bool) -> bool:
    if _LABELS.match(_own(name)):
        return not is_code or len({*cells}) <= max(2, len(cells) // 2)
    if is_code and (len(cells) <= 2 or (_RESULTS.match(name) and is_number(cells[0]))):
        return False
    return len({*cells}) == 1 or Column(None, cells).could_be_label


def _paired_in_order(pairs: list[tuple[str, str]], names: list[str]) -> list[tuple[str, str]]:
    """Each matrix with the vector whose name ends as its own does, or else the next one."""
    chosen: dict[str, str] = {}
    for x, y in sorted(pairs, key=lambda p: (p[0][1:] != p[1][1:], *map(names.index, p))):
        if x not in chosen and y not in chosen.values():
            chosen[x] = y
    return list(chosen.items())


def _turned_to(grid: Grid, rows: int) -> Grid:
    return grid if len(grid) == rows else [list(column) for column in zip(*grid, strict=True)]


def _matrix_and_labels(x: str, grid: Grid, y: str, labels: list[str], hints: Hints) -> DataTable:
    is_square = len(grid) == len(grid[0])
    turned = bool(hints.transposed) if is_square else len(labels) == len(grid[0])
    check_size(len(labels), len(labels), _sides(grid)[not turned])
    features = enumerate(grid if turned else zip(*grid, strict=True), 1)
    stem = _own(x) if len(_own(x)) == 1 else "x"
    columns = (*(Column(f"{stem}{i}", cells) for i, cells in features), Column(_own(y), labels))
    table = DataTable(columns, range(1, len(labels) + 1), declared_label=len(columns) - 1)
    in_doubt = is_square and hints.transposed is None
    return replace(table, is_transposed=turned, transposed_in_doubt=in_doubt)


def _by_class(vectors: dict[str, list[str]]) -> dict[str, Grid]:
    """The vectors in groups, if each one's name says its class, as x1_pos does."""
    groups = defaultdict(list)
    for name, cells in vectors.items():
        if (found := class_in(name)) is None:
            return {}
        groups[found.text].append(cells)
    is_even = all(len({*map(len, group)}) == 1 for group in groups.values())
    return groups if is_even and len(groups) > 1 else {}


def _one_for_each_class(matrices: dict[str, Grid], hints: Hints) -> Found | None:
    """The table, if several matrices hold points in the plane, or are named after classes."""
    heights, widths = ({_sides(grid)[side] for grid in matrices.values()} for side in (0, 1))
    are_classes = all(map(class_in, matrices))
    fits = [sizes == {2} or (are_classes and len(sizes) == 1) for sizes in (widths, heights)]
    if len(matrices) < 2 or not any(fits):
        return None
    in_doubt = all(fits) and (widths == {2}) == (heights == {2})
    turned = bool(hints.transposed) if in_doubt else fits[1] and widths != {2}
    parts = {n: [*zip(*grid, strict=True)] if turned else grid for n, grid in matrices.items()}
    rows = [row for part in parts.values() for row in part]
    columns = [Column(None, cells) for cells in zip(*rows, strict=True)]
    columns.append(Column(_("class"), [name for name, part in parts.items() for _row in part]))
    table = DataTable(tuple(columns), range(1, len(rows) + 1), declared_label=len(columns) - 1)
    in_doubt &= hints.transposed is None
    return replace(table, is_transposed=turned, transposed_in_doubt=in_doubt), list(matrices)


def _one_matrix(matrices: dict[str, Grid], hints: Hints) -> Found:
    name = next(iter(matrices))
    return find_table(collect(map(Row, count(1), matrices[name])), False, hints), [name]


def _vectors(vectors: dict[str, list[str]]) -> Found:
    """A column for each vector that is as long as the longest."""
    length = max(map(len, vectors.values()))
    used = [name for name in vectors if len(vectors[name]) == length]
    return DataTable(tuple(Column(_own(n), vectors[n]) for n in used), range(1, length + 1)), used
