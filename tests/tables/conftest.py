import io

import openpyxl
import pytest

from playground.cli.column_flags import choose
from playground.tables import extract, read_table


@pytest.fixture(scope="session")
def load():
    """A file's data set, as the command reads it."""

    def load(data, x1=None, x2=None, label=None, classes=None):
        table = read_table(data.encode() if isinstance(data, str) else data)
        return extract(table, choose(table, x1, x2, label, classes))

    return load


@pytest.fixture(scope="session")
def workbook():
    """The bytes of an .xlsx file, from each sheet's name and rows."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(file := io.BytesIO())
        return file.getvalue()

    return workbook
