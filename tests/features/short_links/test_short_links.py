"""Short addresses for scenes and lessons."""

import base64
import io
import re

import msgspec
import PIL.Image
import pytest

from playground import limits
from playground.features.export.menu import link
from playground.features.lesson_editor.commands import NewLesson, SetDraftText
from playground.features.lesson_editor.lesson_export import SaveLesson
from playground.features.lessons.commands import OpenLesson, StartLesson, TurnPage
from playground.features.lessons.progress import leave, running
from playground.features.short_links import dialog
from playground.features.short_links.store import ShortLinkStore
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import first_scene
from playground.session.commands import decode, run
from playground.session.restore import OpenAddress, Restore, saved
from playground.ui.blocks import Button
from tests.support.server import ROOT
from tests.support.tab import Tab, blocks_in, new_session, text_of

CAMPUS = "http://192.0.2.7:8501/svm/"


def shown(session):
    dialog.ShowShortLink().run(session)
    return session.dialog.blocks(session)


def code_from(session):
    return re.search(r"192\.0\.2\.7:8501/svm/(\d{6}) ", text_of(shown(session)))[1]


def student(code, **parameters):
    session = new_session({"room": code, **parameters})
    OpenAddress().run(session)
    return session


def test_a_scene_too_large_for_a_link_has_a_short_address_and_a_coarse_code():
    teacher = new_session({}, CAMPUS)
    teacher.load(scene := PRESETS["moons"].scene(limits.MAX_POINTS))
    teacher.prefer(notation="alpha")
    assert link(teacher) is None
    code, (_, picture, lasts) = code_from(teacher), shown(teacher)
    assert code_from(teacher) == code
    assert "while the server runs" in lasts.html
    image = PIL.Image.open(io.BytesIO(base64.b64decode(picture.source.partition(",")[2])))
    assert image.width / 8 <= 29 + 8  # squares across, with the border
    teacher.load(first_scene())
    assert (student(code).scene, student(code).locale.notation) == (scene, "alpha")
    assert student(code, notation="lambda").locale.notation == "lambda"


@pytest.mark.parametrize(
    "start",
    [
        StartLesson("what-c-does"),
        OpenLesson((ROOT / "playground/lessons/what-c-does.toml").read_bytes()),
    ],
    ids=["the server's", "a visitor's"],
)
def test_a_lesson_opens_at_the_question_and_survives_a_reload(start):
    teacher = new_session({}, CAMPUS)
    teacher.load(PRESETS["moons"].scene(20))
    for action in (start, TurnPage(1), TurnPage(1), TurnPage(1)):
        action.run(teacher)
    joined, reloaded = student(code_from(teacher)), new_session({})
    run(reloaded, decode(reloaded, msgspec.json.encode(Restore(saved(joined)))))
    for session in (joined, reloaded):
        assert (running(session).page, session.scene) == (2, running(teacher).step.scene())
        leave(session)
        assert session.scene == first_scene()  # not the teacher's own


@pytest.mark.parametrize("code", ["12345", "", "12é456", "9" * 5000])
def test_an_unknown_address_says_so_on_the_usual_page(code):
    session = student(code)
    assert "mistyped, or has expired" in session.notice.text
    assert session.scene == first_scene()


def test_only_this_machines_own_addresses_are_called_local():
    own = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0", "svm.localhost")
    assert all(dialog.is_local(f"http://{host}:8501/") for host in own)
    assert not any(dialog.is_local(f"http://{host}/") for host in ("192.0.2.7", "svm.example"))
    assert "--server.address 0.0.0.0" in text_of(shown(new_session({}, "http://localhost:8501/")))
    assert "localhost" not in text_of(shown(new_session({}, CAMPUS)))


def test_copies_offer_short_addresses_only_if_they_share_them(tmp_path, monkeypatch):
    session, file = new_session({}, CAMPUS, among_copies=True), str(tmp_path / "open_store")
    assert dialog.under_link(session, dialog.ShowShortLink()) == []
    monkeypatch.setattr(
        dialog, "open_store", lambda: ShortLinkStore(file)
    )  # another copy at every call
    assert any(
        isinstance(block, Button)
        for block in blocks_in(dialog.under_link(session, dialog.ShowShortLink()))
    )
    session.load(scene := PRESETS["moons"].scene(20))
    assert student(code_from(session)).scene == scene


def test_the_editors_short_address_opens_the_lesson_in_its_own_notation():
    teacher = Tab(PRESETS["by-hand"].scene(), notation="alpha").send(NewLesson())
    teacher.send(SetDraftText({"question 0": "Which points?"}), SaveLesson()).settle()
    assert "localhost" in text_of(teacher.frame.dialog)
    file = teacher.session.dialog.start.file.encode()
    code = teacher.press("Short address and QR code").session.dialog.url.rpartition("/")[2]
    for tab in (Tab(room=code), Tab().send(OpenLesson(file))):
        assert "Which points?" in text_of(tab.frame.card)
        assert tab.session.locale.notation == "alpha"
