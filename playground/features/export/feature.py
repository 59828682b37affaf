"""What the Share menu adds to the page."""

from playground.features.export.menu import SavePoints, SaveScene, SaveScript, header
from playground.features.export.save_picture import Animate, SavePicture
from playground.session.feature import Feature
from playground.session.hooks import HEADER

FEATURE = Feature(
    commands=(SaveScene, SavePoints, SaveScript, SavePicture, Animate),
    hooks=(HEADER.calls(header),),
)
