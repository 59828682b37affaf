"""A scene or a lesson as one HTML file: the page's own scripts, playing back frames made here."""

import gzip
import json
import re
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from playground.features.lessons.format.model import Lesson
from playground.features.offline.archive import Archive
from playground.features.offline.menus import PageToRecord, pages_of
from playground.features.offline.recording import record
from playground.frontend.assets import PLOTLY, STATIC, style
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, current_locale
from playground.text.markup import FONT

MAX_BYTES = 10_000_000
MARGIN_BYTES = 10_000  # for the title and the template
TEMPLATE = Path(__file__).parent / "page.html"


def scene_page(outcome: Outcome, view: View) -> bytes:
    return _page("SVM playground", [PageToRecord(outcome, view)])


def lesson_page(lesson: Lesson) -> bytes:
    return _page(lesson.heading(lesson.title), list(pages_of(lesson)))


def _page(title: str, pages: list[PageToRecord]) -> bytes:
    """But for the title, all that a user wrote is in base64, and cannot be taken for HTML."""
    parts = {
        "style": style(),
        "modules": _modules(),
        "plotly": _packed(PLOTLY),
        "font": _packed(FONT),
    }
    room = MAX_BYTES - MARGIN_BYTES - sum(len(part.encode()) for part in parts.values())
    frames = record(pages, Archive(room * 3 // 4))
    page = Template(TEMPLATE.read_text("utf-8")).substitute(
        parts,
        language=current_locale().language,
        title=escape(title[:200]),
        no_scripts=escape(_("This page needs JavaScript. Save it, and open it in a browser.")),
        frames=b64encode(frames).decode(),
    )
    return page.encode()


@cache
def _packed(path: Path) -> str:
    return b64encode(gzip.compress(path.read_bytes(), 6, mtime=0)).decode()


@cache
def _modules() -> str:
    """An import map. A module at a data: address has no neighbours, so it names them in full."""
    addresses = {}
    for path in sorted(STATIC.glob("*.js")):
        source = re.sub(r'(from|import) "\./', r'\1 "svm/', path.read_text("utf-8")).encode()
        addresses[f"svm/{path.name}"] = f"data:text/javascript;base64,{b64encode(source).decode()}"
    return json.dumps({"imports": addresses})
