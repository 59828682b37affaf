"""Addresses for a room full of phones."""

from playground.app.session import Session
from playground.views.blocks import Block


def in_share_menu(session: Session) -> list[Block]:
    return []
