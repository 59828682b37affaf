"""One exercise, worded and laid out in many ways."""

import json

import pytest

from playground.cli.fit import run_fit
from playground.errors import InputError
from playground.tables import read_table, without_classes

EXPECTED = [(-1, 0, -1), (0, 1, -1), (2, 3, 1), (4, 4, 1), (5, -2, 1)]
P, N = "(2, 3), (4, 4), (5, -2)", "(0, 1), (-1, 0)"
NAMED = "x1 = (2, 3), x2 = (4, 4), x3 = (5, -2), x4 = (0, 1), x5 = (-1, 0)"
LETTERS = "A(2, 3), B(4, 4), C(5, -2), D(0, 1), E(-1, 0)"
POINTS = [(2, 3), (4, 4), (5, -2), (0, 1), (-1, 0)]


def each(template, plus="+1", minus="-1", between="\n"):
    rows = enumerate(zip(POINTS, [plus] * 3 + [minus] * 2, strict=True), 1)
    return between.join(template.format(*p, t=t, i=i, a="_ABCDE"[i]) for i, (p, t) in rows)


def columns(points):
    return ", ".join(rf"\begin{{pmatrix}} {x} \\ {y} \end{{pmatrix}}" for x, y in points)


HEADINGS = [
    *(
        f"{plus}: {P}\n{minus}: {N}"
        for plus, minus in [
            ("Class 2", "Class 1"),
            ("Class +1", "Class −1"),
            ("Class 1", "Class -1"),
            ("Class 1", "Class 0"),
            ("Class B", "Class A"),
            ("Class II", "Class I"),
            ("Class 1 (y = +1)", "Class 2 (y = −1)"),
            ("Class A (label 1)", "Class B (label -1)"),
            ("Class 1 (positive)", "Class 2 (negative)"),
            ("Class 1 (+)", "Class 2 (−)"),
            ("Class 1 (+1)", "Class 2"),
            ("Blue (+1)", "Red (-1)"),
            ("Positive class (y = 1)", "Negative class (y = 0)"),
            ("+", "−"),
            ("+1", "-1"),
            ("1", "0"),
            ("y = 1", "y = -1"),
            ("For t = 1", "For t = 0"),
            ("+ class", "- class"),
            ("Red points", "Blue points"),
            ("Spam", "Not spam"),
            ("Pears", "Apples"),
            ("Yes", "No"),
            ("- **Positive examples**", "- **Negative examples**"),
            ("• Class 2", "• Class 1"),
            ("a) Class 2", "b) Class 1"),
            ("Esempi positivi", "Esempi negativi"),
            ("Exemples positifs", "Exemples négatifs"),
            ("Klasse 2", "Klasse 1"),
            ("Clase +1", "Clase -1"),
            ("Положительные примеры", "Отрицательные примеры"),
            ("Класс 2", "Класс 1"),
            ("Przykłady dodatnie", "Przykłady ujemne"),
            ("正样本", "负样本"),
            ("正例", "負例"),
            ("正例", "反例"),
            ("第二类", "第一类"),
            ("양성", "음성"),
        ]
    ),
    *(
        f"{plus} = {{{P}}}, {minus} = {{{N}}}"
        for plus, minus in [
            ("X+", "X−"),
            ("S₊", "S₋"),
            ("D^+", "D^-"),
            ("$D_{+}", "D_{-}"),
            ("C_{+1}", "C_{-1}"),
            ("ω₂", "ω₁"),
            ("B", "A"),
            ("P", "N"),
            ("S2", "S1"),
            ("pos", "neg"),
        ]
    ),
    f"Positive\n{P}\nNegative\n{N}\nFind the positive support vectors.",
    "Positive:\n- (2, 3)\n- (4, 4)\n- (5, -2)\n\nNegative:\n- (0, 1)\n- (-1, 0)",
    "Class 2\n2 3\n4 4\n5 -2\nClass 1\n0 1\n-1 0",
    "pears:\n2,3\n4,4\n5,-2\n\napples:\n0,1\n-1,0\n",
    "Class 2:\nPoint 1: (2, 3)\nPoint 2: (4, 4)\nPoint 3: (5, -2)\n"
    "Class 1:\nPoint 1: (0, 1)\nPoint 2: (-1, 0)",
    "Klasse +1: A(2|3), B(4|4), C(5|−2)\r\nKlasse −1: D(0|1), E(−1|0)",
    "Classe +1 : (2,0 ; 3), (4 ; 4,0) et (5 ; −2)\nClasse −1 : (0 ; 1) et (−1 ; 0)",
    "正例：（2，3）、（4，4）、（5，－2）；负例：（0，1）、（－1，0）。",
    "Class 2: <2, 3>, <4, 4>, <5, -2>\nClass 1: ⟨0, 1⟩, ⟨−1, 0⟩",
    "Class 2: [2 3]', [4 4]', [5 -2]'\nClass 1: [0; 1], [-1; 0]",
    f"Class A: {P}\nClass B: {N}\nTake class A as +1 and class B as −1.",
    f"| class | points |\n|---|---|\n| +1 | {P} |\n| -1 | {N} |",
]
SENTENCES = [
    f"The points {P} belong to class +1, and {N} belong to class −1.",
    f"{P} are positive; {N} are negative.",
    f"The positive examples are {P}, while {N} are negative.",
    f"{P} are in the + class, and {N} in the − class.",
    f"{P} are red and {N} are blue.",
    f"Points {P} have y = 1. Points {N} have y = 0.",
    f"{P} ∈ ω2; {N} ∈ ω1",
    f"{P} → pears\n{N} → apples",
    f"We have pears: {P} and apples: {N}.",
    "The first class contains (0,1) and (-1,0). The second class contains (2,3), (4,4) and (5,-2).",
    f"Exercise 3.2 (10 points). Two classes, +1 and −1, are given. Class +1 has {P} and class −1 "
    f"has {N}. Train an SVM with C = 0.1, 1, 10.",
    f"We are given the positively labeled points in ℝ²:\n{{{P}}}\n"
    f"and the negatively labeled points in ℝ² (see Figure 1):\n{{{N}}}",
    "We have positive examples at (2, 3),\n(4, 4) and (5, -2) and negative\nexamples at (0, 1)\n"
    "and (-1, 0).",
    f"Classify these points with an SVM. Positive: {P}. Negative: {N}.",
    "已知正例点是x1=(2,3)^T，x2=(4,4)^T，x3=(5,-2)^T，负例点是x4=(0,1)^T，x5=(-1,0)^T，试求最大间隔。",
    f"I punti {P} appartengono alla classe +1, mentre i punti {N} alla classe −1.",
    "Los puntos (2,3), (4,4) y (5,-2) son de la clase 1 y los puntos (0,1) y (-1,0) de la clase 0.",
    f"{LETTERS}. A, B and C are positive, and D and E are negative.",
    f"{NAMED}\nω2 = {{x1, x2, x3}}, ω1 = {{x4, x5}}",
    f"{NAMED}, where x1, x2, x3 belong to class 2 and x4, x5 belong to class 1.",
]
LISTS_OF_LABELS = [
    f"{NAMED}\ny1 = y2 = y3 = 1, y4 = y5 = -1",
    f"{NAMED}, with labels y₁ = 1, y₂ = 1, y₃ = 1, y₄ = 0 and y₅ = 0.",
    f"{NAMED}; t4, t5 = -1; t1 = … = t3 = +1",
    f"{NAMED} and y = (1, 1, 1, −1, −1)",
    f"{NAMED} with (y1, y2, y3, y4, y5) = (1, 1, 1, -1, -1)",
    f"The points {P}, {N} have the labels +1, +1, +1, −1 and −1, respectively.",
    f"Points: {P}, {N}\nLabels: +, +, +, -, -",
    f"Points: {P}, {N}\nLabels: yes, yes, yes, no, no",
    "x | (2,3) | (4,4) | (5,-2) | (0,1) | (-1,0)\ny | 1 | 1 | 1 | -1 | -1",
    "[[ 2.  3.]\n [ 4.  4.]\n [ 5. -2.]\n [ 0.  1.]\n [-1.  0.]]\n[1 1 1 0 0]",
]
EACH_POINT = [
    each("({}, {}) {t}", "1", "2").replace(") 1", ") 3"),
    each("({}, {}) - {t}", "1", "0"),
    each("({}, {}) {t}", "pear", "apple", ", "),
    each("({}, {}): {t}", "B", "A", "; "),
    each("{t} ({}, {})", "B", "A"),
    each("{t} ({}, {})", "+", "-"),
    each("({}, {})\n{t}"),
    each("{t}\n({}, {})"),
    each("{a}: ({}, {}), class {t}", "2", "1"),
    each("{a} = ({}, {}) is {t}", "positive", "negative", ". "),
    each("Point {i}: ({}, {}), Label: {t}", "1", "0"),
    each("{i}\t({}, {})\t{t}", "1", "0"),
    each("x = ({}, {}), y = {t}", "1"),
    each("x1 = {}, x2 = {}, y = {t}"),
    each("(x2={1}, x1={0}, label={t})"),
    each("({}, {}, y = {t})"),
    each("({}, {}; {t})"),
    each("({t}, ({}, {}))", between=", "),
    each("({t}, {}, {})"),
    each("(x{i}, y{i}) = (({}, {}), {t})", "1"),
    each("x^({i}) = [{}, {}]ᵀ, y({i}) = {t}"),
    each("x{i} = ( {} , {} ) , y{i} = {t}", "+ 1", "− 1").replace("-", "− "),
    "Labels are y ∈ {−1, +1}: " + each("(({}, {}), {t})", "1", between=", "),
    "D = {" + each("([{}, {}], {t})", "1", "0", ", ") + "}",
    "{" + each("{{{}, {}}} -> {t}", '"b"', '"a"', ", ") + "}",
    "Class 2: (2,3,2), (4,4,2), (5,-2,2)\nClass 1: (0,1,1), (-1,0,1)",
]
FORMULAS = [
    rf"Positive: $\left\{{ {columns(POINTS[:3])} \right\}}$, negative: ${columns(POINTS[3:])}$",
    each(r"\vec{{x}}_{i} &= \begin{{bmatrix}} {} & {} \end{{bmatrix}}^\top, & t_{i} &= {t} \\"),
    each(
        r"$x^{{({i})}} = \left(\begin{{array}}{{c}} {} \\ {} \end{{array}}\right), y^{{({i})}}={t}$"
    ),
    each(r"\item $\binom{{{}}}{{{}}} \mapsto {t}$"),
    r"$\mathcal{C}_2 = \{(\frac{4}{2}, \sqrt{9}), (4,\,4), (5, -\tfrac42)\}$ and "
    r"$\mathcal{C}_1 = \{(0, 1), (-1, 0)\}$",
    "\\begin{tabular}{|c|c|}\\hline\npoint & class \\\\ \\hline\n"
    + each(r"$({}, {})$ & ${t}$ \\")
    + "\n\\end{tabular}",
    "\\begin{table}[h]\n\\centering\n\\begin{tabular}{@{}rrr@{}}\n\\toprule\n"
    "\\textbf{$x_1$} & $x_{2}$ & $y$ \\\\\n\\midrule\n"
    + each(r"${}$ & ${}$ & ${t}$ \\")
    + "\n\\bottomrule\n\\end{tabular}\n\\caption{Data}\n\\end{table}",
    r"\begin{array}{c|ccccc} x_1 & 2&4&5&0&-1 \\"
    r" x_2 & 3&4&-2&1&0 \\ \hline y & +&+&+&-&- \end{array}",
    r"X = \begin{bmatrix} 2&3 \\ 4&4 \\ 5&-2 \\ 0&1 \\ -1&0 \end{bmatrix}, \quad "
    r"\mathbf{y} = \begin{bmatrix} 1\\1\\1\\-1\\-1 \end{bmatrix}",
]


def triples(dataset):
    pairs = zip(dataset.points.tolist(), dataset.labels.tolist(), strict=True)
    return sorted((*point, label) for point, label in pairs)


@pytest.mark.parametrize("text", [*HEADINGS, *SENTENCES, *LISTS_OF_LABELS, *EACH_POINT, *FORMULAS])
def test_every_wording_gives_the_same_points(text, load):
    assert triples(load(text)) == EXPECTED


@pytest.mark.parametrize(
    "question",
    [
        "Classify (7, 7).",
        "Is (7, 7) positive?",
        "Test point: (7, 7)",
        "(a) Plot them. (b) What is the class of the new point x = (7, 7)?",
        "Show that w = (7, 7) separates them.",
    ],
)
@pytest.mark.parametrize(
    "text", [f"Positive: {P}. Negative: {N}.", f"Pears: {P}\nApples: {N}", LISTS_OF_LABELS[5]]
)
def test_a_point_that_is_only_asked_about_is_left_out_and_reported(text, question, load):
    dataset = load(f"{text}\n{question}")
    assert triples(dataset) == EXPECTED
    assert "(7, 7)" in dataset.notes[0]


def test_a_point_in_a_later_sentence_does_not_join_the_last_class(load):
    dataset = load(f"Positive: {P}. Negative: {N}. Say where the point (7, 7) lies.")
    assert triples(dataset) == EXPECTED and "(7, 7)" in dataset.notes[0]


def test_two_classes_side_by_side(load):
    dataset = load("| Class +1 | Class −1 |\n|---|---|\n| (2,3) | (0,1) |\n| (4,4) | (-1,0) |")
    assert triples(dataset) == EXPECTED[:4]


@pytest.mark.parametrize(
    ("text", "known"),
    [
        (f"{P}, {N}", 0),
        (f"Consider the points {P} and also {N}.", 0),
        ("(1, 1), (1, -1), (-1, 1), (-1, -1)", 0),
        (LETTERS, 0),
        (f"The first three are positive: {P}, {N}", 0),
        (f"The positive and the negative points are {{{P}}} and {{{N}}}.", 0),
        (f"{NAMED} with labels 1, 1, -1, -1", 0),
        ("(1, 2) +1\n(3, 4)\n(5, 6) -1", 2),
        ("(1,2,+)\n(3,4)\n(5,6,-)", 2),
        ("Positive: (1, 2). There is also (3, 4). Negative: (5, 6).", 2),
        (f"{NAMED}; y1 = y2 = 1, y4 = -1", 3),
        ("x = [1.5, 2, 3, 4, 5]\ny = [2, 3.5, 1, 7, 9]", 0),
        ("1.5 2\n3 4.5\n5 6", 0),
    ],
)
def test_classes_that_the_text_does_not_give_are_asked_for(text, known):
    table = without_classes(read_table(text.encode()))
    assert sum(map(bool, table.columns[2].cells)) == known


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Class 1: (1, 2), (3, 4o)\nClass 2: (5, 6), (7, 8)", 'Line 1 has "4o"'),
        ("Class 1: (1, 2), (3, 4)\nClass 2: (5, 6), (a, 8), (1, 1)", 'Line 2 has "a"'),
        ("Class 1: (1, 2), (3, 4)\nClass 2: (5, cos(1)), (7, 8)", "Line 2 .* cannot be read"),
        ("Class 1: (1, 2), (cos 30°, sin 30°)\nClass 2: (5, 6)", "Line 1 .* cannot be read"),
        ("Class 1: (1, 2), (1/0, 4)\nClass 2: (5, 6), (7, 8)", 'Line 1 has "1/0"'),
        ("Draw the maximum margin hyperplane for the data in Figure 2.", "No points"),
        ("Class 1: (1, 2), (3, 4\nClass 2: (5, 6), (7, 8)", "Line 1 .* one of its brackets"),
        ("Class 1: (1, 2), (3, 4)\nClass 2: (5, 6), 7, 8)", "Line 2 .* one of its brackets"),
        ("Class 1: (1, 2), (3, 4)\nClass 2: (5, 6), (7,5, 8)", "Line 2 .* 2 cells"),
        ("Class 1: (1, 2)\nClass 2: (5, 6)\nClass 3: (7, 8), (1, 1)", "--classes"),
        ("Class 1: (1, 2, 7), (3, 4, 1)\nClass 2: (5, 6, 3), (7, 8, 2)", "--x1"),
    ],
)
def test_what_cannot_be_read_is_named(text, message, load):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        "(1, -1), (2, +1), (3, +1)",
        "(x1 = 1, y1 = -1), (x2 = 2, y2 = 1), (x3 = 3, y3 = 1)",
        "Class 1: {1}, class 2: {2, 3}",
        "x1 = 1, x2 = 2, x3 = 3, with y1 = -1 and y2 = y3 = 1.",
        "x = (1, 2, 3), y = (-1, 1, 1)",
    ],
)
def test_points_on_a_line(text, load):
    assert triples(load(text)) == [(1, 0, -1), (2, 0, 1), (3, 0, 1)]


def test_the_shared_cases_give_their_points(shared, capsys):
    folder = shared / "cases/printed"
    for case in json.loads((folder / "expected.json").read_text()):
        assert run_fit([*(str(folder / name) for name in case["files"]), "--json"]) == 0, case
        out, err = capsys.readouterr()
        result = json.loads(out)
        found = [[*point, t] for point, t in zip(result["points"], result["labels"], strict=True)]
        assert sorted(found) == sorted(case["points"]), case
        assert "Class +1 is" in err
