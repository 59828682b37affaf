"""Between a scene and a table of its points."""

import re

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_NAME_CHARACTERS
from playground.scene.files import looks_like_json
from playground.scene.model import Scene
from playground.scene.outcome import Outcome
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import Columns, TableColumn, View
from playground.tables.table import Column


def is_scene_file(data: bytes) -> bool:
    """Other JSON, such as {"X": …, "y": …}, is read for its points."""
    return looks_like_json(data) and re.search(rb'"(format|problem)"', data) is not None


def scene_of(dataset: tables.Dataset) -> Scene:
    view = View(axis_names=dataset.axis_names, class_names=dataset.class_names)
    return Scene(Problem.of(dataset.points, dataset.labels, Settings()), view).fitted()


def columns_of(table: tables.DataTable, choice: tables.ColumnChoice) -> Columns:
    """What a scene keeps of its table, so that a test file can be read in the same way."""
    chosen = []
    for position in choice.columns:
        column = table.columns[position]
        heading = column.heading and column.heading[:MAX_NAME_CHARACTERS]
        chosen.append(TableColumn(position, heading, column.feature))
    names = [name for name in table.classes(choice.label) if name not in choice.classes]
    negative, positive, *others = (n[:MAX_NAME_CHARACTERS] for n in (*choice.classes, *names[:100]))
    return Columns(
        tuple(chosen),
        len(table.columns),
        (negative, positive),
        tuple(others),
        table.has_header,
        table.is_transposed and not table.is_inferred,
        table.chosen_mark,
    )


def read_test_table(data: bytes, columns: Columns | None, hints: tables.Hints) -> tables.DataTable:
    """Whatever the hints and the content leave open is as it was in the training file."""
    hints = hints._replace(is_test=True)
    if columns is None:
        return tables.read_table(data, hints)
    header = columns.has_header if hints.header is None else hints.header
    turned = columns.is_transposed if hints.transposed is None else hints.transposed
    hints = hints._replace(decimal_mark=hints.decimal_mark or columns.decimal_mark)
    try:
        table = tables.read_table(data, hints._replace(transposed=turned or hints.transposed))
    except InputError:
        return tables.read_table(data, hints._replace(header=header, transposed=turned))
    first = dict(enumerate(table.head(1)[0]))
    repeats_names = all(first.get(it.position, "") == it.heading for it in columns.chosen)
    if table.header_in_doubt or repeats_names:
        return tables.read_table(data, hints._replace(header=header, transposed=turned))
    if table.transposed_in_doubt:
        return tables.read_table(data, hints._replace(transposed=turned))
    return table


def held_out_points(table: tables.DataTable, view: View) -> tables.Dataset:
    """A test table's points, by the columns and classes that the scene came from."""
    if (columns := view.columns) is None:
        return tables.extract_named(table, view.axis_names, view.class_names)
    outline = [Column(None, [])] * max(columns.count, *(it.position + 1 for it in columns.chosen))
    classes = (*columns.classes, *columns.other_classes)
    for it in columns.chosen:
        outline[it.position] = Column(it.heading, classes, it.feature)
    x1, *x2, label = (it.position for it in columns.chosen)
    choice = tables.ColumnChoice(x1, x2[0] if x2 else None, label, columns.classes)
    return tables.extract_like(table, tables.DataTable(tuple(outline), []), choice)


def results_of(outcome: Outcome) -> dict[str, list[float] | list[str]]:
    """What the solution says of each point, by column."""
    solution = outcome.solution
    if solution is None:
        return {}
    return {
        "y": solution.values.tolist(),
        "lambda": solution.multipliers.tolist(),
        "xi": solution.slacks.tolist(),
        "category": list(solution.categories),
    }


def csv_of(outcome: Outcome, view: View) -> bytes:
    """A CSV file cannot carry a warning, so it has the results only if they are certified."""
    results = results_of(outcome) if outcome.solution and outcome.solution.certified else {}
    points, labels = outcome.placed, outcome.labels
    return tables.points_csv(points, labels.astype(int), view.axis_names, view.class_names, results)
