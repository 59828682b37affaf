"""Points from files, as bytes → `DataTable` → `ColumnChoice` → `Dataset`, and points to CSV."""

from playground.tables.choice import is_ambiguous, propose, without_classes
from playground.tables.coordinates import UnclearDecimalMark, unclear_number
from playground.tables.dataset import Dataset, extract
from playground.tables.export import points_csv
from playground.tables.held_out_table import extract_like, extract_named
from playground.tables.reading import read_table
from playground.tables.several_files import File, read_files
from playground.tables.table import ColumnChoice, DataTable, Hints
from playground.tables.typed_cell import typed_label, typed_number

__all__ = [
    "ColumnChoice",
    "DataTable",
    "Dataset",
    "File",
    "Hints",
    "UnclearDecimalMark",
    "extract",
    "extract_like",
    "extract_named",
    "is_ambiguous",
    "points_csv",
    "propose",
    "read_files",
    "read_table",
    "typed_label",
    "typed_number",
    "unclear_number",
    "without_classes",
]
