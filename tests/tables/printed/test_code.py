"""One data set, as programs in several languages write it out."""

import pytest

from playground.errors import InputError

EXPECTED = [(-1, 0, -1), (0, 1, -1), (2, 3, 1), (4, 4, 1), (5, -2, 1)]
X, Y = "[[2, 3], [4, 4], [5, -2], [0, 1], [-1, 0]]", "[1, 1, 1, -1, -1]"
P, N = "[[2, 3], [4, 4], [5, -2]]", "[[0, 1], [-1, 0]]"
X1, X2 = "2, 4, 5, 0, -1", "3, 4, -2, 1, 0"
MATLAB = "X = [2 3; 4 4; 5 -2; 0 1; -1 0];\n"

PYTHON = [
    *(
        f"X = np.array({X})\ny = {labels}"
        for labels in [
            Y,
            "np.array([1., 1., 1., 0., 0.], dtype=np.float32)",
            "np.array([[1], [1], [1], [-1], [-1]])",
            f"np.array({Y}).reshape(-1, 1)",
            "[1] * 3 + [0] * 2",
            "np.array(3*[1]+2*[-1])",
            "np.hstack((np.ones(3), -np.ones(2)))",
            "np.concatenate([np.ones(3), np.zeros(2)])",
            "np.r_[np.ones(3), -1 * np.ones(2)]",
            "np.repeat([1, -1], [3, 2])",
            "['yes', 'yes', 'yes', 'no', 'no']",
            "[True, True, True, False, False]",
            "['+', '+', '+', '-', '-']",
            "[1, 1, 1,\n     -1, -1]",
        ]
    ),
    f"import numpy as np\nfrom sklearn.svm import SVC\n\n# data: (9, 9)\nX = {X}\ny = {Y}\n"
    "clf = SVC(kernel='linear', C=1e5).fit(X, y)\nplt.figure(figsize=(8, 6))\n"
    "print(clf.predict([[1, 1], [2, 2]]))\nw = clf.coef_[0]",
    f">>> y = torch.tensor({Y}).float()\n>>> X = torch.tensor({X})",
    f"X_test = {N}\ny_test = [1, -1]\nX_train = {X}\ny_train = {Y}",
    f"X = np.array([[{X1}], [{X2}]]).T\nt = {Y}",
    f"X = np.array([[{X1}], [{X2}]])\nlabels = {Y}",
    "X = np.c_[(2, 3), (4, 4), (5, -2),\n # --\n (0, 1), (-1, 0)].T\nY = [1] * 3 + [0] * 2",
    "X = np.array([\n  [2, 3],  # first\n  [4, 4],\n  [5, -2],\n  [0, 1],\n  [-1, 0],\n])\ny = "
    + Y,
    "X = [\n  [2, 3], [4, 4], [5, -2],  # class +1\n  [0, 1], [-1, 0],  # class -1\n]",
    f"x = [{X1}]\ny = [{X2}]\nplt.scatter(x, y)\nX = np.array({X})\ny = {Y}",
    f"x = [{X1}]\ny = [{X2}]\nlabel = {Y}",
    f"x_neg = np.array({N})\ny_neg = np.array([-1,-1])\nx_pos = np.array({P})\ny_pos = [1,1,1]",
    f"A = {P}\nB = {N}\nX = np.vstack((A, B))\ny = {Y}",
    f"positives = np.array({P})\nnegatives = np.array({N})",
    f"class_b = {P}\nclass_a = {N}",
    f"X2 = np.array({P})\nX1 = np.array({N})",
    "x_pos = [2, 4, 5]; y_pos = [3, 4, -2]\nx_neg = [0, -1]; y_neg = [1, 0]",
    f"data = {{-1: np.array({N}),\n        1: np.array({P})}}",
    f"df = pd.DataFrame({{'x1': [{X1}], 'x2': [{X2}], 'y': {Y}}})",
    f"X, y = {X}, {Y}",
    f"clf.fit({X}, {Y})",
    "data = np.array([[2, 3, 1], [4, 4, 1], [5, -2, 1], [0, 1, -1], [-1, 0, -1]])\n"
    "X = data[:, :2]\ny = data[:, 2]",
]
R = [
    f'x1 = c({X1})\nx2 = c({X2})\ncolors = c("red", "red", "red", "blue", "blue")\n'
    "plot(x1, x2, col = colors, xlim = c(0, 5), ylim = c(0, 5))",
    f"d <- data.frame(x1 = c({X1}),\n  x2 = c({X2}),\n  y = as.factor(c(rep(1, 3), rep(-1, 2))))",
    f"x <- matrix(c({X1}, {X2}), ncol = 2)\ny <- rep(c(1, -1), c(3, 2))",
    "x <- matrix(c(2,3, 4,4, 5,-2, 0,1, -1,0), 5, 2, byrow = TRUE)\ny <- c(1L, 1L, 1L, 0L, 0L)",
    "x <- rbind(c(2,3), c(4,4), c(5,-2), c(0,1), c(-1,0))\ny <- factor(c(2, 2, 2, 1, 1))",
    f"x <- cbind(c({X1}), c({X2})); y <- c(1, 1, 1, -1, -1)",
]
OTHERS = [
    MATLAB + "y = [1 1 1 -1 -1]';",
    MATLAB + "y = [ones(3,1); -ones(2,1)];  % labels",
    MATLAB + "y = [ones(1,3) -1*ones(1,2)];",
    MATLAB + "group = {'b'; 'b'; 'b'; 'a'; 'a'};",
    "X = [2 3\n     4 4\n     5 -2\n     0 1\n     -1 0];\nt = [1\n1\n1\n-1\n-1];",
    f"X = [{X1}; ...\n {X2}];\nd = [+1 +1 +1 -1 -1];",
    "c2 = [2 3; 4 4; 5 -2];\nc1 = [0 1; -1 0];",
    "D = [2 3 1; 4 4 1; 5 -2 1; 0 1 -1; -1 0 -1];",
    "[2 3 1\n4 4 1\n5 -2 1\n0 1 -1\n-1 0 -1]",
    "int labels[5] = {1, 1, 1, -1, -1};\n"
    "float data[5][2] = { {2.0f, 3}, {4, 4}, {5, -2}, {0, 1}, {-1, 0} };",
    "double[][] x = new double[][] {{2, 3}, {4, 4}, {5, -2}, {0, 1}, {-1, 0}};\n"
    "int[] y = {1, 1, 1, 0, 0};",
    f'{{"X": {X}, "y": {Y}}}',
    "const points = [{x: 2, y: 3, label: 1}, {x: 4, y: 4, label: 1}, {x: 5, y: -2, label: 1},\n"
    "  {x: 0, y: 1, label: -1}, {x: -1, y: 0, label: -1}];",
    f"x1 = {X1}\nx2 = {X2}\ny = 1, 1, 1, -1, -1",
]


def triples(dataset):
    pairs = zip(dataset.points.tolist(), dataset.labels.tolist(), strict=True)
    return sorted((*point, label) for point, label in pairs)


@pytest.mark.parametrize("code", [*PYTHON, *R, *OTHERS])
def test_every_program_gives_the_same_points(code, load):
    assert triples(load(code)) == EXPECTED


def test_a_square_matrix_has_a_point_in_each_row(load):
    assert triples(load("X = [[0, 2], [1, 3]]\ny = [0, 1]")) == [(0, 2, -1), (1, 3, 1)]


def test_matrices_for_each_class_may_have_their_points_in_columns(load):
    assert triples(load("B = [2 4 5; 3 4 -2]; A = [0 -1 7; 1 0 7];")) == [*EXPECTED, (7, 7, -1)]


@pytest.mark.parametrize("value", ["np.array({}) / 10", "2 * np.array({})", "np.log({})", "{} - 1"])
def test_arithmetic_is_refused_and_never_passed_over(value, load):
    with pytest.raises(InputError, match='Line 2 computes "X"'):
        load(f"y = {Y}\nX = {value.format(X)}")


@pytest.mark.parametrize("line", ["X = scale(X)", "X /= 10", "y[0] = -1", "y = 2 * y - 1"])
def test_a_later_change_is_reported(line, load):
    assert "what line 3 does" in load(f"X = np.array({X})\ny = np.array({Y})\n{line}").notes[0]


def test_code_is_never_run(load, tmp_path):
    marker = tmp_path / "ran"
    assert triples(load(f"X = {X}\nz = open('{marker}', 'w')\ny = {Y}")) == EXPECTED
    assert not marker.exists()
