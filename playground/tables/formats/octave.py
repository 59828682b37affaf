"""Octave's own text format, which its `save` writes by default: `# name:`, `# type:`, the rows."""

import re

import numpy as np

from playground.errors import InputError
from playground.tables.formats.arrays import Grid, grid_of, read_arrays
from playground.tables.rows import MAX_CELLS, content_lines, paced, too_large
from playground.tables.table import DataTable, Hints
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _

_NAME = re.compile(r"(?m)^[#%] name: ")
_FIELD = re.compile(r"(?m)^[#%] (\w+): (.*\S)")


def is_octave(text: str) -> bool:
    return re.search(r"(?m)^[#%] name: \S+\s+[#%] type: ", text[:1000]) is not None


def read_octave(text: str, hints: Hints) -> DataTable:
    grids, names, room = dict[str, Grid](), list[str](), MAX_CELLS
    prefixes: list[str] = []  # one for each field of a struct that is still to come
    for block in paced(variables := _NAME.split(text)[1:], 20):
        own, _newline, body = block.partition("\n")
        name = (prefixes.pop() if prefixes else "")[:200] + own.strip()
        fields = dict(_FIELD.findall(body))
        try:
            if fields["type"].endswith("struct"):
                prefixes += [f"{name}."] * min(
                    int(fields["length"]), len(variables) - len(prefixes)
                )
                continue
            if fields["type"].endswith("matrix") and "complex" not in fields["type"]:
                grid = _matrix(body, fields, room)
                room -= sum(map(len, grid))
                grids |= {name: grid} if grid else {}
        except InputError:
            raise
        except (KeyError, ValueError, IndexError):
            cause = N_("The numbers of {name} do not fill the size that this Octave file gives it.")
            raise refusal(_(cause, name=quoted(name)), _("Save it again.")) from None
        names += [name] * (fields["type"] != "scalar" and not own.startswith("<"))
    return read_arrays(grids, names, hints)


def _matrix(body: str, fields: dict[str, str], room: int) -> Grid:
    rows = [content.split() for _line, content in content_lines(body, ("#", "%"))]
    sides = rows.pop(0) if "ndims" in fields else (fields["rows"], fields["columns"])
    shape = [int(side) for side in sides]
    if np.prod(shape, dtype=object) > room:
        raise too_large(_("The file spans too many cells to be read."))
    if fields["type"].startswith("sparse"):
        array = np.full(shape, "0", object)
        for row, column, cell in paced(rows):
            array[int(row) - 1, int(column) - 1] = cell
    else:
        cells = [cell for row in rows for cell in row]
        array = np.array(cells, object).reshape(shape, order="F" if "ndims" in fields else "C")
    return grid_of(array) if array.size > 1 and array.squeeze().ndim <= 2 else []
