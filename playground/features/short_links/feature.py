"""What short links add to the page."""

from playground.features.export.menu import UNDER_LINK
from playground.features.short_links.dialog import ShowShortLink, open_address, under_link
from playground.session.feature import Feature
from playground.session.hooks import OPEN_ADDRESS

FEATURE = Feature(
    commands=(ShowShortLink,),
    hooks=(
        UNDER_LINK.calls(lambda session: under_link(session, ShowShortLink())),
        OPEN_ADDRESS.calls(open_address),
    ),
)
