"""Points in and out of files: bytes → `Table` → `Choice` → `Dataset`, and points → CSV."""

from playground.tables.choice import is_ambiguous, propose, without_classes
from playground.tables.coordinates import UnclearDecimalMark, unclear_number
from playground.tables.dataset import Dataset, extract
from playground.tables.export import points_csv
from playground.tables.matching import extract_like, extract_named
from playground.tables.reading import read_table
from playground.tables.several_files import File, read_files
from playground.tables.table import Choice, Hints, Table
from playground.tables.typed import typed_label, typed_number

__all__ = [
    "Choice",
    "Dataset",
    "File",
    "Hints",
    "Table",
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
