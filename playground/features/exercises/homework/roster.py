"""A class list, as Moodle, Canvas, Blackboard, Brightspace or a spreadsheet saves it."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES, MAX_NAME_CHARACTERS
from playground.tables.formats.binary import SIGNATURES, first_sheet
from playground.tables.formats.delimited import split
from playground.tables.reading import decode
from playground.tables.rows import Row, collect
from playground.tables.wording import quoted
from playground.text.language import _, ngettext

# Headings in lower case and without spaces or signs. In each group, an earlier one is preferred.
FIRST_NAMES = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre")
LAST_NAMES = ("lastname", "surname", "familyname", "last", "cognome", "nachname", "apellidos")
NAMES = (
    *("fullname", "studentname", "name", "names", "student", "students", "sortablename", "nom"),
    *("nomecompleto", "nomeecognome", "cognomeenome", "cognomenome", "nominativo", "nome"),
    *("studente", "studenti"),
)
IDS = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "orgdefinedid"),
    *("matricola", "numerodimatricola", "codiceidentificativo", "matrikelnummer"),
    *("matriculationnumber", "registrationnumber", "rollnumber", "rollno", "candidatenumber"),
    *("id", "userid", "username", "sisloginid", "login", "netid"),
    *("emailaddress", "email", "indirizzoemail", "number", "identifier"),
)
HEADINGS = {*FIRST_NAMES, *LAST_NAMES, *NAMES, *IDS}
NOT_STUDENTS = {"points possible", "student, test", "test student"}  # rows that Canvas adds
SEPARATORS = "\t;,"
TITLE_ROWS = 20  # that may stand above the headings
MAX_BARE_COLUMNS = 4  # without headings: two names, a number and an address


class Student(NamedTuple):
    """Either field may be empty."""

    name: str = ""
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id

    @property
    def identity(self) -> str:
        """What their exercise depends on: their ID, or else the words of their name in any order.

        A number under 1000 may only count the rows, which a late student would shift.
        """
        is_row_number = self.name and re.fullmatch(r"\d{1,3}\.?", self.id)
        if self.id and not is_row_number:
            return self.id.casefold().lstrip("0") or "0"  # a spreadsheet drops leading zeros
        return " ".join(sorted(re.findall(r"[^\s,]+", self.name.casefold())))


class Roster(NamedTuple):
    students: tuple[Student, ...] = ()
    notes: tuple[str, ...] = ()  # what was read, for the lecturer to check


def read_roster(data: bytes) -> Roster:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_("The file is larger than {size} MB.", size=MAX_FILE_BYTES >> 20))
    if data.startswith(b"%PDF-"):
        raise InputError(_("This file is a PDF. Save the class list as CSV or .xlsx."))
    rows = first_sheet(data) if data.startswith(SIGNATURES) else _text_rows(decode(data)[0])
    top = _heading_row(rows)
    found: list[tuple[Student, Row]] = []
    for row in rows if top is None else rows[top + 1 :]:
        student = _from_bare_row(row) if top is None else _from_columns(rows[top], row)
        if len(str(student)) > MAX_NAME_CHARACTERS:
            raise InputError(
                _("Line {line} is too long for a name: {text}.", line=row.line, text=row.quoted)
            )
        found.append((student, row))
    return _without_repeats(found)


def _text_rows(text: str) -> list[Row]:
    """Split at the separator of the headings, or else at one that every line has."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)  # a hint for Excel
    splits: dict[str, list[Row]] = {}
    for separator in SEPARATORS:
        with suppress(InputError):  # quotation marks may fit only the right separator
            splits[separator] = collect(split(text, separator, []))
    for rows in splits.values():
        if (top := _heading_row(rows)) is not None and len(rows[top].cells) > 1:
            return rows
    for rows in splits.values():
        if _heading_row(rows) is None and all(len(row.cells) > 1 for row in rows):
            return rows
    lines = collect(split(text, "\t", []))
    return [Row(line, [" ".join(cells).strip(";, ")]) for line, cells in lines]


def _heading_row(rows: list[Row]) -> int | None:
    """Of the first rows, the one with most headings that are known."""
    counts = [len(HEADINGS.intersection(_headings(row))) for row in rows[:TITLE_ROWS]]
    return counts.index(max(counts)) if any(counts) else None


def _headings(row: Row) -> list[str]:
    spelt_out = (re.sub(r"(?<=.)#$", "number", _tidy(cell).casefold()) for cell in row.cells)
    return [re.sub(r"[\W_]", "", cell) for cell in spelt_out]


def _from_columns(header: Row, row: Row) -> Student:
    if row.width > len(header.cells):
        raise InputError(
            _(
                "Line {line} has more cells than there are headings: {text}. Put quotation marks "
                "around a name that has a comma.",
                line=row.line,
                text=row.quoted,
            )
        )
    cells = dict(reversed(list(zip(_headings(header), map(_tidy, row.cells), strict=False))))
    first, last, name, id = (
        next(filter(None, map(cells.get, group)), "")
        for group in (FIRST_NAMES, LAST_NAMES, NAMES, IDS)
    )
    # Beside "Surname" or "Vorname", a column "Name" is the other half, unless it has both.
    halves = (first, last) if first and last else (first, name, last)
    if not name or (first or last) not in name:
        name = " ".join(filter(None, halves))
    return Student(name, id.removeprefix("#"))  # Brightspace's mark


def _from_bare_row(row: Row) -> Student:
    """Without headings, a cell that has a digit or an @ is an ID, and the others make the name."""
    cells = [cell for cell in map(_tidy, row.cells) if cell]
    if len(cells) > MAX_BARE_COLUMNS:
        raise InputError(
            _(
                "The class list has several columns, and no heading says which is the student. "
                'Head one column "Name", or "ID", or both.'
            )
        )
    ids = [cell for cell in cells if re.fullmatch(r"\S*[\d@]\S*", cell)]
    return Student(", ".join(c for c in cells if c not in ids), max(ids, key=len, default=""))


def _tidy(cell: str) -> str:
    """One line, without the control characters that XML forbids."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in cell)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def _without_repeats(found: list[tuple[Student, Row]]) -> Roster:
    """Rows with the same name and ID are one student. Namesakes without an ID are two."""
    students: list[Student] = []
    notes, first_lines = [], dict[Student, int]()
    for student, row in found:
        place = {"line": row.line, "first": first_lines.setdefault(student, row.line)}
        if not str(student) or student.name.casefold() in NOT_STUDENTS:
            notes.append(_("Line {line} is not a student: {text}.", text=row.quoted, **place))
        elif place["first"] == row.line:
            students.append(student)
        elif student.id:
            notes.append(_("Line {line} repeats line {first}, and was left out.", **place))
        else:
            students.append(student)
            notes.append(
                _(
                    "Lines {first} and {line} both say {name}. Each gets an exercise; add a column "
                    '"ID" to tell them apart.',
                    name=quoted(student.name),
                    **place,
                )
            )
    if not students:
        raise InputError(
            _("The class list has no students. Give each one a row with a name or ID.")
        )
    summary = ngettext(
        "The class list has {count} student, {first}.",
        "The class list has {count} students, from {first} to {last}.",
        len(students),
        first=quoted(str(students[0])),
        last=quoted(str(students[-1])),
    )
    return Roster(tuple(students), (summary, *notes))
