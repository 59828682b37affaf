"""What a diagnosis consists of."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.maths.arrays import Mask
from playground.text.language import whole

MAX_LISTED = 8


class Failure(NamedTuple):
    """A condition that does not hold, and the indices of the points where it does not."""

    condition: str
    sentence: str
    points: tuple[int, ...] = ()


class Mistake(NamedTuple):
    """A known slip that would give exactly this answer, and any points that it concerns."""

    name: str
    sentence: str
    points: tuple[int, ...] = ()


@dataclass(frozen=True)
class Diagnosis:
    """An answer is right if nothing fails."""

    failures: tuple[Failure, ...] = ()
    mistake: Mistake | None = None

    @property
    def is_right(self) -> bool:
        return not self.failures

    @property
    def sentences(self) -> list[str]:
        return [finding.sentence for finding in self._findings]

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(sorted({i for finding in self._findings for i in finding.points}))

    @property
    def _findings(self) -> list[Failure | Mistake]:
        return [*self.failures, *([self.mistake] if self.mistake else [])]


def indices(which: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(which).tolist())


def listed(which: Mask) -> str:
    """The first few of these points, numbered from 1 as on the canvas."""
    numbers = np.flatnonzero(which) + 1
    rest = len(numbers) - MAX_LISTED
    return ", ".join(map(str, numbers[:MAX_LISTED])) + (f" (+{whole(rest)})" if rest > 0 else "")
