"""The Options menu: language, notation, theme, presenting, and the list of keys."""

from babel import Locale

from playground.scene.preferences import Prefer
from playground.session import hooks
from playground.session.feature import Feature
from playground.session.state import Action, Dialog, Session
from playground.text.language import _, languages
from playground.text.markup import inline
from playground.ui.blocks import Block, Button, Choice, Option, Table, plain, preference


def header(session: Session) -> list[Block]:
    if session.preferences.presenting:
        return [Button(_("Stop presenting"), Prefer({"presenting": False}), icon="close")]
    return [
        Button(_("Present"), Prefer({"presenting": True}), style="quiet wide-only"),
        hooks.menu(session, "options", _("Options"), _options, "options"),
    ]


def _options(session: Session) -> list[Block]:
    def choice(label: str, field: str, options: dict[str, str]) -> Choice:
        listed = [Option(value, title) for value, title in options.items()]
        value = getattr(session.preferences, field)
        return Choice(label, preference(field), value, listed, shows_label=True)

    names = {code: (Locale.parse(code).get_display_name() or code).title() for code in languages()}
    return [
        choice(_("Language"), "language", names),
        choice(_("Notation"), "notation", {"lambda": "λ, t, y(x)", "alpha": "α, y, f(x)"}),
        choice(
            _("Theme"), "theme", {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
        ),
        Button(_("Present"), Prefer({"presenting": True, "menu": ""}), style="narrow-only"),
        Button(_("Gestures and keys"), Help()),
    ]


class Help(Action, frozen=True):
    """Open the list of gestures and keys."""

    def run(self, session: Session) -> None:
        session.dialog = HelpDialog()
        session.prefer(menu="")


class HelpDialog(Dialog):
    def title(self) -> str:
        return _("Gestures and keys")

    def blocks(self, session: Session) -> list[Block]:
        gestures = _(
            "Click to place a point, and drag a point to move it. Drag empty space to pan; use the "
            "wheel or pinch to zoom. Hover over or tap a point for its numbers. Drag a 3-D view to "
            "turn it, or Tab to it and use the arrows, + and −."
        )
        keys = {
            "1 – 6": _("choose a tool: +1, −1, select, flip, erase, probe"),
            "← ↑ → ↓": _("move the selected point, or else the cursor; Shift for fine steps"),
            _("Enter"): _("use the tool at the cursor"),
            "N, P": _("select the next or the previous point"),
            _("F, Delete"): _("flip or erase the selected point"),
            "E": _("enlarge the open view, or shrink it again"),
            "Esc": _("shrink the view, or else select nothing"),
            "+, −, 0": _("zoom in, zoom out, fit to the data"),
            "\\[, \\]": _("halve or double C"),
            "Ctrl+Z, Ctrl+Y": _("undo, redo"),
            _("Page Down, Page Up"): _("go forward or back in a lesson"),
        }
        rows = [[inline(f"**{key}**"), inline(what)] for key, what in keys.items()]
        return [plain(gestures), Table([_("key"), _("on the canvas")], rows, style="words")]


FEATURE = Feature(commands=(Help,), hooks=(hooks.HEADER.calls(header),))
