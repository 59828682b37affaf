"""Tables in and out: bytes → `Table` → `Choice` → `Dataset`, and points → CSV."""

from playground.tables.choice import is_ambiguous, propose
from playground.tables.dataset import Dataset, extract
from playground.tables.export import points_csv
from playground.tables.matching import extract_like, extract_named
from playground.tables.reading import read_table
from playground.tables.table import Choice, Table
from playground.tables.typed import typed_label, typed_number

__all__ = ["Choice", "Dataset", "Table", "extract", "is_ambiguous", "propose", "read_table"]
__all__ += ["extract_like", "extract_named", "points_csv", "typed_label", "typed_number"]
