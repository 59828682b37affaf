"""A few lines of scikit-learn that train the same SVM."""

from playground.scene.outcome import Outcome


def sklearn_code(outcome: Outcome) -> str | None:
    """None where `SVC` has no such model: the squared loss, or a typed formula."""
    settings, solution = outcome.settings, outcome.solution
    if solution is None or settings.margin == "squared" or settings.kernel == "formula":
        return None
    kernel = {
        "polynomial": f'"poly", degree={settings.degree}, gamma={settings.gamma!r}, '
        f"coef0={settings.coef0!r}",
        "rbf": f'"rbf", gamma={settings.rbf_gamma!r}',
    }.get(settings.kernel, '"linear"')
    lines = [
        "import numpy as np",
        "from sklearn.svm import SVC",
        "",
        f"X = np.array({[list(point) for point in outcome.problem.points]})",
        f"t = np.array({list(outcome.problem.labels)})",
    ]
    if settings.standardize:
        center, scale = outcome.units.center.tolist(), outcome.units.scale.tolist()
        lines.append(f"X = (X - {center}) / {scale}  # standardise")
    if settings.kernel == "log":
        lines.append("X = np.log(X)  # the log kernel is linear in these")
    C = settings.C
    if settings.margin == "hard":
        C = float(f"{10 * solution.multipliers.max():.1g}")
        lines.append("# Any C above the largest multiplier gives the hard margin.")
    lines += [
        f"model = SVC(kernel={kernel}, C={C!r}, tol=1e-6).fit(X, t)",
        "print(model.decision_function(X))",
    ]
    return "\n".join(lines) + "\n"
