"""The actions that every playground has, whatever its features."""

from typing import Any

from playground.session.state import Action, Session


class Undo(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.return_to(session.history.undo(session.snapshot()))


class Redo(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.return_to(session.history.redo(session.snapshot()))


class Dismiss(Action, frozen=True):
    """Close the notice."""

    def run(self, session: Session) -> None:
        session.notice = None


class CancelTask(Action, frozen=True):
    """Give up the task in progress."""

    def run(self, session: Session) -> None:
        session.task = None


class DownloadDone(Action, frozen=True):
    """The browser has saved the download."""

    def run(self, session: Session) -> None:
        session.download = None


class Fill(Action, frozen=True):
    """Set fields of the open dialog."""

    changes: dict[str, Any]

    def run(self, session: Session) -> None:
        for field, value in self.changes.items():
            if session.dialog:
                session.dialog.fill(session, field, value)


class Press(Action, frozen=True):
    """Press a button of the open dialog."""

    name: str

    def run(self, session: Session) -> None:
        if session.dialog:
            session.dialog.press(session, self.name)


class Close(Action, frozen=True):
    """Close the dialog."""

    def run(self, session: Session) -> None:
        session.dialog = None
