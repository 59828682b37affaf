import io
import tracemalloc
import zipfile
from contextvars import copy_context

import pytest

from playground.deadline import Cancelled, pacer
from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from playground.tables import read_table

SHEET = "xl/worksheets/sheet1.xml"


def edited(workbook, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(result, "w") as target:
        assert old in source.read(SHEET)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


def test_a_file_that_is_too_large_is_refused():
    with pytest.raises(InputError, match="larger than 20 MB"):
        read_table(bytes(MAX_FILE_BYTES + 1))


def test_a_workbook_that_unpacks_too_large_is_refused():
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(SHEET, "w") as member,
    ):
        for _ in range(MAX_UNPACKED_BYTES // 2**20 + 1):
            member.write(bytes(2**20))
    with pytest.raises(InputError, match="unpacks to more than 100 MB"):
        read_table(file.getvalue())


@pytest.mark.parametrize("declared", [b"A1:XFD1048576", b"A1:A1"])
def test_the_declared_size_of_a_sheet_is_ignored(declared, workbook):
    data = edited(workbook(Data=[[1, 2, "a"], [3, 4, "b"]]), b"A1:C2", declared)
    assert read_table(data).head(5) == [["1", "2", "a"], ["3", "4", "b"]]


def test_a_million_columns_are_refused():
    with pytest.raises(InputError, match="16,384 columns"):
        read_table(b"1," * 10**6)


def test_a_sparse_file_that_would_fill_memory_is_refused():
    with pytest.raises(InputError, match="5,000,000 cells"):
        read_table("".join(f"1 {row}:1\n" for row in range(10_000)).encode())


def test_memory_grows_in_proportion_to_the_rows(load):
    def peak(rows):
        text = "".join(f"{row}.5,{row}.25,{row % 2}\n" for row in range(rows))
        tracemalloc.start()
        try:
            assert len(load(text).labels) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2_000) < 5 * peak(500)


@pytest.mark.parametrize("row", ["{0}.5,2,{1}", "{0}.5 2 {1}", "({0}.5, 2, {1})", "{1} 1:{0} 2:2"])
def test_reading_a_long_file_can_be_cancelled_throughout(row, load):
    def checkpoints(rows, cancel_at=None):
        calls = []

        def count():
            calls.append(None)
            if len(calls) == cancel_at:
                raise Cancelled
            return 0.0

        context = copy_context()
        context.run(pacer.set, count)
        context.run(load, "\n".join(row.format(i, i % 2) for i in range(rows)))
        return len(calls)

    assert checkpoints(1_200) - checkpoints(200) >= 10
    with pytest.raises(Cancelled):
        checkpoints(200, cancel_at=10)
