import re
from pathlib import Path

import pytest

from playground.cli.exercises import run_exercises


def run(folder, flags):
    return run_exercises(["--output", str(folder), *flags.split()])


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_a_set_has_its_files_and_its_printed_seed_makes_it_again(tmp_path, capsys):
    assert run(tmp_path / "new/set", "--kind degree2 --count 2") == 0
    files = contents(tmp_path / "new/set")
    assert sorted(files) == [
        *("key.csv", "moodle.xml", "questions.html", "questions.tex"),
        *("questions/001.html", "questions/002.html", "scenes/001.json", "scenes/002.json"),
        *("solutions.html", "solutions.tex", "solutions/001.html", "solutions/002.html"),
    ]
    seed = re.search(r"seed (\d+)", capsys.readouterr().out)[1]
    (tmp_path / "empty").mkdir()
    assert run(tmp_path / "empty", f"--kind degree2 --count 2 --seed {seed}") == 0
    assert contents(tmp_path / "empty") == files
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "new"]


def test_a_roster_names_the_worksheets_and_a_larger_count_adds_spares(tmp_path, capsys):
    (tmp_path / "class.csv").write_text("Nome;Cognome\nZoë;Rossi\n", "utf-8")
    flags = f"--roster {tmp_path / 'class.csv'} --count 2 --lang it --questions width"
    assert run(tmp_path / "set", flags) == 0
    files = contents(tmp_path / "set")
    assert "Zoë Rossi" in files["questions/001.html"].decode()
    assert "Esercizio 2" in files["questions/002.html"].decode()
    assert "Zoë Rossi" in capsys.readouterr().err


def test_a_folder_is_replaced_only_when_asked_and_keeps_other_files(tmp_path, capsys):
    run(tmp_path, "--count 2 --seed 1")
    (tmp_path / "questions/notes.txt").write_text("mine")
    before = contents(tmp_path)
    assert run(tmp_path, "--count 1 --seed 2") == 2
    assert "--overwrite" in capsys.readouterr().err and contents(tmp_path) == before
    assert run(tmp_path, "--count 1 --seed 2 --overwrite") == 0
    after = contents(tmp_path)
    assert after["questions/notes.txt"] == b"mine" and after["key.csv"] != before["key.csv"]
    assert set(before) - set(after) == {name for name in before if "002" in name}


@pytest.mark.parametrize("had_a_set", [False, True])
def test_a_failure_while_writing_leaves_everything_as_it_was(tmp_path, monkeypatch, had_a_set):
    folder, rename = tmp_path / "set", Path.rename
    if had_a_set:
        run(folder, "--count 2 --seed 1")
    before = contents(tmp_path), sorted(tmp_path.rglob("*"))

    def failing(source, target):
        if target == folder / "key.csv" and "old" not in source.parts[-2:]:
            raise PermissionError(13, "Permission denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert run(folder, "--count 1 --seed 2 --overwrite") == 2
    assert (contents(tmp_path), sorted(tmp_path.rglob("*"))) == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "--count"),
        ("--count 0", "1 to 500"),
        ("--count 501", "1 to 500"),
        ("--count 2 --points 11", "4 to 10"),
        ("--roster missing.csv", "missing.csv"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, capsys, flags, message):
    assert run(tmp_path / "set", flags) == 2
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_file_is_not_taken_for_the_folder(tmp_path, capsys):
    (tmp_path / "set").write_text("mine")
    assert run(tmp_path / "set", "--count 1 --overwrite") == 2
    assert "Cannot write" in capsys.readouterr().err and contents(tmp_path) == {"set": b"mine"}
