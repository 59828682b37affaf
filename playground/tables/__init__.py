"""Tables in and out: bytes → `Table` → `Choice` → `Dataset`, and points → CSV."""

from playground.tables.choice import choose, is_ambiguous, propose
from playground.tables.dataset import Dataset, extract
from playground.tables.export import points_csv
from playground.tables.reading import read_table
from playground.tables.table import Choice, Table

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
