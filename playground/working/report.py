"""The whole worked solution as one Markdown document, for `--explain`."""

from playground.scene import words
from playground.scene.outcome import Outcome
from playground.text.language import _
from playground.working.formulas import problems
from playground.working.notation import paragraphs
from playground.working.worked import Worked

__all__ = ["Worked", "explain"]


def explain(outcome: Outcome) -> str:
    worked = Worked.of(outcome)
    sections = [
        (_("The problem"), problems(outcome)),
        (_("The solution"), worked.numbers()),
        (_("The bias"), worked.bias()),
    ]
    return paragraphs(
        "# " + _("Worked solution"),
        f"{words.status(worked.solution)}. {words.caveat(worked.solution)}".strip(),
        *(f"## {title}\n\n{text}" for title, text in sections),
    ).replace("&ensp;", " ")
