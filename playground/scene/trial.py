"""A student's own attempt at the problem."""

from playground.scene.record import Record


class Trial(Record, frozen=True):
    pass
