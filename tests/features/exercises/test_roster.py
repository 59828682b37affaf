"""Class lists with the headings that each LMS writes. The students are made up."""

import io

import openpyxl
import pytest

from playground import InputError
from playground.features.exercises.homework.roster import Student, read_roster

BOTH = [("Zoë Rossi", "100234"), ("Sam O'Neil", "100567")]
LISTS = {
    "Moodle's participants": (
        '\ufeff"First name","Last name","ID number","Email address",Groups\n'
        "Zoë,Rossi,100234,z@example.org,A\nSam,O'Neil,100567,s@example.org,\n".encode(),
        BOTH,
    ),
    "Moodle in Italian, through Excel": (
        "Nome;Cognome;Codice identificativo;Indirizzo email;Totale\r\n"
        "Zoë;Rossi;100234;z@example.org;7,5\r\nSam;O'Neil;;s@example.org;-\r\n;;;;\r\n".encode(
            "cp1252"
        ),
        [BOTH[0], ("Sam O'Neil", "s@example.org")],
    ),
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10\n"Rossi, Zoë",51,100234,zr,ML,9\n'
        '"O\'Neil, Sam",52,100567,so,ML,\n"Student, Test",99,,4be1,ML,\n'.encode(),
        [("Rossi, Zoë", "100234"), ("O'Neil, Sam", "100567")],
    ),
    "Blackboard, in UTF-16 with tabs": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\n'
        '"Rossi"\t"Zoë"\t"zr"\t"100234"\t""\n"O\'Neil"\t"Sam"\t"so"\t"100567"\t""\n'.encode(
            "utf-16"
        ),
        BOTH,
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#100234,#zr,Rossi,Zoë,#\n#100567,#so,O'Neil,Sam,#\n".encode(),
        BOTH,
    ),
    "a title above, and a row count": (
        "Machine learning, autumn\n\nNo.,Name,Surname,Matricola\n"
        "1,Zoë,Rossi,100234\n2,Sam,O'Neil,100567\n".encode(),
        BOTH,
    ),
    "no headings": ("1;100234;Zoë Rossi\n2;100567;Sam O'Neil".encode(), BOTH),
    "names alone": ("Zoë Rossi\n\nSam O'Neil \n".encode(), [(name, "") for name, _ in BOTH]),
    "commas in one column": (
        b'name\nRossi, Zoe\n"Lee, Jo"\nx; y\n',
        [("Rossi, Zoe", ""), ("Lee, Jo", ""), ("x; y", "")],
    ),
    "numbers alone": (b"007\n012\n", [("", "007"), ("", "012")]),
}


@pytest.mark.parametrize("source", LISTS)
def test_a_list_is_read_as_it_is_saved(source):
    data, students = LISTS[source]
    assert list(read_roster(data).students) == students


def test_a_workbook_is_read():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ([None, "Full name", "Student number"], *([None, n, int(i)] for n, i in BOTH)):
        book.active.append(row)
    book.save(file)
    assert list(read_roster(file.getvalue()).students) == BOTH


def test_namesakes_are_two_students_and_a_repeated_row_is_one():
    students, notes = read_roster(b"name,id\nJo Lee,1001\nJo Lee,1002\nJo Lee,1001\nAl,\nAl,\n")
    assert students == (("Jo Lee", "1001"), ("Jo Lee", "1002"), ("Al", ""), ("Al", ""))
    assert "4 students" in notes[0] and "Line 4 repeats line 2" in notes[1]
    assert "Lines 5 and 6" in notes[2]


@pytest.mark.parametrize(
    ("one", "same"),
    [
        (("Rossi, Zoë", ""), ("zoë ROSSI", "")),
        (("Zoe Rosi", "0100234"), ("Zoë Rossi", "100234")),
        (("Zoë Rossi", "7"), ("Zoë Rossi", "8")),
    ],
)
def test_a_student_stays_the_same_when_the_list_is_tidied_or_renumbered(one, same):
    assert Student(*one).identity == Student(*same).identity != Student("Sam", "100567").identity


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no students"),
        (b"Name,ID\n", "no students"),
        (b"Name,ID\nRossi, Zoe,100234\n", "Line 2 has more cells"),
        (b"a,b,c,d,e\n1,2,3,4,5\n", "no heading says"),
        (b"x" * 300, "too long"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2", "text"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_roster(data)
