"""What the Compare tab sets side by side."""

from playground.scene.record import Record


class Comparison(Record, frozen=True):
    pass
