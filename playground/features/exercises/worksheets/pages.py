"""What a sheet says, in Markdown, whichever format it is printed in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from playground.errors import InputError
from playground.features.exercises.worksheets.figure import Figure, answer_figure, question_figure
from playground.scene import descriptions
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, State, solve
from playground.scene.view import View
from playground.text import latex, numbers
from playground.text.language import _
from playground.text.markup import escaped
from playground.worked_solution.formulas import kernel_text
from playground.worked_solution.notation import formula, paragraphs
from playground.worked_solution.quantities import MAX_WORKED_POINTS
from playground.worked_solution.steps import has_steps, steps
from playground.worked_solution.worked import Worked

MAX_PRINTED_POINTS = 100
TABLE_CHARACTERS = 80  # across the page


class Page(NamedTuple):
    """It starts on a new sheet of paper, and may run over."""

    title: str
    above: str
    figure: Figure
    below: str


def pages(scenes: Sequence[Scene]) -> list[Page]:
    if not scenes:
        raise InputError(_("A sheet needs at least one scene."))
    questions, answers = [], []
    for number, scene in enumerate(scenes, 1):
        outcome = _solved(scene)
        asked, answered = _("Exercise"), _("The working")
        if len(scenes) > 1:
            asked = _("Exercise {number}", number=number)
            answered = _("The working of exercise {number}", number=number)
        figure = question_figure(outcome, scene.view)
        questions.append(Page(asked, _question(outcome, scene.view), figure, _points(outcome)))
        figure = answer_figure(outcome, scene.view)
        answers.append(Page(answered, _summary(outcome), figure, _working(outcome)))
    return questions + answers


def _solved(scene: Scene) -> Outcome:
    """That no hard margin exists is an answer too."""
    if len(scene.problem.points) > MAX_PRINTED_POINTS:
        raise InputError(
            _(
                "A sheet lists its points, so it takes at most {most}, and this scene has {count}. "
                "Erase some, or draw a new exercise.",
                most=MAX_PRINTED_POINTS,
                count=len(scene.problem.points),
            )
        )
    outcome = solve(scene.problem)
    if outcome.state in (State.EMPTY, State.ONE_CLASS):
        raise InputError(_("A sheet needs points of both classes. Add some, or draw an exercise."))
    if outcome.state not in (State.SOLVED, State.NOT_SEPARABLE):
        raise InputError(outcome.reason)
    return outcome


def _question(outcome: Outcome, view: View) -> str:
    settings = outcome.settings
    task = _(
        "Train a hard-margin SVM on these points, with {kernel}.", kernel=kernel_text(settings)
    )
    if settings.rule.has_slack:
        cost = r"C\sum_i \xi_i" if settings.rule.is_boxed else r"\tfrac{C}{2}\sum_i \xi_i^2"
        task = _(
            "Train a soft-margin SVM on these points, with {kernel}. Slack costs {cost}, and {C}.",
            kernel=kernel_text(settings),
            cost=formula(cost),
            C=formula(f"C = {latex.given(settings.C)}"),
        )
    sentences = [
        task,
        _(
            "Squares are class {negative} and discs are class {positive}.",
            negative=escaped(descriptions.class_name(view, -1)),
            positive=escaped(descriptions.class_name(view, 1)),
        ),
    ]
    if view.axis_names != View().axis_names:
        first, second = map(escaped, view.axis_names)
        sentences.append(_("$x_1$ is {first}, and $x_2$ is {second}.", first=first, second=second))
    if settings.standardize:
        sentences.append(_("First scale each coordinate to mean 0 and variance 1 over the points."))
    parts = "\n".join(f"1. {part}" for part in _parts(outcome))
    return paragraphs(" ".join(sentences), parts)


def _parts(outcome: Outcome) -> list[str]:
    if len(outcome.labels) > MAX_WORKED_POINTS:
        return [
            _("Sketch the boundary and the margins, and ring the support vectors that you expect."),
            _("With a computer, find the multipliers ${λ}_i$, the bias $b$ and the width."),
        ]
    return [
        _("Write down the primal problem and its Lagrangian."),
        _("Compute the Gram matrix, and write down the dual."),
        _("Find the support vectors and their multipliers ${λ}_i$."),
        _(r"Find $w$, $b$ and the width $2/\Vert w\Vert$. Draw the boundary and the margins."),
        _("Check the KKT conditions."),
    ]


def _points(outcome: Outcome) -> str:
    """A column for each point, in as many tables as it takes."""
    columns = [
        (f"**{i}**", *(f"${latex.given(value)}$" for value in point), numbers.signed(label))
        for i, (point, label) in enumerate(zip(outcome.placed, outcome.labels, strict=True), 1)
    ]
    longest = max(len(latex.given(value)) for value in outcome.placed.ravel().tolist())
    across = max(1, TABLE_CHARACTERS // (max(longest, 3) + 3))
    names, tables = ("$i$", "$x_1$", "$x_2$", formula("{t}_i")), []
    for first in range(0, len(columns), across):
        header, *rows = zip(names, *columns[first : first + across], strict=True)
        tables.append(latex.table(header, rows))
    return paragraphs(*tables)


def _summary(outcome: Outcome) -> str:
    if outcome.solution is None:
        return escaped(outcome.reason)
    key = _("Support vectors are ringed.")
    if outcome.has_boundary:
        key = _("The boundary is solid, any margins are dashed, and support vectors are ringed.")
    caveat = "" if has_steps(outcome) else escaped(descriptions.caveat(outcome.solution))
    return paragraphs(key, caveat)


def _working(outcome: Outcome) -> str:
    if has_steps(outcome):
        return paragraphs(*(f"## {title}\n\n{text}" for title, text in steps(outcome)))
    if outcome.solution is None:
        return ""
    return replace(Worked.of(outcome), most_rows=MAX_PRINTED_POINTS).numbers()
