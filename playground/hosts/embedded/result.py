"""What the caller's code gets back: points, labels and a solution, all in the caller's terms."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from numpy.typing import NDArray

from playground.analysis.scaling import Scaler
from playground.hosts.embedded.arguments import Data
from playground.maths.arrays import Matrix, Points
from playground.maths.decision import Hyperplane
from playground.maths.kernels import FeatureFormula, FeatureKernel, Kernel
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.view import View


class Result(NamedTuple):
    points: Points
    labels: NDArray[Any]
    solution: Solution | None


def result_of(outcome: Outcome, view: View, data: Data) -> Result:
    classes, solution = data.classes_in(view), outcome.solution
    points, labels = outcome.placed.copy(), classes[(outcome.labels > 0).astype(int)]
    # A change in place would not reach the canvas, so it is refused.
    points.flags.writeable = labels.flags.writeable = False
    if solution:
        if outcome.settings.standardize:
            solution = _taking_raw_points(solution, outcome.units)
        columns = data.columns_in(view)
        solution = replace(solution, points=points, classes=classes, columns=columns)
    return Result(points, labels, solution)


def _taking_raw_points(solution: Solution, units: Scaler) -> Solution:
    """The same SVM with the standardising inside its kernel, so that `predict` is right."""
    function = solution.function
    if isinstance(function, Hyperplane):
        function = replace(function, kernel=StandardizedFeatures(function.kernel, units))
    else:
        kernel = Standardized(solution.kernel, units)
        function = replace(function, kernel=kernel, support=units.to_user(function.support))
    return replace(solution, function=function)


@dataclass(frozen=True, eq=False)
class Standardized(Kernel):
    """κ(s(x), s(z)), where s standardises."""

    kernel: Any
    units: Scaler

    def __call__(self, x: Points, z: Points) -> Matrix:
        return self.kernel(self.units.to_model(x), self.units.to_model(z))


class StandardizedFeatures(Standardized, FeatureKernel):
    """Likewise, for a kernel whose features can be written out: φ(s(x))."""

    def written(self) -> list[FeatureFormula]:
        return self.kernel.written()

    def features(self, x: Points) -> Matrix:
        return self.kernel.features(self.units.to_model(x))

    def feature_count(self, dimension: int) -> int:
        return self.kernel.feature_count(dimension)
