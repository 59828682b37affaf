"""What the rows of data look like, and so which rows are something else."""

from collections import Counter
from statistics import mode

from playground.tables.cells import LABEL_HEADINGS, folded, is_number, is_word
from playground.tables.rows import Row, paced

SAMPLE_ROWS, SAMPLE_CELLS = 500, 200_000


class Shape:
    """Judged from the first few hundred rows. Between spaces, no cell can be left empty."""

    def __init__(self, rows: list[Row], spaced: bool) -> None:
        widest = max((len(row.cells) for row in rows[:SAMPLE_ROWS]), default=1)
        sample = rows[: min(SAMPLE_ROWS, SAMPLE_CELLS // widest)]
        numbers = [sum(is_number(cell.strip()) for cell in row.cells) for row in paced(sample, 5)]
        enough = min(2, max(numbers, default=0))
        body = [row for row, count in zip(sample, numbers, strict=True) if count >= enough]
        seen = Counter(item for row in body for item in enumerate(map(str.strip, row.cells)))
        hits = Counter(index for index, cell in paced(seen.elements()) if is_number(cell))
        self.spaced, self.has_numbers = spaced, enough > 0
        self.width = mode([row.width for row in reversed(body)] or [0])
        self.numeric = [index for index, count in hits.items() if 2 * count >= len(body)]
        self.classes = {item for item, count in seen.items() if count > 1 and is_word(item[1])}

    def _where_numbers_go(self, row: Row) -> list[str]:
        return [row.cells[index].strip() for index in self.numeric if index < len(row.cells)]

    def _has_a_class(self, row: Row) -> bool:
        return any(item in self.classes for item in enumerate(map(str.strip, row.cells)))

    def is_data(self, row: Row) -> bool:
        numbers = sum(map(is_number, self._where_numbers_go(row)))
        return numbers >= min(2, len(self.numeric)) and not self.is_header(row)

    def could_be_data(self, row: Row) -> bool:
        """Whether it has anything in common with the data, as an incomplete row does."""
        cells = self._where_numbers_go(row)
        return self._has_a_class(row) or any(cell and not is_word(cell) for cell in cells)

    def is_footer(self, row: Row) -> bool:
        return not self.could_be_data(row) and (self.spaced or row.width == 1)

    def is_header(self, row: Row) -> bool:
        misfit = self.spaced and len(row.cells) not in (self.width, self.width - 1)
        if misfit or sum(bool(cell.strip()) for cell in row.cells) < 2 or self._has_a_class(row):
            return False
        cells = self._where_numbers_go(row)
        if any(folded(cell) in LABEL_HEADINGS for cell in row.cells):  # as in 2019,2020,class
            return all(cell.isdecimal() or not is_number(cell) for cell in cells)
        words = sum(map(is_word, cells))
        return words > sum(map(is_number, cells)) and 2 * words >= len(self.numeric) - 1
