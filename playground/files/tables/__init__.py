"""Tables in and out: bytes → `Table` → `Choice` → `Dataset`, and points → CSV."""

from playground.files.tables.choice import choose, is_ambiguous, propose
from playground.files.tables.dataset import Dataset, extract
from playground.files.tables.export import points_csv
from playground.files.tables.reading import read_table
from playground.files.tables.table import Choice, Table

__all__ = [
    "Choice",
    "Dataset",
    "Table",
    "choose",
    "extract",
    "is_ambiguous",
    "points_csv",
    "propose",
    "read_table",
]
