"""An error that points at its place in the formula."""

from playground.errors import InputError
from playground.text.language import _

QUOTED_CHARACTERS = 12  # on each side of the place


class FormulaError(InputError):
    """`position` is an index into the text as typed, or None if the fault has no one place."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position

    def quoting(self, text: str) -> "FormulaError":
        """The same error, with the text around its place added to the message."""
        if self.position is None:
            return self
        start, end = max(self.position - QUOTED_CHARACTERS, 0), self.position + QUOTED_CHARACTERS
        marked = f"{text[start : self.position]}▸{text[self.position : end]}"
        one_line = "".join(c if c.isprintable() else " " for c in marked)
        excerpt = "…" * (start > 0) + one_line + "…" * (end < len(text))
        place = _("See the ▸ in “{excerpt}”.", excerpt=excerpt)
        return FormulaError(f"{self} {place}", self.position)


class ShapeError(FormulaError):
    """Numbers, vectors and matrices do not fit together. They might if x were a number."""
