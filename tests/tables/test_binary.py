import bz2
import gzip
import io
import lzma
import pickle
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import mmwrite, savemat

from playground.errors import InputError
from playground.tables import Hints, is_ambiguous, read_table

X, Y = np.array([[1.5, 2.5], [-3, 4], [0.25, 6], [7, 0]]), np.array([0, 1, 0, 1])


def mat(**arrays):
    savemat(file := io.BytesIO(), arrays, do_compression=True)
    return file.getvalue()


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def saved(save, array):
    save(file := io.BytesIO(), array)
    return file.getvalue()


def zipped(**members):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def octave(name, kind, sizes, rows):
    return f"# name: {name}\n# type: {kind}\n{sizes}\n{rows}\n\n\n"


CSV = b"1.5,2.5,0\n-3,4,1\n0.25,6,0\n7,0,1\n"
WHOLE = np.column_stack([X, Y])
OCTAVE_X = octave("X", "matrix", "# rows: 4\n# columns: 2", " 1.5 2.5\n -3 4\n 0.25 6\n 7 0")
OCTAVE_Y = octave("y", "bool matrix", "# ndims: 2", " 4 1\n 0\n 1\n 0\n 1")
STRUCT = "# ndims: 2\n 1 1\n# length: 2"
SPARSE_ROWS = "1 1 1.5\n2 1 -3\n3 1 0.25\n4 1 7\n1 2 2.5\n2 2 4\n3 2 6"

FILES = {
    "gzip": lambda: gzip.compress(CSV),
    "bzip2": lambda: bz2.compress(CSV),
    "xz": lambda: lzma.compress(CSV),
    "zip": lambda: zipped(**{"a/data.csv": CSV, "README.txt": "hello", "__MACOSX/._a": "x"}),
    "zip of arrays": lambda: zipped(data=npz(X=X, y=Y)),
    "npy": lambda: saved(np.save, WHOLE),
    "npy with fields": lambda: saved(np.save, np.rec.fromarrays(WHOLE.T, names="u,v,label")),
    "sparse npz": lambda: saved(sparse.save_npz, sparse.csr_array(WHOLE)),
    "Matrix Market": lambda: saved(mmwrite, sparse.coo_array(WHOLE)),
    "mat, sparse": lambda: mat(X=sparse.csc_array(X), y=Y),
    "mat, train and test": lambda: mat(train={"X": X, "y": Y}, test={"X": X + 1, "y": 1 - Y}),
    "Octave": lambda: "# Created by Octave\n" + OCTAVE_X + OCTAVE_Y,
    "Octave, sparse": lambda: (
        octave("X", "sparse matrix", "# nnz: 7\n# rows: 4\n# columns: 2", SPARSE_ROWS) + OCTAVE_Y
    ),
    "Octave, structs": lambda: "".join(
        octave(name, "scalar struct", STRUCT, OCTAVE_X.replace("7", last) + OCTAVE_Y)
        for name, last in (("train", "7"), ("test", "8"))
    ),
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


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
@pytest.mark.parametrize("names", [("A", "B"), ("neg", "pos"), ("not_spam", "spam")])
def test_one_matrix_for_each_class(names, turn, load):
    dataset = load(npz(**{names[1]: turn(X[:3]), names[0]: turn(X + 1)}))
    assert dataset.points.tolist() == [*X[:3].tolist(), *(X + 1).tolist()]
    assert dataset.labels.tolist() == [1] * 3 + [-1] * 4


def test_as_a_test_file_the_same_arrays_give_their_test_points():
    data = npz(X=X, y=Y, Xtest=X + 1, ytest=Y)
    assert read_table(data, Hints(is_test=True)).head(1) == [["2.5", "3.5", "0"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(a=CSV, b=CSV), 'exactly one table. It has "a", "b"'),
        (zipped(**{"word/document.xml": ""}), "a document"),
        (zipped(a=CSV).replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1"), "password"),
        (gzip.compress(CSV)[:-9], "incomplete"),
        (gzip.compress(bytes(257) + b"ustar"), "Unpack it"),
        (gzip.compress(bytes(21 * 2**20), 1), "more than 20 MB"),
        (gzip.compress(b"RDX3\n"), "write.csv"),
        (pickle.dumps([1, 2]), "pickle"),
        (OCTAVE_X.replace("rows: 4", "rows: 5").encode(), '"X" do not fill'),
        (OCTAVE_X.replace("rows: 4", "rows: 99999999").encode(), "too many cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_real_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data)


def test_a_square_matrix_could_be_either_way_round():
    data = npz(X=[[1, 2], [3, 4]], y=[0, 1])
    assert is_ambiguous(read_table(data))
    assert read_table(data, Hints(transposed=True)).head(1) == [["1", "3", "0"]]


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
