"""A child process that reads a binary file, and prints its sheets or arrays as lines of JSON.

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
DAMAGED, TOO_LARGE, PICKLED = 1, 3, 4  # exit codes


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

    found = dict(_flattened("", _load(file)))
    if sum(np.prod(array.shape, dtype=float) for array in found.values()) > max_cells:
        raise MemoryError
    dense = {name: a.toarray() if hasattr(a, "toarray") else a for name, a in found.items()}
    grids = {
        name: np.atleast_2d(array.squeeze()) for name, array in dense.items() if array.size > 1
    }
    yield list(grids)
    for name, grid in grids.items():
        for line, row in enumerate(grid if grid.ndim == 2 else (), 1):
            yield name, line, [*map(_text, row.tolist())]


def _load(file: io.BytesIO) -> Any:
    import numpy as np

    if file.getvalue().startswith((b"MATLAB", b"%%")):
        from scipy.io import loadmat, mmread

        is_matlab = file.getvalue().startswith(b"MATLAB")
        return loadmat(file, simplify_cells=True) if is_matlab else mmread(file)
    found = np.load(file, allow_pickle=False)
    if isinstance(found, np.ndarray):
        return found
    if {"format", "shape", "data"} <= set(found):
        from scipy.sparse import load_npz

        return load_npz(io.BytesIO(file.getvalue()))
    return dict(found)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Every array under its full name, such as train.X, so that no two have the same."""
    if fields := getattr(getattr(value, "dtype", None), "names", None):
        value = {field: value[field] for field in fields}
    elif (isinstance(value, list) or getattr(value, "dtype", None) == "object") and any(
        isinstance(item, dict) or getattr(item, "ndim", 0) for item in value
    ):
        value = dict(enumerate(value, 1))  # a MATLAB cell array
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flattened(f"{name}.{key}".removeprefix("."), item)
    elif hasattr(value, "shape"):
        yield name or "X", value


def _text(value: object) -> str:
    """A stored 1.234 becomes 1.2340, which cannot be taken for a thousand."""
    if not isinstance(value, float):
        return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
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
        if "allow_pickle" in str(error):
            sys.exit(PICKLED)
        sys.exit(TOO_LARGE if isinstance(error, MemoryError) or "limit" in str(error) else DAMAGED)
