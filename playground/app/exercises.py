"""Exercises: drawing a new one, and printing sheets of them."""

from playground.app.session import Session
from playground.views.blocks import Block


def in_data_menu(session: Session) -> list[Block]:
    return []


def in_share_menu(session: Session) -> list[Block]:
    return []
