"""A training problem: labelled points, and the settings to solve them under."""

from collections.abc import Iterable
from hashlib import blake2b
from itertools import chain
from typing import Self

import msgspec
import numpy as np

from playground import limits
from playground.analysis.scaling import UNCHANGED, Scaler, standardized
from playground.errors import InputError
from playground.maths.arrays import Points, Vector
from playground.scene.record import Label, Point, Record
from playground.scene.settings import Settings
from playground.text.language import _, whole


class Problem(Record, frozen=True):
    """All that a solve depends on."""

    points: tuple[Point, ...] = ()
    labels: tuple[Label, ...] = ()
    settings: Settings = Settings()

    def __post_init__(self) -> None:
        if len(self.points) != len(self.labels):
            counts = {"points": len(self.points), "labels": len(self.labels)}
            raise InputError(_("There are {points} points but {labels} labels.", **counts))
        if len(self.points) > limits.MAX_POINTS:
            most = whole(limits.MAX_POINTS)
            raise InputError(
                _("A scene holds at most {most} points. Erase some, or use a sample.", most=most)
            )

    @classmethod
    def of(cls, points: Points, labels: Iterable[float], settings: Settings) -> Self:
        rows = tuple((x1, x2) for x1, x2 in points.tolist())
        return cls(rows, tuple(1 if label > 0 else -1 for label in labels), settings)

    def arrays(self) -> tuple[Points, Vector]:
        points = np.fromiter(chain.from_iterable(self.points), float, 2 * len(self.points))
        return points.reshape(-1, 2), np.array(self.labels, dtype=float)

    def units(self, points: Points) -> Scaler:
        return standardized(points) if self.settings.standardize else UNCHANGED

    def digest(self) -> str:
        """An id for this problem. `hash` will not do, since hash(−1.0) equals hash(−2.0)."""
        return blake2b(msgspec.msgpack.encode(self), digest_size=12).hexdigest()
