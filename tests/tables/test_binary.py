import io
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

from playground.errors import InputError
from playground.tables import is_ambiguous, read_table

X, Y = np.array([[1.5, 2.5], [-3, 4], [0.25, 6], [7, 0]]), np.array([0, 1, 0, 1])


def mat(**arrays):
    savemat(file := io.BytesIO(), arrays, do_compression=True)
    return file.getvalue()


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


FILES = {
    "xls": lambda: (Path(__file__).parent / "files/points.xls").read_bytes(),
    "ods": lambda: (Path(__file__).parent / "files/points.ods").read_bytes(),
    "mat": lambda: mat(Xval=X + 1, yval=1 - Y, X=X, y=Y[:, None].astype("uint8"), C=1),
    "mat, turned, in a struct": lambda: mat(data={"X": X.T, "y": 2.0 * Y - 1}),
    "mat with names": lambda: mat(meas=X, species=np.array(list("abab"), dtype=object)),
    "npz": lambda: npz(x_test=X + 1, y_test=1 - Y, x_train=X, y_train=Y > 0),
    "npz, turned": lambda: npz(arr_0=X.T, arr_1=Y[None]),
    "npz of vectors": lambda: npz(y=Y, x1=X[:, 0], x2=X[:, 1]),
    "npz of one matrix": lambda: npz(data=np.column_stack([X, Y])),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_binary_format_gives_the_same_points(kind, load):
    dataset = load(FILES[kind]())
    assert dataset.points.tolist() == X.tolist()
    assert dataset.labels.tolist() == [-1, 1, -1, 1]


def test_arrays_are_read_to_the_last_bit_and_the_others_are_named(load):
    points = np.random.default_rng(0).normal(size=(4, 2)) * [1e-9, 1e20]
    dataset = load(npz(X=points, y=Y, grid=np.eye(3)))
    assert dataset.points.tobytes() == points.tobytes()
    assert 'not "grid"' in dataset.notes[0]


def test_a_square_matrix_could_be_either_way_round():
    data = npz(X=[[1, 2], [3, 4]], y=[0, 1])
    assert is_ambiguous(read_table(data))
    assert read_table(data, transposed=True).head(1) == [["1", "3", "0"]]


def test_a_pickle_is_never_loaded(tmp_path):
    class Marker:
        def __reduce__(self):
            return Path.touch, (tmp_path / "unpickled",)

    with pytest.raises(InputError, match="pickled"):
        read_table(npz(X=X, y=np.array([Marker()] * 4)))
    assert not (tmp_path / "unpickled").exists()


def test_rows_and_columns_keep_their_places_in_a_sheet(workbook):
    table = read_table(workbook(Data=[[], [None, 1, 2, "a"], [], [None, 3, 4.5, True]]))
    assert table.head(2) == [["", "1", "2", "a"], ["", "3", "4.5", "True"]]
    assert table.lines == [2, 4]


@pytest.mark.parametrize("far", ["XFD1048576", "CQ1048576"])
def test_a_sheet_that_would_fill_memory_is_refused(far):
    if far.startswith("CQ") and sys.platform != "linux":
        pytest.skip("only Linux limits the parser's memory")
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[far] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match="too many cells"):
        read_table(file.getvalue())


def test_an_array_with_too_many_cells_is_refused():
    with pytest.raises(InputError, match="too many cells"):
        read_table(npz(X=np.zeros((3_000_000, 2), "uint8")))
