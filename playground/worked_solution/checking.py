"""The last step of the working: every KKT condition, and the two objectives."""

from playground.text import latex
from playground.text.language import _
from playground.worked_solution import penalty
from playground.worked_solution.formulas import HALF_NORM
from playground.worked_solution.notation import Section, bullets, formula, paragraphs
from playground.worked_solution.quantities import WorkingNumbers


def check(working: WorkingNumbers) -> Section:
    worked = working.worked
    surplus = "s_i = {t}_i {y}(x_i) - 1" + working.rule.has_slack * r" + \xi_i"
    if worked.exact:
        verdict = _("Every condition holds exactly, so this is the optimum.")
    else:
        verdict = _("Up to rounding, every condition holds, so this is the optimum.")
    return Section(
        _("The KKT check"),
        paragraphs(
            _("Let {surplus} be what a constraint has to spare.", surplus=formula(surplus)),
            _table(working),
            bullets(_conditions(working)),
            _("The primal and the dual have the same value:"),
            bullets(map(formula, _objectives(working))),
            verdict,
        ),
    )


def _table(working: WorkingNumbers) -> str:
    columns = {"{λ}_i": working.multipliers, "{t}_i {y}(x_i)": working.margins}
    if penalty.is_weighted(working.settings):
        columns["C_i"] = working.penalties
    if working.rule.has_slack:
        columns[r"\xi_i"] = working.slacks
    if working.rule.is_boxed:
        columns[r"\mu_i"] = working.penalties - working.multipliers
    columns["s_i"] = working.surpluses
    rows = [
        [str(i + 1), *(f"${working.worked.number(column[i])}$" for column in columns.values())]
        for i in working.indices
    ]
    return latex.table(["$i$", *map(formula, columns)], rows)


def _conditions(working: WorkingNumbers) -> list[str]:
    worked, rule = working.worked, working.rule
    terms = (worked.number(working.labels[i] * working.multipliers[i]) for i in worked.support)
    balance = rf"\sum_i {{λ}}_i {{t}}_i {worked.relation} {latex.total(terms)} {worked.relation} 0"
    stationary, primal, dual = [balance], [r"s_i \ge 0"], [r"{λ}_i \ge 0"]
    slackness = ["{λ}_i s_i = 0"]
    if rule.is_boxed:
        stationary.append(r"{λ}_i + \mu_i = " + penalty.with_value(working.settings))
        primal.append(r"\xi_i \ge 0")
        dual.append(r"\mu_i \ge 0")
        slackness.append(r"\mu_i \xi_i = 0")
    elif rule.has_ridge:
        stationary.append(rf"{{λ}}_i = {working.C}\xi_i")

    def written(conditions: list[str]) -> str:
        return formula(r",\ \ ".join(conditions))

    return [
        _("Stationarity: $w$ was made to meet it, and {holds}.", holds=written(stationary)),
        _("Primal feasibility: {holds} in every row.", holds=written(primal)),
        _("Dual feasibility: {holds} in every row.", holds=written(dual)),
        _("Complementary slackness: {holds} in every row.", holds=written(slackness)),
    ]


def _objectives(working: WorkingNumbers) -> list[str]:
    worked, settings, C = working.worked, working.settings, working.penalties
    primal = {HALF_NORM: working.norm_squared / 2}
    dual = {r"\sum_i {λ}_i": working.multipliers.sum(), f"-{HALF_NORM}": -working.norm_squared / 2}
    if working.rule.is_boxed:
        primal[penalty.slack_cost(settings)] = C @ working.slacks
    elif working.rule.has_ridge:
        primal[penalty.slack_cost(settings)] = C @ working.slacks**2 / 2
        dual[penalty.ridge_cost(settings)] = -(working.multipliers**2 / C).sum() / 2

    def evaluated(name: str, terms: dict[str, latex.Number]) -> str:
        sides = [f"{name} = {latex.total(terms)}", latex.total(map(worked.number, terms.values()))]
        sides += [worked.number(sum(terms.values()))] * (len(terms) > 1)
        return f" {worked.relation} ".join(sides)

    return [evaluated("P", primal), evaluated("D", dual)]
