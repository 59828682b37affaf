"""A number typed into a box, read and turned into the command that the box is bound to."""

from typing import Any

from playground import tables
from playground.errors import InputError
from playground.formula import read_number, read_rbf_gamma
from playground.scene.edits import Configure
from playground.scene.record import Command
from playground.scene.specs.kernels import PARAMETERS
from playground.session.state import Session

INFINITY = ("∞", "inf", "infinity")


class TypedNumber(Command, frozen=True):
    """The text of a number, for a field of another command."""

    command: str  # its `kind`
    field: str
    text: str

    def changes(self, session: Session) -> dict[str, Any]:
        """The `changes` of that command."""
        if "rbf_gamma" in self.field and "=" in self.text:  # it may be given as σ or σ²
            gamma, note = read_rbf_gamma(self.text)
            if note:
                session.tell(note)
            return {self.field: gamma}
        if (self.command, self.field) != (Configure.kind(), "C"):
            return {self.field: self._value()}
        if self.text.strip().lower() in INFINITY:
            return {"margin": "hard"}
        has_slack = session.scene.problem.settings.rule.has_slack
        return {"C": self._value()} | ({} if has_slack else {"margin": "soft"})

    def _value(self) -> float:
        """As a table's cell is read, decimal comma included, or else as a formula."""
        name, _equals, value = self.text.rpartition("=")
        text = value if _is_own_name(name, self.field) else self.text
        try:
            return tables.typed_number(text)
        except InputError:
            return read_number(text)


def _is_own_name(name: str, field: str) -> bool:
    """Whether this is what the page calls the field, as in "γ = 0.5"."""
    parameter = PARAMETERS.get(field)
    return name.strip() in (
        field,
        *((parameter.name, parameter.label.split()[-1]) if parameter else ()),
    )
