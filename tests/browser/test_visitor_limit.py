"""A short address and the cap on visitors, under a base path."""

from playwright.sync_api import expect

from playground.hosts.server.visitor_limit import VARIABLE
from tests.support.board import PHONE
from tests.support.server import Server


def test_a_student_waits_for_a_place_and_the_teacher_is_not_locked_out(new_board, monkeypatch):
    monkeypatch.setenv(VARIABLE, "1")
    with Server("svm") as server:
        teacher, student = new_board().open(server.url), new_board(PHONE)
        teacher.click((0.3, 0.3))
        scene = teacher.scene()
        teacher.menu("Share").press("Short address and QR code")
        typed = teacher.dialog.locator(".svm-address").inner_text()

        student.page.goto(f"http://{typed}/")
        expect(student.page.get_by_role("heading", name="is full just now")).to_be_visible()
        teacher.page.goto("about:blank")
        assert student.scene() == scene

        teacher.open(f"http://{typed}x")  # mistyped, and the only place is taken
        expect(teacher.notice).to_contain_text("mistyped, or has expired")
        assert teacher.scene() == scene
        assert "Traceback" not in server.log()
