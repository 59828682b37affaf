"""Damage small tables at random, and check that reading them raises only InputError.

    python -m scripts.fuzz_tables [--seed 0] [--runs 20000] [--binary] [FILE ...]

Any files given are damaged too. A failure prints the bytes that caused it.
"""

import argparse
import io
import random
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import openpyxl
from scipy.io import savemat

from playground import tables
from playground.cli.column_flags import choose
from playground.errors import InputError
from playground.limits import MAX_COORDINATE

TEXTS = [
    "x,y,class\n1.5,2,a\n-3,4e2,b\n5,NA,a\n0.5,7,b\n",
    'Title\n\n"";"a";"b";"c"\r\n"1";1,5;2,5;ja\r\n"2";1.234,5;0,25;nein\r\n"3";7;8;ja\r\n',
    "# x y label\n 1 2 +1\n 3 4 -1\n 5 6 -1\n",
    "1\t2\t3\tred\n4\t5\t6\tgreen\n7\t8\t9\tblue\n1\t1\t1\tred\n",
    "P1 = (1, 2.5) +\nP2 = (3, 4) -\n[5 6] -\n",
    "Class 1 (y = +1): A(1, 2), B(3, 1/2)\nClass 2: (5; 6,5) and [7 8]^T. Is (0, 0) positive?",
    "x1 = (1,2), x2 = (3,4), x3 = (0,0); y1 = y2 = 1, y3 = -1. x1 and x2 are red, labels 1, 1, 0",
    r"$X_+ = \{\begin{pmatrix}1\\2\end{pmatrix}, (\frac12, \sqrt{2})\}$, X_- = \{(3, 4)\}",
    "\\begin{tabular}{cc|c}\n$x_1$ & $x_2$ & y \\\\ \\hline\n1 & 2 & + \\\\\n3 & 5 & - \\\\\n",
    "A = np.array([[1, 2], [3, 4]]).T\nX = np.vstack((A, [5, 6]))\ny = [1] * 2 + [0]  # labels",
    "x <- matrix(c(1,2,3,4,5,7), ncol = 2, byrow = TRUE)\ny <- c(rep(1, 2), -1)",
    "X = [1 2; 3 4; 5 7]'; y = [ones(2,1); -1*ones(1,1)]; pos = [1 2 3]; neg = [4 5 6];",
    "Positive:\n1 2\n3 4\nNegative:\n5 6\n",
    "# name: X\n# type: matrix\n# rows: 2\n# columns: 3\n 1 2 4\n 3 4 9\n"
    "# name: y\n# type: int8 matrix\n# ndims: 2\n 3 1\n 0\n 1\n 1\n",
    "x1 1 2 3 4\nx2 5 6 7 8\ny + + - -\n",
    "a\tb\tc\nc\tc\td\n\t\tclass\n0\t1\t0\n2.5\t3\t1\n",
    "0,1,0\n2.5,3.5,1\n1.5,0.5,0\n",
    "+1 1:0.5 3:2\n-1 2:1 # remark\n+1 qid:3 1:4 2:5\n",
    "@relation r\n@attribute 'a b' real\n@attribute c real\n@attribute d {p,'q r'}\n"
    "@outputs d\n@data\n1,2,p\n3,?,p % remark\n{0 4, 2 'q r'}\n",
]
PIECES = [
    *"\"',;\t |\n\r#%:{}()[]–\\.-+=@?\0\x1a\ufeff\u00a0−²٣",
    *("NA", "nan", "inf", "1e999", "1,234", "1.234", "9" * 30, "1000000000:1", "@data\n"),
    *(
        "class 2",
        "y = ",
        "\\\\",
        "\\begin{array}",
        "c(",
        "rep(",
        "[]",
        "()",
        ".T",
        "*",
        "√",
        "正例",
    ),
    *("sep=;\n", "class", "id", "0,1,2\n", "\n\n", '"class","sign"'),
]


def text_samples() -> list[bytes]:
    export = tables.points_csv([(1, 2), (3, 4)], [1, -1], ("=x", "y"), ("a", "b"), {"y": [1, 2]})
    return [*(text.encode() for text in TEXTS), TEXTS[0].encode("utf-16"), export]


def binary_samples() -> list[bytes]:
    book = openpyxl.Workbook()
    for row in (["x", "y", "class"], [1.5, 2, "a"], [3, "4,5", True], [5, 6.25, "a"]):
        book.worksheets[0].append(row)
    book.create_sheet("Notes").append(["Read me"])
    book.save(workbook := io.BytesIO())
    arrays = {"X": np.array([[1.5, 2], [3, 4], [5, 7]]), "y": np.array([0, 1, 1])}
    savemat(mat := io.BytesIO(), arrays)
    np.savez(npz := io.BytesIO(), **arrays)
    others = (Path(__file__).parents[1] / "tests/tables/files").iterdir()
    return [*(file.getvalue() for file in (workbook, mat, npz)), *map(Path.read_bytes, others)]


def damaged(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice([1, 1, 2, 4])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 0, 1, 1, 1, 3, 20, len(data)])
        copied = data[(source := chance.randint(0, len(data))) : source + 20]
        piece = chance.choice(PIECES).encode()
        insert = chance.choice([b"", chance.randbytes(1), copied, piece, piece, piece])
        data = data[:start] + insert + data[end:]
    return data


def damaged_inside(workbook: bytes, chance: random.Random) -> bytes:
    """A sound archive around damaged XML, which gets past the checksums."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(result, "w") as target:
        sheets = [name for name in source.namelist() if "sheet" in name]
        victim = chance.choice(source.namelist() + 5 * sheets)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, damaged(content, chance) if name == victim else content)
    return result.getvalue()


def load(data: bytes, chance: random.Random) -> None:
    """Do all that the page and the command do with a file, and check what comes out."""
    header, transposed = chance.choices([None, True, False], [6, 1, 1], k=2)
    table = tables.read_table(data, tables.Hints(header, transposed))
    assert len(set(table.names)) == len(table.head(1)[0])
    tables.is_ambiguous(table)
    tables.without_classes(table)
    with suppress(InputError):
        other = chance.choice([data, b"0\n1\n1\n", b"1 2\n3 4\n"])
        both = tables.read_files([tables.File("a", data), tables.File("b", other)], tables.Hints())
        tables.extract(both, tables.propose(both))
    x1, x2, label = (chance.choice([None, "1", "2", "3", *table.names]) for _ in range(3))
    with suppress(InputError):
        tables.extract(table, choose(table, x1, x2, label, None))
    for column in table.label_columns[:3]:
        with suppress(InputError):
            tables.extract(table, tables.propose(table, column))

    with suppress(InputError):
        tables.extract_named(table, ("x", "x₂"), chance.choice([("a", "b"), ("−1", "+1")]))
    with suppress(InputError):
        training = tables.read_table(chance.choice(TEXTS).encode())
        tables.extract_like(table, training, tables.propose(training))

    dataset = tables.extract(table, tables.propose(table))
    assert np.all(np.abs(dataset.points) <= MAX_COORDINATE)
    assert set(dataset.sample(2).labels) == {-1, 1}
    assert len(dataset.labels) == table.row_count or dataset.notes, "rows vanished silently"


def fuzz(seed: int, runs: int, originals: list[bytes]) -> Counter[str]:
    chance = random.Random(seed)
    outcomes: Counter[str] = Counter()
    for _ in range(runs):
        data = chance.choice(originals)
        inside = data.startswith(b"PK") and chance.random() < 0.7
        data = damaged_inside(data, chance) if inside else damaged(data, chance)
        try:
            load(data, chance)
            outcomes["loaded"] += 1
        except InputError:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"The file was {data!r}")
            raise
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=20_000)
    parser.add_argument(
        "--binary", action="store_true", help="workbooks and arrays, which are slow"
    )
    options = parser.parse_args()
    samples = binary_samples() if options.binary else text_samples()
    originals = samples + [file.read_bytes() for file in options.files]
    print(dict(fuzz(options.seed, options.runs, originals)))
