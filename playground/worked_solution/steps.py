"""The whole working of a small scene, as a student would hand it in."""

from playground.scene.outcome import Outcome
from playground.text.language import _
from playground.text.markup import escaped
from playground.worked_solution import checking, posing, solving
from playground.worked_solution.notation import Section
from playground.worked_solution.quantities import MAX_WORKED_POINTS, WorkingNumbers

STEPS = (
    posing.primal,
    posing.lagrangian,
    posing.gram,
    posing.dual,
    solving.active_set,
    solving.equations,
    solving.classifier,
    checking.check,
)


def steps(outcome: Outcome) -> list[Section]:
    """The sections of the working. Where there is none, one section says why."""
    if reason := _obstacle(outcome):
        return [Section(_("The working"), reason)]
    working = WorkingNumbers.of(outcome)
    return [step(working) for step in STEPS]


def has_steps(outcome: Outcome) -> bool:
    return not _obstacle(outcome)


def _obstacle(outcome: Outcome) -> str:
    """Why there is no working, or "" if there is."""
    if outcome.solution is None:
        return escaped(outcome.reason)
    if len(outcome.labels) > MAX_WORKED_POINTS:
        return _(
            "The working is written out for scenes of up to {most} points. This one has {count}.",
            most=MAX_WORKED_POINTS,
            count=len(outcome.labels),
        )
    if not outcome.solution.certified:
        return _(
            "There is no working, because the KKT conditions could not be verified. Standardise "
            "the data or use a smaller C."
        )
    return ""
