"""`playground.check`: judges the λ and b that somebody's own program found."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from playground.analysis.diagnosis.answer import Answer
from playground.analysis.diagnosis.by_program import diagnose
from playground.analysis.diagnosis.findings import Diagnosis, Failure
from playground.api.report import Report
from playground.deadline import Deadline, numerical_limits
from playground.errors import InputError, NotSeparableError, SolverLimitError
from playground.maths.arrays import Vector, checked_points, column_names, real_numbers
from playground.maths.class_weights import ClassWeight, penalties
from playground.maths.kernels import KernelFunction
from playground.maths.kkt import Loss
from playground.maths.solution import Solution
from playground.solver import inputs
from playground.solver.fit import LINEAR, fit
from playground.text.language import _


def check(
    points: ArrayLike | Solution,
    labels: ArrayLike | None = None,
    multipliers: ArrayLike | None = None,
    kernel: KernelFunction | str = LINEAR,
    C: float = 1,
    *,
    bias: float | None = None,
    loss: Loss = "hinge",
    class_weight: ClassWeight = None,
) -> Report:
    """Say whether your own λ and b are optimal and, if not, what fails and why.

    λ need not be unique, so it is judged by feasibility and the duality gap, loosely enough for
    cvxopt and libsvm at their default tolerances.

    Args:
        points: The n×d training points. Alternatively a `Solution` and no other argument, such as
            `playground.sklearn.from_svc` returns, to check its own λ and b.
        labels: One label a point, with two different values. In sorted order the second is +1.
        multipliers: Your λ, one for every point. cvxopt's `result["x"]` will do as it is.
        kernel: The kernel of the problem that you meant to solve, as for `fit`.
        C: Its price of slack. `math.inf` is the hard margin.
        bias: Your b, in y(x) = Σ λⱼtⱼκ(xⱼ,x) + b. Without it, only λ is judged.
        loss: "hinge" or "squared", as for `fit`.
        class_weight: None, "balanced" or `{label: weight}`, as for `fit`.

    Returns:
        A `Report`. It is true if the answer is optimal, it prints as a diagnosis, and `plot`
        draws it beside the optimum.

    Raises:
        InputError: The problem is not valid, or λ or b is not made of numbers.
    """
    refuse_estimator(points, multipliers)
    if isinstance(points, Solution) and labels is None and multipliers is None:
        own = points
        problem = {"loss": own.loss, "class_weight": own.class_weight, "bias": own.bias}
        report = check(own.points, own.labels, own.multipliers, own.kernel, own.C, **problem)  # type: ignore[arg-type]
        return replace(report, classes=own.classes, columns=own.columns)
    if isinstance(points, Solution) or labels is None or multipliers is None:
        raise InputError(
            _("Call check(points, labels, multipliers, ...), or check(solution) alone.")
        )
    x = checked_points(points)
    t, classes = inputs.checked_labels(labels, len(x))
    C = inputs.checked_penalty(C, loss)
    weights = inputs.checked_class_weight(class_weight, classes, C)
    given, b = _checked_multipliers(multipliers), _checked_bias(bias)
    with numerical_limits():
        checked = inputs.checked_kernel(kernel, x, Deadline())
        answer = Answer(x, t, checked, penalties(t, C, weights), loss, given)
        optimum = None
        try:
            with suppress(SolverLimitError):  # the verdict does not need it
                optimum = fit(x, t, checked, C, loss=loss, class_weight=weights)
        except NotSeparableError as error:
            diagnosis = Diagnosis((Failure("separable", str(error)),))
        else:
            optimum = optimum if optimum and optimum.certified else None
            diagnosis = diagnose(answer, b, optimum)
    return Report(diagnosis, answer, b, optimum, classes, column_names(points))


def refuse_estimator(*arguments: object) -> None:
    """Recognises a scikit-learn model without importing scikit-learn."""
    if any(hasattr(argument, "get_params") for argument in arguments):
        raise InputError(
            _(
                "This is a scikit-learn model, which does not keep its training points. Pass "
                "playground.sklearn.from_svc(svc, X, y) in its place, as the only argument."
            )
        )


def _checked_multipliers(multipliers: Any) -> Vector:
    array = real_numbers(multipliers)
    if array is None or array.size != max(array.shape, default=0):
        raise InputError(
            _(
                "The multipliers must be a list or one column of numbers, one for each point. "
                'From cvxopt, pass result["x"].'
            )
        )
    return array.ravel()


def _checked_bias(bias: Any) -> float | None:
    if bias is None:
        return None
    array = real_numbers(bias)
    if array is None or array.size != 1:
        raise InputError(_("The bias must be a single number, or None to judge {λ} alone."))
    return float(array.item())
