"""Place, drag and open each view in Firefox and WebKit: xvfb-run python -m scripts.other_browsers

It needs Selenium, and on PATH Firefox with geckodriver, and WebKitWebDriver with its MiniBrowser.
"""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from playground.views.tabs import TABS
from tests.support.board import SETTLED
from tests.support.server import Server


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(options, service)


def try_out(driver: WebDriver, url: str) -> None:
    def wait(condition: Callable[[], object]) -> None:
        WebDriverWait(driver, 60).until(lambda _: condition())

    def settle() -> None:
        wait(lambda: driver.execute_script(f"return Boolean(({SETTLED})())"))

    driver.set_window_size(1280, 820)
    driver.get(url)
    settle()
    canvas, view = (
        driver.find_element(By.CSS_SELECTOR, f"[data-testid={name}]") for name in ("canvas", "view")
    )
    webdriver.ActionChains(driver).move_to_element(canvas).click().perform()
    wait(lambda: canvas.get_attribute("data-solved-points") == "61")
    frames = view.get_attribute("data-frames")
    webdriver.ActionChains(driver).click_and_hold().move_by_offset(200, -120).perform()
    wait(lambda: view.get_attribute("data-frames") != frames)
    webdriver.ActionChains(driver).release().perform()
    for name, tab in zip(TABS, driver.find_elements(By.CSS_SELECTOR, "[role=tab]"), strict=True):
        tab.click()
        wait(lambda name=name: view.get_attribute("data-view") == name and view.text)
        settle()
        if folder := os.environ.get("PICTURES"):
            driver.save_screenshot(f"{folder}/{driver.name}-{name}.png")


def main() -> None:
    os.environ["SE_OFFLINE"] = "true"
    with Server() as server:
        for start in (firefox, webkit):
            with start() as driver:
                try_out(driver, server.url)
            print(f"{start.__name__}: placed, dragged, and opened {len(TABS)} views")


if __name__ == "__main__":
    main()
