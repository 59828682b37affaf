import os
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.board import DESKTOP, Board
from tests.support.server import Server, chromium_path, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        reason = "no Chromium on PATH: install it, or set CHROMIUM to a Chrome-family browser"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture(scope="session")
def contexts():
    """By their options. Tabs that share one share its cache, but not their sessions."""
    return {}


@pytest.fixture
def new_board(browser, contexts):
    """A tab that has not been pointed anywhere yet. An error in its JavaScript fails the test."""
    pages, errors = [], []

    def new_board(screen=DESKTOP, **options):
        key = repr((screen, options))
        if key not in contexts:
            contexts[key] = browser.new_context(**screen, **options)
        pages.append(contexts[key].new_page())
        pages[-1].on("pageerror", lambda error: errors.append(error.stack))
        return Board(pages[-1])

    yield new_board
    for page in pages:
        with suppress(Error):  # it may be closed or blank
            page.evaluate("localStorage.clear()")  # or a lesson's draft would reach the next test
        page.close()
    assert errors == []


@pytest.fixture
def visit(new_board, server):
    def visit(scene=None, screen=DESKTOP, **options):
        return new_board(screen, **options).open(server.link(scene) if scene else server.url)

    return visit
