"""What short links add to the page."""

from playground.features.export.menu import UNDER_LINK
from playground.features.short_links.dialog import ShowToRoom, open_address, under_link
from playground.session.feature import Feature
from playground.session.hooks import OPEN_ADDRESS

FEATURE = Feature(
    commands=(ShowToRoom,),
    hooks=(
        UNDER_LINK.calls(lambda session: under_link(session, ShowToRoom())),
        OPEN_ADDRESS.calls(open_address),
    ),
)
