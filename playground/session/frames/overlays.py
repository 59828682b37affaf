"""What opens over the page: notices and the dialog."""

from playground.session.actions import CancelTask, Close, Dismiss
from playground.session.state import Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Group, Progress, plain


def notices(session: Session) -> list[Block]:
    blocks: list[Block] = []
    if task := session.task:
        blocks.append(
            Group("notice", [Progress(task.label, task.share), Button(_("Cancel"), CancelTask())])
        )
    if (notice := session.notice) and (notice.is_error or not task):
        text = plain(notice.text, "warning" if notice.is_error else "")
        dismiss = Button(_("Dismiss"), Dismiss(), icon="close")
        blocks.append(Group("notice", [text, *notice.remedies, dismiss]))
    return blocks


def dialog(session: Session) -> list[Block]:
    if session.dialog is None:
        return []
    title = session.dialog.title()
    heading = Group(
        "row heading", [plain(title, "title"), Button(_("Close"), Close(), icon="close")]
    )
    return [Group("dialog", [heading, *session.dialog.blocks(session)], title, is_dialog=True)]
