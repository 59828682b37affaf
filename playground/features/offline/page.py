"""A scene or a lesson as one HTML file: the page's own scripts, playing back frames made here."""

from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from playground.features.lessons.format.model import Lesson
from playground.features.offline.archive import Archive
from playground.features.offline.page_parts import PageToRecord, pages_of
from playground.features.offline.recording import record
from playground.frontend import assets
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, current_locale

MAX_BYTES = 10_000_000
RESERVED_BYTES = 10_000  # for the title and the template
TEMPLATE = Path(__file__).parent / "page.html"


def scene_page(outcome: Outcome, view: View) -> bytes:
    return _page("SVM playground", [PageToRecord(outcome, view)])


def lesson_page(lesson: Lesson) -> bytes:
    return _page(lesson.heading(lesson.title), list(pages_of(lesson)))


def _page(title: str, pages: list[PageToRecord]) -> bytes:
    """The HTML file. A user's text is in base64, apart from the title, so it is never markup."""
    libraries = [
        _embedded(name, assets.FILES[name].media_type, assets.gzipped(name))
        for name in ("maths.ttf", "plotly.min.js")
    ]
    parts = {
        "style": assets.style(),
        "script": assets.script("offline").decode(),
        "libraries": "\n".join(libraries),
    }
    free_bytes = MAX_BYTES - RESERVED_BYTES - sum(len(part.encode()) for part in parts.values())
    frames = record(pages, Archive(free_bytes * 3 // 4))  # base64 adds a third
    page = Template(TEMPLATE.read_text("utf-8")).substitute(
        parts,
        language=current_locale().language,
        title=escape(title[:200]),
        no_scripts=escape(_("This page needs JavaScript. Save it, and open it in a browser.")),
        frames=_embedded("frames", "text/plain", frames),
    )
    return page.encode()


def _embedded(name: str, media_type: str, gzipped: bytes) -> str:
    """A file as an element that hosts/offline.js unpacks."""
    attributes = f'type="application/gzip" id="{name}" data-type="{media_type}"'
    return f"<script {attributes}>{b64encode(gzipped).decode()}</script>"
