"""The first steps of the working: the primal, the Lagrangian, the Gram matrix and the dual."""

from itertools import combinations

from playground.maths.arrays import as_written
from playground.maths.kernels import FeatureKernel
from playground.text import latex, numbers
from playground.text.language import _
from playground.worked_solution import penalty
from playground.worked_solution.formulas import (
    Formulas,
    feature_formulas,
    kernel_text,
    units,
)
from playground.worked_solution.notation import (
    MULTIPLIER,
    Section,
    bullets,
    combination,
    formula,
    indexed,
    paragraphs,
)
from playground.worked_solution.quantities import WorkingNumbers

MAX_FEATURES = 9  # that a constraint spells out
XI = r"\xi"


def primal(working: WorkingNumbers) -> Section:
    worked, rule = working.worked, working.rule
    rows = [
        (
            str(i + 1),
            formula(worked.place(i)),
            numbers.signed(working.labels[i]),
            formula(rf"{_margin(working, i)} \ge 1" + rule.has_slack * f" - {indexed(XI, i)}"),
        )
        for i in working.indices
    ]
    rounded = _("Numbers are rounded to {digits} significant digits.", digits=worked.digits)
    return Section(
        _("The primal"),
        paragraphs(
            "" if worked.exact else rounded,
            units(worked.outcome),
            _feature_map(working),
            Formulas(worked.outcome).primal(),
            penalty.values(worked.outcome),
            latex.table(["$i$", "$x_i$", formula("{t}_i"), _("constraint")], rows),
        ),
    )


def lagrangian(working: WorkingNumbers) -> Section:
    worked, rule, indices = working.worked, working.rule, working.indices
    terms = [Formulas(worked.outcome).objective]
    for i in indices:
        slack = rule.has_slack * f" + {indexed(XI, i)}"
        terms.append(f"-{indexed(MULTIPLIER, i)}({_margin(working, i)} - 1{slack})")
    terms += ["-" + indexed(r"\mu", i) + indexed(XI, i) for i in indices if rule.is_boxed]

    if worked.kernel.is_linear:
        conditions = [
            f"w_{{{axis + 1}}} {worked.relation} "
            + working.in_multipliers({i: _signed_point(working, i)[axis] for i in indices})
            for axis in (0, 1)
        ]
    else:
        features = (
            (str(working.labels[i]), indexed(MULTIPLIER, i) + _phi(working, i)) for i in indices
        )
        conditions = [f"w {worked.relation} {combination(features)}"]
    conditions.append(_balance(working))
    if rule.is_boxed:
        conditions.append(r"{λ}_i + \mu_i = " + penalty.with_value(working.settings))
    elif rule.has_ridge:
        conditions.append(rf"{{λ}}_i = {working.C}\xi_i")
    return Section(
        _("The Lagrangian"),
        paragraphs(
            formula(f"L {worked.relation} {latex.total(terms)}"),
            _("Its derivatives in the primal's variables are 0 where"),
            bullets(map(formula, conditions)),
        ),
    )


def gram(working: WorkingNumbers) -> Section:
    names = [f"**{i + 1}**" for i in working.indices]
    rows = [
        [name, *(f"${working.given(entry)}$" for entry in row)]
        for name, row in zip(names, working.gram, strict=True)
    ]
    kernel = kernel_text(working.worked.outcome.settings)
    return Section(
        _("The Gram matrix"),
        paragraphs(
            _("${K}_{ij} = {κ}(x_i, x_j)$, with {kernel}", kernel=kernel),
            latex.table([formula("{K}"), *names], rows),
        ),
    )


def dual(working: WorkingNumbers) -> Section:
    Q, t, indices = working.training_gram, working.labels, working.indices
    names = [indexed(MULTIPLIER, i) for i in indices]
    terms = [("1", name) for name in names]
    terms += [(working.given(-Q[i, i] / 2), f"{names[i]}^2") for i in indices]
    terms += [
        (working.given(-t[i] * t[j] * Q[i, j]), names[i] + names[j])
        for i, j in combinations(indices, 2)
    ]
    general = r"D = \sum_i {λ}_i - \tfrac{1}{2}\sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j {K}_{ij}"
    general += working.rule.has_ridge * f" {penalty.ridge_cost(working.settings)}"
    bounds = r"{λ}_i \ge 0"
    if working.rule.is_boxed:
        bounds = r"0 \le {λ}_i \le " + penalty.with_value(working.settings)
    return Section(
        _("The dual"),
        paragraphs(
            _("Putting those conditions into $L$ leaves {dual}. Maximise", dual=formula(general)),
            formula(f"D {working.worked.relation} {combination(terms)}"),
            _(
                "subject to {bounds} and {balance}.",
                bounds=formula(bounds),
                balance=formula(_balance(working)),
            ),
        ),
    )


def _balance(working: WorkingNumbers) -> str:
    return working.in_multipliers(dict(enumerate(working.labels))) + " = 0"


def _margin(working: WorkingNumbers, i: int) -> str:
    """tᵢ(w·φ(xᵢ) + b), multiplied out."""
    sign = str(working.labels[i])
    if not working.worked.kernel.is_linear:
        return combination([(sign, rf"w\cdot {_phi(working, i)}"), (sign, "b")])
    x1, x2 = map(working.given, _signed_point(working, i))
    return combination([(x1, "w_{1}"), (x2, "w_{2}"), (sign, "b")])


def _signed_point(working: WorkingNumbers, i: int) -> list[latex.Number]:
    point = working.labels[i] * working.worked.solution.points[i]
    return [as_written(value) if working.worked.exact else value for value in point]


def _spelt_out(working: WorkingNumbers) -> FeatureKernel | None:
    """The kernel, if its features are few enough to write in each constraint."""
    kernel = working.worked.kernel
    if isinstance(kernel, FeatureKernel) and kernel.feature_count(2) <= MAX_FEATURES:
        return kernel
    return None


def _phi(working: WorkingNumbers, i: int) -> str:
    worked, kernel = working.worked, _spelt_out(working)
    if kernel is None:
        return rf"\varphi{worked.place(i)}"
    if worked.exact:
        embedding = worked.exact.embedding
        return latex.vector(map(latex.surd, embedding.values[i], embedding.radicands))
    return latex.vector(map(worked.number, kernel.features(worked.solution.points[[i]])[0]))


def _feature_map(working: WorkingNumbers) -> str:
    kernel = _spelt_out(working)
    if kernel is None or kernel.is_linear:
        return ""
    phi = formula(rf"\varphi(x) = {latex.vector(feature_formulas(kernel))}")
    if kernel.constant_feature:
        return _("The features are {phi}. The constant one is left out: $b$ covers it.", phi=phi)
    return _("The features are {phi}.", phi=phi)
