"""The last step of the working: every KKT condition, and the two objectives."""

from playground.maths.kkt import TOLERANCE
from playground.text import latex
from playground.text.language import _
from playground.worked_solution.notation import bullets, formula, paragraphs
from playground.worked_solution.quantities import Section, WorkingNumbers


def check(board: WorkingNumbers) -> Section:
    worked = board.worked
    surplus = "s_i = {t}_i {y}(x_i) - 1" + board.rule.has_slack * r" + \xi_i"
    if worked.exact:
        verdict = _("Every condition holds exactly, so this is the optimum.")
    else:
        verdict = _(
            "Before rounding, every condition holds to within ${tolerance}$.",
            tolerance=latex.number(TOLERANCE),
        )
    return Section(
        _("The KKT check"),
        paragraphs(
            _("Let {surplus} be what a constraint has to spare.", surplus=formula(surplus)),
            _table(board),
            bullets(_conditions(board)),
            _("The primal and the dual have the same value:"),
            bullets(map(formula, _objectives(board))),
            verdict,
        ),
    )


def _table(board: WorkingNumbers) -> str:
    columns = {"{λ}_i": board.multipliers, "{t}_i {y}(x_i)": board.margins}
    if board.rule.has_slack:
        columns[r"\xi_i"] = board.slacks
    if board.rule.is_boxed:
        columns[r"\mu_i"] = board.C - board.multipliers
    columns["s_i"] = board.surpluses
    rows = [
        [str(i + 1), *(f"${board.worked.number(column[i])}$" for column in columns.values())]
        for i in board.indices
    ]
    return latex.table(["$i$", *map(formula, columns)], rows)


def _conditions(board: WorkingNumbers) -> list[str]:
    worked, rule = board.worked, board.rule
    terms = (worked.number(board.labels[i] * board.multipliers[i]) for i in worked.support)
    balance = rf"\sum_i {{λ}}_i {{t}}_i {worked.relation} {latex.total(terms)} {worked.relation} 0"
    stationary, primal, dual = [balance], [r"s_i \ge 0"], [r"{λ}_i \ge 0"]
    slackness = ["{λ}_i s_i = 0"]
    if rule.is_boxed:
        stationary.append(r"{λ}_i + \mu_i = " + board.written_C)
        primal.append(r"\xi_i \ge 0")
        dual.append(r"\mu_i \ge 0")
        slackness.append(r"\mu_i \xi_i = 0")
    elif rule.has_ridge:
        stationary.append("{λ}_i = " + latex.term(board.written_C, r"\xi_i"))

    def written(conditions: list[str]) -> str:
        return formula(r",\ \ ".join(conditions))

    return [
        _("Stationarity: $w$ was made to meet it, and {holds}.", holds=written(stationary)),
        _("Primal feasibility: {holds} in every row.", holds=written(primal)),
        _("Dual feasibility: {holds} in every row.", holds=written(dual)),
        _("Complementary slackness: {holds} in every row.", holds=written(slackness)),
    ]


def _objectives(board: WorkingNumbers) -> list[str]:
    worked, half = board.worked, r"\tfrac{1}{2}\Vert w\Vert^2"
    primal = {half: board.norm_squared / 2}
    dual = {r"\sum_i {λ}_i": board.multipliers.sum(), f"-{half}": -board.norm_squared / 2}
    if board.rule.is_boxed:
        primal[r"C\sum_i \xi_i"] = board.C * board.slacks.sum()
    elif board.rule.has_ridge:
        primal[r"\tfrac{C}{2}\sum_i \xi_i^2"] = board.C / 2 * (board.slacks @ board.slacks)
        squares = board.multipliers @ board.multipliers
        dual[r"-\tfrac{1}{2C}\sum_i {λ}_i^2"] = -squares / (2 * board.C)

    def evaluated(name: str, terms: dict[str, latex.Number]) -> str:
        sides = [f"{name} = {latex.total(terms)}", latex.total(map(worked.number, terms.values()))]
        sides += [worked.number(sum(terms.values()))] * (len(terms) > 1)
        return f" {worked.relation} ".join(sides)

    return [evaluated("P", primal), evaluated("D", dual)]
