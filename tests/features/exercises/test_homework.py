import csv
import html
import io
import re
from base64 import b64decode
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.svm import SVC

from playground import InputError
from playground.features.exercises.codes import ExerciseCode
from playground.features.exercises.generator import KINDS, exercise_of
from playground.features.exercises.homework import variants as dealing
from playground.features.exercises.homework.files import Homework, homework_files
from playground.features.exercises.homework.roster import Student, read_roster
from playground.features.exercises.homework.subquestions import SUBQUESTIONS
from playground.scene.files import from_json
from playground.text.language import Locale, writing_for

AWKWARD = (
    "<script>alert(1)</script> & co",
    r"\input{x} 50% $a_b$ #1 ~^",
    "=1+1",
    "../../up",
    "{1:NUMERICAL:=7} ]]> **bold**",
    "Nguyễn Ağaoğlu Ștefan 李",
)


@cache
def made(kind="hard", locale=("en", "lambda"), **fields):
    with writing_for(Locale(*locale)):
        batches = homework_files(Homework(kind, 1, **fields))
        return {name: data for batch in batches for name, data in batch.contents.items()}


def key_of(files):
    return list(csv.DictReader(io.StringIO(files["key.csv"].decode("utf-8-sig"))))


def dealt(students=(), count=0, kind="hard", size=6, seed=1):
    return list(dealing.variants(kind, size, seed, tuple(students), count))


def outside_answer(files, number, new_point):
    """What scikit-learn makes of a variant's scene file."""
    problem = from_json(files[f"scenes/{number:03}.json"]).problem
    (x, t), settings = problem.arrays(), problem.settings

    def phi(x):
        curved = np.column_stack((x[:, 0] ** 2, 2**0.5 * x[:, 0] * x[:, 1], x[:, 1] ** 2))
        return x if settings.kernel == "linear" else curved

    C = settings.C if settings.margin == "soft" else 1e3
    svc = SVC(C=C, kernel="linear", tol=1e-9).fit(phi(x), t)
    multipliers = np.zeros(len(t))
    multipliers[svc.support_] = abs(svc.dual_coef_[0])
    return {
        "gram": phi(x) @ phi(x).T,
        "labels": t,
        "multipliers": multipliers,
        "support": np.flatnonzero(multipliers > 1e-4) + 1,
        "plane": [*svc.coef_[0], *svc.intercept_],
        "width": 2 / np.linalg.norm(svc.coef_),
        "class": svc.predict(phi(np.array([new_point], dtype=float)))[0],
    }


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_agrees_with_scikit_learn(kind):
    files = made(kind, count=8)
    for number, row in enumerate(key_of(files), 1):
        theirs = outside_answer(files, number, (row["new_x1"], row["new_x2"]))
        weights = ["w_phi1", "w_phi2", "w_phi3"] if kind == "degree2" else ["w1", "w2"]
        names = [*weights, "b", "width", *(f"multiplier{i}" for i in range(1, 7)), "new_class"]
        expected = [*theirs["plane"], theirs["width"], *theirs["multipliers"], theirs["class"]]
        assert [float(row[name]) for name in names] == pytest.approx(expected, abs=1e-4)
        assert row["support_vectors"].split() == list(map(str, theirs["support"]))
        scene = from_json(files[f"scenes/{int(row['variant']):03}.json"])
        assert exercise_of(ExerciseCode.read(row["code"])).scene == scene and scene.view.hidden
    assert number == 8


@pytest.mark.parametrize("kind", KINDS)
def test_moodle_would_mark_scikit_learns_answers_right(kind):
    """Fields are read as Moodle's cloze parser reads them: {weight:TYPE:option~option…}."""
    files = made(kind, count=8)
    category, *questions = ElementTree.fromstring(files["moodle.xml"])
    assert category.get("type") == "category"
    assert category.findtext("category/text").startswith("$course$/top/")
    for number, (question, row) in enumerate(zip(questions, key_of(files), strict=True), 1):
        assert question.get("type") == "cloze" and row["code"] in question.findtext("name/text")
        text, file = question.findtext("questiontext/text"), question.find("questiontext/file")
        assert f'src="@@PLUGINFILE@@{file.get("path")}{file.get("name")}"' in text
        figure = ElementTree.fromstring(b64decode(file.text))
        assert figure.tag == "{http://www.w3.org/2000/svg}svg"
        assert sum(shape.get("class") in ("positive", "negative") for shape in figure) == 6

        theirs = outside_answer(files, number, (row["new_x1"], row["new_x2"]))
        K, t = theirs["gram"], theirs["labels"]
        expected = [*K[np.triu_indices(6)], -K[0, 0] / 2, -t[0] * t[5] * K[0, 5]]
        expected += [*theirs["multipliers"], *theirs["plane"], theirs["width"]]
        numbers = re.findall(r"\{[1-9]\d*:NUMERICAL:=(-?\d+\.?\d*):0\.005\}", text)
        assert list(map(float, numbers)) == pytest.approx(expected, abs=1e-4)
        assert "within 0.005" in text and text.count(":NUMERICAL:") == len(expected)
        support, label = (
            [option[1:] for option in options.split("~") if option.startswith("=")]
            for options in re.findall(r"\{\d+:(?:MULTIRESPONSE_H|MULTICHOICE):([^#}]+)\}", text)
        )
        assert support == list(map(str, theirs["support"]))
        assert label == ["+1" if theirs["class"] > 0 else "−1"]


def test_a_question_gives_nothing_away_and_a_solution_answers_each_part():
    files = made(count=8)
    for name in ("questions/001.html", "questions.html"):
        assert not re.search(r'class="(ring|boundary|margin)"|<mfrac|<h2', files[name].decode())
    assert not re.search(r"\[(ring mark|boundary line)\]|frac", files["questions.tex"].decode())
    question, solution = (files[f"{part}/001.html"].decode() for part in ("questions", "solutions"))
    assert solution.count('class="ring"') == 3 and "KKT" in solution
    for page in (question, solution):
        assert page.split("</ol>")[0].count("<li>") == len(SUBQUESTIONS) and len(page) < 150_000
    assert all(
        files[f"{name}.html"].count(b"<section>") == 8 for name in ("questions", "solutions")
    )


def test_only_the_chosen_parts_are_asked():
    files = made(count=1, asked=("class", "gram"))
    for name in ("questions/001.html", "questions.tex", "moodle.xml"):
        text = files[name].decode()
        assert text.index("Gram matrix") < text.index("new point") and "multiplier" not in text
    with pytest.raises(InputError, match="at least one"):
        made(count=1, asked=())


def test_the_largest_set_is_all_different_and_begins_with_any_smaller_one():
    exercises = [variant.exercise for variant in dealt(count=500, size=4)]
    assert len({exercise.scene.problem for exercise in exercises}) == 500
    assert [variant.exercise for variant in dealt(count=30, size=4)] == exercises[:30]
    assert dealt(count=1, size=4, seed=2)[0].exercise not in exercises


def test_a_seed_keeps_its_set():
    """A lecturer who lost the files must get the same worksheets. Never change these values."""
    codes = [str(variant.exercise.code) for variant in dealt([Student("Jo Lee")], count=2)]
    assert codes == ["H6AC-WD7F", "H62D-8369"]


@pytest.mark.parametrize("place", [0, 17, 40])
@pytest.mark.parametrize("row", ["{name}", "{number},{name}", "{name};{id}"])
def test_a_late_student_changes_nobody_elses_exercise(place, row):
    def codes(names):
        rows = (row.format(number=k, name=n, id=ids[n]) for k, n in enumerate(names, 1))
        students = read_roster("\n".join(rows).encode()).students
        return {variant.student.name: variant.exercise.code for variant in dealt(students)}

    names = [f"Jo {first}{second}" for first in "ABCDEFGH" for second in "aeiou"]
    ids = {name: 5000 + k for k, name in enumerate([*names, "Al Late"])}
    before, after = codes(names), codes([*names[:place], "Al Late", *names[place:]])
    assert len(after) == 41 and before.items() < after.items()


def test_students_who_draw_the_same_exercise_get_different_ones():
    students = [Student("Jo Lee"), Student("Jo Lee"), Student("Lee, Jo")]
    first, namesake, other = dealt(students)
    assert len({variant.exercise.scene for variant in (first, namesake, other)}) == 3
    assert first == dealt(students[:1])[0] and not namesake.note and "Lee, Jo" in other.note


def test_names_stay_text_everywhere():
    files = made(students=tuple(Student(name, "1-2") for name in AWKWARD))
    assert all(re.fullmatch(r"([a-z]+/\d{3}|[a-z]+)\.[a-z]+", path) for path in files)
    quiz = ElementTree.fromstring(files["moodle.xml"])[1:]
    for k, (name, row, question) in enumerate(zip(AWKWARD, key_of(files), quiz, strict=True), 1):
        assert row["name"] == ("'=1+1" if name == "=1+1" else name)
        assert name in question.findtext("name/text")
        assert name not in html.unescape(question.findtext("questiontext/text"))
        for folder in ("questions", "solutions"):
            page = files[f"{folder}/{k:03}.html"].decode()
            assert html.escape(name) in page and "<script" not in page


@pytest.mark.parametrize(
    ("kind", "size", "locale", "words"),
    [
        ("degree2", 10, ("it", "alpha"), ("matrice di Gram", r"\alpha")),
        ("soft", 6, ("en", "lambda"), ("Gram matrix", r"\lambda")),
    ],
)
def test_the_latex_compiles_with_a_page_for_each_question(compiled, kind, size, locale, words):
    files = made(kind, locale, size=size, students=tuple(map(Student, AWKWARD[1::4])))
    questions, solutions = (files[f"{name}.tex"].decode() for name in ("questions", "solutions"))
    assert compiled(questions) == 2 and compiled(solutions) > 2
    for text in (questions, solutions, files["moodle.xml"].decode()):
        assert all(word in text for word in words)
        assert (r"\lambda" in text) == (locale[1] == "lambda")
