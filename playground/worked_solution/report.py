"""The whole worked solution as one Markdown document, for `--explain`."""

from playground.scene import descriptions
from playground.scene.outcome import Outcome
from playground.text.language import _
from playground.worked_solution.formulas import problems
from playground.worked_solution.notation import Section, paragraphs
from playground.worked_solution.solution_values import Worked
from playground.worked_solution.steps import has_steps, steps


def explain(outcome: Outcome) -> str:
    worked = Worked.of(outcome)
    sections = [
        Section(_("The problem"), problems(outcome)),
        Section(_("The solution"), worked.numbers()),
        Section(_("The bias"), worked.bias()),
    ]
    working = steps(outcome)
    if has_steps(outcome):
        working = [Section(_("The working"), _headed("###", working))]
    return paragraphs(
        "# " + _("Worked solution"),
        f"{descriptions.status(worked.solution)}. {descriptions.caveat(worked.solution)}".strip(),
        _headed("##", sections + working),
    ).replace("&ensp;", " ")


def _headed(level: str, sections: list[Section]) -> str:
    return paragraphs(*(f"{level} {title}\n\n{text}" for title, text in sections))
