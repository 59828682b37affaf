"""What a worksheet says, in Markdown, whichever format it is printed in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from playground.errors import InputError
from playground.features.exercises.worksheets.figure import Figure, answer_figure, question_figure
from playground.maths.arrays import as_written
from playground.maths.class_weights import class_weights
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
from playground.worked_solution.solution_values import Worked
from playground.worked_solution.steps import has_steps, steps

MAX_PRINTED_POINTS = 100
TABLE_CHARACTERS = 80  # across the page


class Page(NamedTuple):
    """It starts on a new printed page, and may run over. The title and heading are plain text."""

    title: str
    above: str
    figure: Figure
    below: str
    heading: str = ""  # whose it is


def scene_pages(scene: Scene) -> list[Page]:
    """Any scene as a question, and then its working."""
    outcome = solved(scene)
    question = question_page(_("Exercise"), outcome, scene.view, _parts(outcome))
    solution = solution_page(_("The working"), outcome, scene.view)
    code = scene.view.attempt.code
    heading = _("Code {code}", code=code) if code else ""
    return [question._replace(heading=heading), solution._replace(heading=heading)]


def question_page(title: str, outcome: Outcome, view: View, parts: Sequence[str]) -> Page:
    """It holds the points, the task and its parts, and nothing of the solution."""
    above = paragraphs(task(outcome, view), _lettered(parts))
    return Page(title, above, question_figure(outcome, view), points_table(outcome))


def solution_page(title: str, outcome: Outcome, view: View, answers: Sequence[str] = ()) -> Page:
    above = paragraphs(_lettered(answers), _summary(outcome))
    return Page(title, above, answer_figure(outcome, view), _working(outcome))


def _lettered(items: Sequence[str]) -> str:
    return "\n".join(f"1. {item}" for item in items)


def solved(scene: Scene) -> Outcome:
    """An outcome that can be printed. That no hard margin exists is an answer too."""
    if len(scene.problem.points) > MAX_PRINTED_POINTS:
        raise InputError(
            _(
                "A worksheet lists its points, so it takes at most {most}, and this scene has "
                "{count}. Erase some, or draw a new exercise.",
                most=MAX_PRINTED_POINTS,
                count=len(scene.problem.points),
            )
        )
    outcome = solve(scene.problem)
    if outcome.state in (State.EMPTY, State.ONE_CLASS):
        raise InputError(
            _("A worksheet needs points of both classes. Add some, or draw an exercise.")
        )
    if outcome.state not in (State.SOLVED, State.NOT_SEPARABLE):
        raise InputError(outcome.reason)
    return outcome


def task(outcome: Outcome, view: View) -> str:
    """What to train, and how to read the figure."""
    settings = outcome.settings
    opening = _(
        "Train a hard-margin SVM on these points, with {kernel}.", kernel=kernel_text(settings)
    )
    if settings.rule.has_slack:
        cost, C = _slack_cost(outcome)
        opening = _(
            "Train a soft-margin SVM on these points, with {kernel}. Slack costs {cost}, and {C}.",
            kernel=kernel_text(settings),
            cost=formula(cost),
            C=C,
        )
    sentences = [
        opening,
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
    return " ".join(sentences)


def _slack_cost(outcome: Outcome) -> tuple[str, str]:
    """The primal's term for slack, in LaTeX, and the value of C or each class's C, in Markdown."""
    settings = outcome.settings
    if settings.class_weight is None:
        cost = r"C\sum_i \xi_i" if settings.rule.is_boxed else r"\tfrac{C}{2}\sum_i \xi_i^2"
        return cost, formula(f"C = {latex.given(settings.C)}")
    cost = r"\sum_i C_i\xi_i" if settings.rule.is_boxed else r"\tfrac{1}{2}\sum_i C_i\xi_i^2"
    negative, positive = (
        formula(f"C_i = {latex.decimal(as_written(settings.C) * weight)}")
        for weight in class_weights(outcome.labels, settings.class_weight)
    )
    values = _(
        "{negative} for class −1, {positive} for class +1", negative=negative, positive=positive
    )
    return cost, values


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


def points_table(outcome: Outcome) -> str:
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
