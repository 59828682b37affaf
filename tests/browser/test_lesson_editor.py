"""A teacher makes a lesson, and a student opens it on a phone."""

from playwright.sync_api import expect

from tests.support.board import DESKTOP, PHONE, Board


def test_a_lesson_is_made_survives_a_reload_and_reaches_a_student(visit, new_board):
    teacher = visit()
    page = teacher.page
    teacher.menu("Lessons").press("Make a lesson")
    page.get_by_label("The question").fill(r"Is $\frac12$ enough? ![](http://127.0.0.1:9/a.png)")
    expect(page.get_by_role("group", name="Preview").locator("mfrac")).to_be_visible()
    teacher.press("Answer")
    page.get_by_label("The answer").fill("It widens.")
    teacher.type("C", "0.5")
    teacher.settle()
    page.get_by_label("Title").fill("Half")  # and is never left
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Half")
    expect(page.get_by_label("The answer")).to_have_value("It widens.")

    teacher.press("Save")
    with page.expect_download() as download:
        teacher.press("Lesson file")
    link = page.get_by_label("Link to this lesson").input_value()

    student = new_board(PHONE).open(link)
    expect(student.card.locator("mfrac")).to_be_visible()
    expect(student.card.locator("img")).to_have_count(0)
    student.press("Leave")
    student.menu("Lessons").page.locator("input[type=file]").set_input_files(download.value.path())
    student.press("Reveal")
    expect(student.card).to_contain_text("It widens.")
    student.page.reload()
    expect(student.card).to_contain_text("Half · 1/1")
    assert student.scene().problem.settings.C == 0.5


def test_a_draft_outlives_its_tab_and_its_browser(visit, browser, server):
    teacher = visit()
    teacher.menu("Lessons").press("Make a lesson")
    teacher.page.get_by_label("Title").fill("Kept")
    teacher.click((2.5, 2.5))
    points = teacher.scene().problem.points
    on_disk = teacher.page.context.storage_state()  # all that a browser has after a restart
    with browser.new_context(**DESKTOP, storage_state=on_disk) as restarted:
        later = Board(restarted.new_page()).open(server.url)
        later.menu("Lessons").press("Make a lesson")
        later.dialog.get_by_role("button", name="Continue your draft").click()
        expect(later.page.get_by_label("Title")).to_have_value("Kept")
        assert later.scene().problem.points == points
