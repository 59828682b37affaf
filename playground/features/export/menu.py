"""The Share menu: the scene as a link or a file, and its results for other tools."""

from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from playground.errors import InputError
from playground.features.data.datasets import csv_of
from playground.features.export.save_picture import SavePicture, Subject
from playground.features.export.sklearn_code import sklearn_code
from playground.scene import files
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, solve
from playground.session import hooks
from playground.session.messages import Download
from playground.session.state import Action, Session
from playground.text.language import Locale, _
from playground.ui.blocks import Block, Button, Copy, offer, plain
from playground.views.tabs import TABS, open_tab

# Where other features add to the menu.
UNDER_LINK = hooks.BlocksHook()
BESIDE_SCENE_FILE = hooks.BlocksHook()
SHARE_MENU = hooks.BlocksHook()  # rows at its end

FRAME_HEIGHT = 560  # pixels, in the code for a course site


def header(session: Session) -> list[Block]:
    return (
        [] if session.preferences.presenting else [hooks.menu(session, "share", _("Share"), menu)]
    )


def address(session: Session, **parameters: str) -> str:
    """The page's URL with these parameters, and the user's language and notation if not default."""
    wanted = zip(("lang", "notation"), session.locale, Locale(), strict=True)
    locale = {name: value for name, value, default in wanted if value != default}
    return f"{session.address}?{urlencode(parameters | locale)}"


def link(session: Session) -> str | None:
    """A link to the scene, without its test points if they do not fit. None if it is too large."""
    scene = session.scene
    packed = _packed(scene) or _packed(scene.viewed(tests=None))
    return packed and address(session, scene=packed)


@lru_cache(maxsize=8)  # an open menu is built in every frame
def _packed(scene: Scene) -> str | None:
    try:
        return files.to_link(scene)
    except InputError:
        return None


def menu(session: Session) -> list[Block]:
    scene, no_script = session.scene, _why_no_script(session.scene)
    can_sweep = scene.problem.settings.rule.has_slack and not scene.view.hidden
    sweep = SavePicture("sweep") if can_sweep else None
    return [
        *_link_blocks(session),
        *hooks.blocks_for(session, UNDER_LINK),
        offer(
            _("Scene"),
            Button(_("Scene file"), SaveScene()),
            *hooks.blocks_for(session, BESIDE_SCENE_FILE),
        ),
        offer(_("Canvas"), *_format_buttons("canvas"), Button(_("Sweep of C as GIF"), sweep)),
        offer(_("{tab} view", tab=_(TABS[open_tab(scene.view)].title)), *_format_buttons("view")),
        offer(
            _("Results"),
            Button(_("Points as CSV"), SavePoints()),
            Button(_("scikit-learn code"), None if no_script else SaveScript()),
        ),
        *([plain(no_script, "aside")] if no_script else []),
        *hooks.blocks_for(session, SHARE_MENU),
    ]


def _link_blocks(session: Session) -> list[Block]:
    if (text := link(session)) is None:
        return [plain(_("This scene is too large for a link. Share the scene file instead."))]
    box = Copy(_("Link to this scene"), text, _("Copy link"), _("Copied"))
    frame = (
        f'<iframe src="{escape(text)}&amp;layout=canvas" title="SVM playground" width="100%" '
        f'height="{FRAME_HEIGHT}" style="border: 0"></iframe>'
    )
    code = Copy(_("Code for a course site"), frame, _("Copy iframe"), _("Copied"))
    if _packed(session.scene):
        return [box, code]
    left_out = _(
        "The test points are too many for a link, so it has none. The scene file has them."
    )
    return [box, code, plain(left_out, "warning")]


def _format_buttons(subject: Subject) -> list[Button]:
    return [Button("SVG", SavePicture(subject, "svg")), Button("PNG", SavePicture(subject, "png"))]


def _why_no_script(scene: Scene) -> str:
    settings = scene.problem.settings
    if settings.sklearn_form() is None:
        return _("scikit-learn's SVC has no squared loss and no typed formula.")
    hidden = _("The solution is hidden, so the offline page, pictures and results leave it out.")
    return hidden if scene.view.hidden else ""


class SaveScene(Action, frozen=True):
    """Download the scene as JSON."""

    def run(self, session: Session) -> None:
        data = files.to_json(session.scene)
        session.download = Download("svm-scene.json", "application/json", data)


class SavePoints(Action, frozen=True):
    """Download the points and their results as CSV."""

    def run(self, session: Session) -> None:
        scene = session.scene
        session.save("svm-points.csv", "text/csv", lambda: csv_of(_shown(scene), scene.view))


class SaveScript(Action, frozen=True):
    """Download a scikit-learn script that trains the same SVM."""

    def run(self, session: Session) -> None:
        scene = session.scene

        def script() -> bytes:
            if code := sklearn_code(_shown(scene)):
                return code.encode()
            no_svm = _("There is no SVM to write a script for. The line under the canvas says why.")
            raise InputError(_why_no_script(scene) or no_svm)

        session.save("svm_fit.py", "text/x-python", script)


def _shown(scene: Scene) -> Outcome:
    """The scene's outcome, without the solution if that is hidden."""
    outcome = solve(scene.problem)
    return outcome.seen_in(scene.view)
