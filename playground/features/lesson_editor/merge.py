"""Carries a change of a step's question over to its answer, as a three-way merge does for text."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import asdict, replace

from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.record import AnyRecord, Label, Point


def merged(base: Scene, answer: Scene, question: Scene) -> Scene:
    """The answer, which was made from `base`, for the question as it is now.

    What the answer had changed stays as the answer has it. All the rest follows the question.
    """
    if question == base:
        return answer
    points, labels, in_answer, in_question = _merged_points(
        base.problem, answer.problem, question.problem
    )
    # Each view's references to points are renumbered before the two are compared.
    own = answer.with_points(points, labels, in_answer).view
    followed = question.with_points(points, labels, in_question).view
    fields = differing(base.view, answer.view)
    view = replace(followed, **{name: getattr(own, name) for name in fields})
    settings = overlaid(
        question.problem.settings,
        answer.problem.settings,
        differing(base.problem.settings, answer.problem.settings),
    )
    return Scene(Problem(points, labels, settings), view)


def differing(one: AnyRecord, other: AnyRecord) -> list[str]:
    """The names of the fields in which two records differ."""
    return [name for name, value in asdict(one).items() if value != getattr(other, name)]


def overlaid(record: AnyRecord, other: AnyRecord, fields: Sequence[str]) -> AnyRecord:
    """The record with these fields taken from the other."""
    return replace(record, **{name: getattr(other, name) for name in fields})


def _merged_points(
    base: Problem, answer: Problem, question: Problem
) -> tuple[tuple[Point, ...], tuple[Label, ...], list[int | None], list[int | None]]:
    """The points and labels, and then each point's index in the answer and in the question."""
    from_answer, from_question = (
        _origins(base.points, answer.points),
        _origins(base.points, question.points),
    )
    now_in_answer = {old: a for a, old in enumerate(from_answer) if old is not None}
    rows: list[tuple[Point, Label, int | None, int | None]] = []
    for q, old in enumerate(from_question):
        point, label = question.points[q], question.labels[q]
        if old is None:
            rows.append((point, label, None, q))
        elif (a := now_in_answer.get(old)) is not None:
            point = point if answer.points[a] == base.points[old] else answer.points[a]
            label = label if answer.labels[a] == base.labels[old] else answer.labels[a]
            rows.append((point, label, a, q))
    added = (a for a, old in enumerate(from_answer) if old is None)
    rows += [(answer.points[a], answer.labels[a], a, None) for a in added]
    return (
        tuple(row[0] for row in rows),
        tuple(row[1] for row in rows),
        [row[2] for row in rows],
        [row[3] for row in rows],
    )


def _origins(old: Sequence[Point], new: Sequence[Point]) -> list[int | None]:
    """Each new point's index among the old. One that stands in another's place in the order is
    taken to be that point, moved.
    """
    origins: list[int | None] = []
    for _change, i, i_end, j, j_end in SequenceMatcher(None, old, new).get_opcodes():
        origins += [i + k if i + k < i_end else None for k in range(j_end - j)]
    return origins
