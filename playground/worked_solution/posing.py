"""The first steps of the working: the primal, the Lagrangian, the Gram matrix and the dual."""

from itertools import combinations

from playground.maths.arrays import as_written
from playground.maths.kernels import FeatureKernel
from playground.text import latex, numbers
from playground.text.language import _
from playground.worked_solution.formulas import (
    feature_formulas,
    feature_vector,
    kernel_text,
    subject_to,
    units,
)
from playground.worked_solution.notation import (
    MULTIPLIER,
    bullets,
    combination,
    formula,
    indexed,
    paragraphs,
)
from playground.worked_solution.quantities import Section, WorkingNumbers

MAX_FEATURES = 9  # that a constraint spells out
XI = r"\xi"


def primal(board: WorkingNumbers) -> Section:
    worked, rule = board.worked, board.rule
    rows = [
        (
            str(i + 1),
            formula(worked.place(i)),
            numbers.signed(board.labels[i]),
            formula(rf"{_margin(board, i)} \ge 1" + rule.has_slack * f" - {indexed(XI, i)}"),
        )
        for i in board.indices
    ]
    constraint = rf"{{t}}_i(w\cdot {feature_vector(worked.outcome)} + b) \ge 1"
    constraint += rule.has_slack * r" - \xi_i" + rule.is_boxed * r",\ \ \xi_i \ge 0"
    rounded = _("Numbers are rounded to {digits} significant digits.", digits=worked.digits)
    return Section(
        _("The primal"),
        paragraphs(
            "" if worked.exact else rounded,
            units(worked.outcome),
            _feature_map(board),
            subject_to(rf"\min\ {_objective(board)}", constraint),
            latex.table(["$i$", "$x_i$", formula("{t}_i"), _("constraint")], rows),
        ),
    )


def lagrangian(board: WorkingNumbers) -> Section:
    worked, rule, indices = board.worked, board.rule, board.indices
    terms = [_objective(board)]
    for i in indices:
        slack = rule.has_slack * f" + {indexed(XI, i)}"
        terms.append(f"-{indexed(MULTIPLIER, i)}({_margin(board, i)} - 1{slack})")
    terms += ["-" + indexed(r"\mu", i) + indexed(XI, i) for i in indices if rule.is_boxed]

    if worked.kernel.is_linear:
        conditions = [
            f"w_{{{axis + 1}}} {worked.relation} "
            + board.in_multipliers({i: _signed_point(board, i)[axis] for i in indices})
            for axis in (0, 1)
        ]
    else:
        features = (
            (str(board.labels[i]), indexed(MULTIPLIER, i) + _phi(board, i)) for i in indices
        )
        conditions = [f"w {worked.relation} {combination(features)}"]
    conditions.append(_balance(board))
    if rule.is_boxed:
        conditions.append(r"{λ}_i + \mu_i = " + board.written_C)
    elif rule.has_ridge:
        conditions.append("{λ}_i = " + latex.term(board.written_C, r"\xi_i"))
    return Section(
        _("The Lagrangian"),
        paragraphs(
            formula(f"L {worked.relation} {latex.total(terms)}"),
            _("Its derivatives in the primal's variables are 0 where"),
            bullets(map(formula, conditions)),
        ),
    )


def gram(board: WorkingNumbers) -> Section:
    names = [f"**{i + 1}**" for i in board.indices]
    rows = [
        [name, *(f"${board.given(entry)}$" for entry in row)]
        for name, row in zip(names, board.gram, strict=True)
    ]
    kernel = kernel_text(board.worked.outcome.settings)
    return Section(
        _("The Gram matrix"),
        paragraphs(
            _("${K}_{ij} = {κ}(x_i, x_j)$, with {kernel}", kernel=kernel),
            latex.table([formula("{K}"), *names], rows),
        ),
    )


def dual(board: WorkingNumbers) -> Section:
    Q, t, indices = board.training_gram, board.labels, board.indices
    names = [indexed(MULTIPLIER, i) for i in indices]
    terms = [("1", name) for name in names]
    terms += [(board.given(-Q[i, i] / 2), f"{names[i]}^2") for i in indices]
    terms += [
        (board.given(-t[i] * t[j] * Q[i, j]), names[i] + names[j])
        for i, j in combinations(indices, 2)
    ]
    general = r"D = \sum_i {λ}_i - \tfrac{1}{2}\sum_{i,j} {λ}_i{λ}_j {t}_i {t}_j {K}_{ij}"
    general += board.rule.has_ridge * r" - \tfrac{1}{2C}\sum_i {λ}_i^2"
    bounds = rf"0 \le {{λ}}_i \le {board.written_C}" if board.rule.is_boxed else r"{λ}_i \ge 0"
    return Section(
        _("The dual"),
        paragraphs(
            _("Putting those conditions into $L$ leaves {dual}. Maximise", dual=formula(general)),
            formula(f"D {board.worked.relation} {combination(terms)}"),
            _(
                "subject to {bounds} and {balance}.",
                bounds=formula(bounds),
                balance=formula(_balance(board)),
            ),
        ),
    )


def _objective(board: WorkingNumbers) -> str:
    terms = [r"\tfrac{1}{2}\Vert w\Vert^2"]
    if board.rule.is_boxed:
        terms.append(latex.term(board.written_C, r"\sum_i \xi_i"))
    elif board.rule.has_ridge:
        half = board.given(board.C / 2) if board.worked.exact else latex.given(board.C / 2)
        terms.append(latex.term(half, r"\sum_i \xi_i^2"))
    return latex.total(terms)


def _balance(board: WorkingNumbers) -> str:
    return board.in_multipliers(dict(enumerate(board.labels))) + " = 0"


def _margin(board: WorkingNumbers, i: int) -> str:
    """tᵢ(w·φ(xᵢ) + b), multiplied out."""
    sign = str(board.labels[i])
    if not board.worked.kernel.is_linear:
        return combination([(sign, rf"w\cdot {_phi(board, i)}"), (sign, "b")])
    x1, x2 = map(board.given, _signed_point(board, i))
    return combination([(x1, "w_{1}"), (x2, "w_{2}"), (sign, "b")])


def _signed_point(board: WorkingNumbers, i: int) -> list[latex.Number]:
    point = board.labels[i] * board.worked.solution.points[i]
    return [as_written(value) if board.worked.exact else value for value in point]


def _spelt_out(board: WorkingNumbers) -> FeatureKernel | None:
    kernel = board.worked.kernel
    if isinstance(kernel, FeatureKernel) and kernel.feature_count(2) <= MAX_FEATURES:
        return kernel
    return None


def _phi(board: WorkingNumbers, i: int) -> str:
    worked, kernel = board.worked, _spelt_out(board)
    if kernel is None:
        return rf"\varphi{worked.place(i)}"
    if worked.exact:
        embedding = worked.exact.embedding
        return latex.vector(map(latex.surd, embedding.values[i], embedding.radicands))
    return latex.vector(map(worked.number, kernel.features(worked.solution.points[[i]])[0]))


def _feature_map(board: WorkingNumbers) -> str:
    kernel = _spelt_out(board)
    if kernel is None or kernel.is_linear:
        return ""
    phi = formula(rf"\varphi(x) = {latex.vector(feature_formulas(kernel))}")
    if kernel.constant_feature:
        return _("The features are {phi}. The constant one is left out: $b$ covers it.", phi=phi)
    return _("The features are {phi}.", phi=phi)
