"""A script: a binary file → JSON lines with its grids' names, then each [name, line, cells].

It has a process of its own because the parsers are native code. A 5 kB workbook with one far cell
makes calamine ask for 3 GB, and it aborts the process if it gets less.
"""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

LIMITS = {"RLIMIT_DATA": 2**30, "RLIMIT_CPU": 30, "RLIMIT_CORE": 0}  # bytes, seconds, no dump
DAMAGED, TOO_LARGE = 1, 3  # exit codes


def sheets(file: io.BytesIO) -> Iterator[Any]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)
    yield book.sheet_names
    for name in (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible):
        if (sheet := book.get_sheet_by_name(name)).start:
            for line, row in enumerate(sheet.iter_rows(), 1):
                if row.count("") < len(row):
                    yield name, line, [""] * sheet.start[1] + [*map(_text, row)]


def arrays(file: io.BytesIO, max_cells: int) -> Iterator[Any]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread reserves memory
    import numpy as np

    if file.getvalue().startswith(b"MATLAB"):
        from scipy.io import loadmat

        found = loadmat(file, simplify_cells=True)
        found |= {k: v for s in found.values() if isinstance(s, dict) for k, v in s.items()}
    else:
        found = dict(np.load(file, allow_pickle=False))
    grids = {k: np.atleast_2d(v.squeeze()) for k, v in found.items() if isinstance(v, np.ndarray)}
    grids = {name: grid for name, grid in grids.items() if grid.ndim == 2 and grid.size > 1}
    if sum(grid.size for grid in grids.values()) > max_cells:
        raise MemoryError
    yield list(grids)
    for name, grid in grids.items():
        yield from ((name, line, [*map(_text, row.tolist())]) for line, row in enumerate(grid, 1))


def _text(value: object) -> str:
    """A stored 1.234 becomes 1.2340, which cannot be taken for a thousand."""
    if not isinstance(value, float):
        return str(value)
    return re.sub(r"^-?[1-9]\d?\d?\.\d{3}$", r"\g<0>0", str(value).removesuffix(".0"))


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        for kind, limit in LIMITS.items():
            resource.setrlimit(getattr(resource, kind), (limit, limit))
    data = io.BytesIO(sys.stdin.buffer.read())
    try:
        for item in arrays(data, int(sys.argv[2])) if sys.argv[1] == "arrays" else sheets(data):
            print(json.dumps(item))
    except Exception as error:
        sys.exit(TOO_LARGE if isinstance(error, MemoryError) or "limit" in str(error) else DAMAGED)
