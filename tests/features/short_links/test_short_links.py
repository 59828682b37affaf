"""Short addresses, what bounds them, and the cap on visitors."""

import base64
import io
import itertools
import re

import numpy as np
import PIL.Image
import pytest

from playground import limits
from playground.errors import InputError
from playground.features.export.menu import link
from playground.features.lesson_editor.commands import NewLesson, Write
from playground.features.lesson_editor.lesson_export import HandOut
from playground.features.lessons.menu import OpenLesson, StartLesson, TurnPage
from playground.features.short_links import dialog, store
from playground.features.short_links.store import ShortLinkStore
from playground.hosts.server.visitor_limit import VARIABLE, VisitorLimit, stated_cap
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import first_scene
from playground.session.restore import OpenAddress, Restore, saved
from playground.session.state import Session
from playground.ui.blocks import Button
from tests.support.server import ROOT
from tests.support.tab import Tab, blocks_in, text_of

CAMPUS = "http://192.0.2.7:8501/svm/"
HOUR = 3600


def shown(session):
    dialog.ShowToRoom().run(session)
    return session.dialog.blocks(session)


def code_from(session):
    return re.search(r"192\.0\.2\.7:8501/svm/(\d{6}) ", text_of(shown(session)))[1]


def student(code, **parameters):
    session = Session({"room": code, **parameters})
    OpenAddress().run(session)
    return session


def test_a_scene_too_large_for_a_link_has_a_short_address_and_a_coarse_code():
    teacher = Session({}, CAMPUS)
    teacher.load(scene := PRESETS["moons"].scene(limits.MAX_POINTS))
    teacher.prefer(notation="alpha")
    assert link(teacher) is None
    code, (_, picture, lasts) = code_from(teacher), shown(teacher)
    assert code_from(teacher) == code
    assert "while the server runs" in lasts.html
    image = PIL.Image.open(io.BytesIO(base64.b64decode(picture.source.partition(",")[2])))
    assert image.width / 8 <= 29 + 8  # squares across, with the border
    teacher.load(first_scene())
    assert (student(code).scene, student(code).reader.notation) == (scene, "alpha")
    assert student(code, notation="lambda").reader.notation == "lambda"


@pytest.mark.parametrize(
    "start",
    [
        StartLesson("what-c-does"),
        OpenLesson((ROOT / "playground/lessons/what-c-does.toml").read_bytes()),
    ],
    ids=["the server's", "a visitor's"],
)
def test_a_lesson_opens_at_the_question_in_hand_and_survives_a_reload(start):
    teacher = Session({}, CAMPUS)
    teacher.load(PRESETS["moons"].scene(20))
    for action in (start, TurnPage(1), TurnPage(1), TurnPage(1)):
        action.run(teacher)
    joined, reloaded = student(code_from(teacher)), Session({})
    Restore(saved(joined)).run(reloaded)
    for session in (joined, reloaded):
        assert (session.tour.page, session.scene) == (2, teacher.tour.scene(2))
        session.leave_lesson()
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
    assert "--server.address 0.0.0.0" in text_of(shown(Session({}, "http://localhost:8501/")))
    assert "localhost" not in text_of(shown(Session({}, CAMPUS)))


def test_copies_offer_short_addresses_only_if_they_share_them(tmp_path, monkeypatch):
    session, file = Session({}, CAMPUS, among_copies=True), str(tmp_path / "book")
    assert dialog.under_link(session, dialog.ShowToRoom()) == []
    monkeypatch.setattr(dialog, "book", lambda: ShortLinkStore(file))  # another copy at every call
    assert any(
        isinstance(block, Button)
        for block in blocks_in(dialog.under_link(session, dialog.ShowToRoom()))
    )
    session.load(scene := PRESETS["moons"].scene(20))
    assert student(code_from(session)).scene == scene


def test_one_visitors_addresses_push_out_only_their_own():
    book = ShortLinkStore(clock=itertools.count().__next__)
    teachers = book.add(b"scene", "teacher")
    codes = [book.add(b"%d" % k, "student") for k in range(limits.MAX_ADDRESSES + 1)]
    assert book.look_up(teachers) == b"scene"
    kept = {book.look_up(code) for code in codes} - {None}
    assert kept == {b"%d" % k for k in range(len(codes) - limits.MAX_ADDRESSES_EACH, len(codes))}


@pytest.mark.parametrize(("limit", "value"), [("MAX_ADDRESSES", 3), ("MAX_ADDRESS_BYTES", 3500)])
def test_a_full_book_drops_the_longest_unused_and_never_one_in_use(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    now, content = 0, np.random.default_rng(0).bytes(1000)
    book = ShortLinkStore(clock=lambda: now)
    codes = [book.add(content, owner) for owner in "abc"]
    with pytest.raises(InputError, match="no space"):
        book.add(content, "d")
    now = HOUR / 2
    book.look_up(codes[2])
    now = HOUR
    book.look_up(codes[0])
    now = 24 * HOUR
    codes.append(book.add(content, "d"))
    assert [book.look_up(code) for code in codes] == [content, None, content, content]


def test_the_door_counts_connected_tabs_and_lets_those_with_work_past():
    connected, sessions = set("abcdefg"), {tab: Session({}) for tab in "abcdefg"}
    door = VisitorLimit(2, connected.__contains__)
    assert [door.admits(sessions[tab], tab, False) for tab in "abc"] == [True, True, False]
    connected.remove("a")
    assert [door.admits(sessions[tab], tab, False) for tab in "cd"] == [True, False]
    assert [door.admits(sessions[tab], tab, True) for tab in "efg"] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        *((VARIABLE, text, stated_cap) for text in ("0", "-3", "many", "2.5")),
        (store.VARIABLE, str(ROOT / "no such folder" / "book"), store.book.__wrapped__),
    ],
)
def test_a_bad_setting_stops_the_server_and_is_named(monkeypatch, name, text, read):
    monkeypatch.setenv(name, text)
    with pytest.raises(SystemExit, match=name):
        read()


def test_the_makers_short_address_opens_the_lesson_in_its_own_notation():
    teacher = Tab(PRESETS["by-hand"].scene(), notation="alpha").send(NewLesson())
    teacher.send(Write({"question 0": "Which points?"}), HandOut()).settle()
    assert "localhost" in text_of(teacher.frame.dialog)
    file = teacher.session.dialog.file
    code = teacher.press("Short address and QR code").session.dialog.url.rpartition("/")[2]
    for tab in (Tab(room=code), Tab().send(OpenLesson(file))):
        assert "Which points?" in text_of(tab.frame.card)
        assert tab.session.reader.notation == "alpha"
