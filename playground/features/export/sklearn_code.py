"""A scikit-learn script that trains the same SVM, and says whether it got the same answer."""

import unicodedata

import numpy as np

from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.text.language import _, whole

SAME = 0.01  # in units of y, or relative to y beyond the margins
MAX_WORK = 500_000_000  # points × iterations, which SVC gets through in seconds
# Beyond either of these, the script says that it may take a while.
QUICK_POINTS = 2_000
QUICK_C_TIMES_K = 1e4


def sklearn_code(outcome: Outcome) -> str | None:
    """The script's text, or None where `SVC` has no such model, as for the squared loss."""
    settings, solution, kernel = outcome.settings, outcome.solution, outcome.kernel
    form, n = settings.sklearn_form(), len(outcome.labels)
    if solution is None or kernel is None or form is None:
        return None
    lines = [
        "import numpy as np",
        "from sklearn.svm import SVC",
        "",
        f"X = np.array({outcome.placed.tolist()})",
        f"t = np.array({outcome.labels.astype(int).tolist()})",
        "# " + _("The playground's {y}(x) at each point."),
        f"ours = np.array({[float(f'{value:.7g}') for value in solution.values]})",
        "",
    ]
    if settings.standardize:
        center, scale = outcome.units.center.tolist(), outcome.units.scale.tolist()
        lines += ["# " + _("Standardise the points."), f"X = (X - {center}) / {scale}"]
    if form.inputs != "X":
        lines.append(f"X = {form.inputs}")
    C = settings.C
    if not settings.rule.has_slack:
        C = float(f"{10 * solution.multipliers.max():.1g}")
        lines.append("# " + _("Any C above the largest multiplier gives the hard margin."))
    max_iter = int(float(f"{np.clip(MAX_WORK / n, 100_000, 2_000_000):.1g}"))
    extremes = outcome.points[np.abs(outcome.points).argmax(axis=0)]
    if n > QUICK_POINTS or C * np.abs(kernel(extremes, extremes)).max() > QUICK_C_TIMES_K:
        notice = _(
            "This may take a while. SVC stops after {count} iterations.", count=whole(max_iter)
        )
        lines.append(f"print({_literal(notice)}, flush=True)")
    overflow = _("SVC failed: the kernel's values are too large for it. Standardise the data.")
    weights = f", class_weight={settings.class_weight!r}" if settings.class_weight else ""
    lines += [
        f"model = SVC({form.arguments}, C={C!r}{weights}, tol=1e-6, max_iter={max_iter:_})",
        "try:",
        "    model.fit(X, t)",
        "except ValueError as error:",
        f"    raise SystemExit({_literal(overflow)}) from error",
        "y = model.decision_function(X)",
        "print(y)",
        "",
        *_comparison(solution),
    ]
    return "\n".join(lines) + "\n"


def _literal(sentence: str) -> str:
    """A string literal that the script can print where its output is cp1252, as on Windows.

    NFKC turns the narrow space, with which some languages group digits, into a plain one.
    """
    plain = unicodedata.normalize("NFKC", sentence)
    return repr(plain.encode("cp1252", "replace").decode("cp1252"))


def _comparison(solution: Solution) -> list[str]:
    """The lines that compare SVC's y(x) with ours. Some sentences become f-strings there."""
    support, lines = int(np.count_nonzero(solution.multipliers)), []
    if solution.bias_interval:
        leeway = solution.bias_interval[1] - solution.bias
        lines += [
            "# " + _("Any b in an interval is optimal here, so the two may differ by a constant."),
            f"ours = ours + np.clip(np.median(y - ours), {-leeway!r}, {leeway!r})",
        ]
    counts = _(
        "SVC has {theirs} support vectors, and the playground has {ours}.",
        theirs="{len(model.support_)}",
        ours=support,
    )
    same = _("It is the same model: {y}(x) agrees to within {gap}.", gap="{gap:.1g}")
    tied = _("The counts can differ because other multipliers give the same {y}(x), or nearly.")
    differs = _("It is NOT the same model: {y}(x) differs by up to {gap}.", gap="{gap:.2g}")
    stopped = _("SVC met its iteration limit before the optimum.")
    rounded = _("SVC keeps kernel values to about 7 digits, which is too few here.")
    if solution.certified:
        advice = _(
            "The playground's answer passed the KKT check. "
            "Standardise the data or lower C, and SVC should find it too."
        )
    else:
        advice = _(
            "The playground's answer is uncertified, so trust neither. "
            "Standardise the data or lower C."
        )
    return [
        *lines,
        "gap = np.abs(y - ours).max()",
        f"print(f{_literal(counts)})",
        f"if np.allclose(y, ours, rtol={SAME}, atol={SAME}):",
        f"    print(f{_literal(same)})",
        f"    if len(model.support_) != {support}:",
        f"        print({_literal(tied)})",
        "else:",
        f"    print(f{_literal(differs)})",
        "    if model.fit_status_:",
        f"        print({_literal(stopped)})",
        "    else:",
        f"        print({_literal(rounded)})",
        f"    print({_literal(advice)})",
    ]
