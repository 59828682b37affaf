"""Chooses the figure for a solution, and says what it shows."""

from plotly import graph_objects

from playground.api.plots import flat, spatial
from playground.api.plots.legend_and_caption import finished, keyed
from playground.api.plots.plot_input import Subject
from playground.errors import InputError
from playground.maths.solution import Solution
from playground.scene import descriptions
from playground.text.language import _, whole
from playground.text.numbers import number
from playground.views.multipliers.figures import MAX_BARS

VIEWS = {
    "canvas": flat.canvas,
    "lift": spatial.lift,
    "surface": spatial.surface,
    "map": spatial.explicit_map,
    "multipliers": flat.multipliers,
    "gram": flat.gram,
}
IN_ANY_DIMENSION = ("multipliers", "gram")


def plot_solution(solution: Solution, view: str) -> graph_objects.Figure:
    require_view(view, tuple(VIEWS), solution.points.shape[1])
    subject = Subject.of(solution)
    figure = VIEWS[view](subject)
    caption = _description(subject, view), "" if view == "gram" else _caveat(solution)
    return finished(keyed(figure["data"], subject), figure["layout"], *caption)


def require_view(view: object, known: tuple[str, ...], dimension: int) -> None:
    if not (isinstance(view, str) and view in known):
        names = ", ".join(map(repr, known))
        raise InputError(
            _("The view must be one of {names}, not {view}.", names=names, view=repr(view))
        )
    if dimension > 2 and view not in IN_ANY_DIMENSION:
        raise InputError(
            _(
                "This view needs points with 1 or 2 coordinates, and these have {d}. Fit two of "
                "their columns, or use view='multipliers'.",
                d=dimension,
            )
        )


def _description(subject: Subject, view: str) -> str:
    count = len(subject.solution.labels)
    if view == "lift":
        return _("A projection of this kernel's feature space.")
    if view == "surface":
        return _("The decision function {y}(x), cut at 0 and ±1. It is not the feature space.")
    if view == "map":
        return _map_description(subject)
    if view == "gram" and count <= flat.MAX_GRAM_POINTS:
        return _("The Gram matrix, with the points sorted by class.")
    if view == "gram":
        shown = whole(flat.MAX_GRAM_POINTS)
        return _(
            "The Gram matrix of {shown} of {count} points, sorted by class.",
            shown=shown,
            count=whole(count),
        )
    status = descriptions.status(subject.solution)
    if view == "multipliers" and count > MAX_BARS:
        return f"{status} · " + _("the {count} largest {λ}", count=MAX_BARS)
    return status


def _map_description(subject: Subject) -> str:
    phi = "φ(x) = (x, x²)" if subject.dimension == 1 else "φ(x) = (x₁², √2 x₁x₂, x₂²)"
    if spatial.has_plane(subject):
        return _("The points at {map}, where the boundary is flat.", map=phi)
    if not subject.outcome.has_boundary:
        return _("The points at {map}.", map=phi)
    return _(
        "The points at {map}. This kernel has other features, so its boundary is not drawn. "
        "Fit Polynomial(degree=2) to see one.",
        map=phi,
    )


def _caveat(solution: Solution) -> str:
    if solution.certified:
        return descriptions.caveat(solution)
    return _(
        "Not certified: the KKT conditions hold only to within {error}, so the rings may be wrong.",
        error=number(solution.certificate.error, 1),
    )
