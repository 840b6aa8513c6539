"""Opens pages that `ways explain --html` wrote, in a real Chromium.

WAYS names the command, and CHROMIUM the browser; otherwise both are looked for on PATH.
"""

import functools
import itertools
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def program(setting: str, *names: str) -> str:
    for name in [os.environ[setting]] if setting in os.environ else names:
        if found := shutil.which(name):
            return os.path.abspath(found)
    pytest.fail(f"cannot find {names[0]}; put it on PATH or name it in {setting}")


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        chromium = program("CHROMIUM", "chromium", "chromium-browser", "google-chrome")
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def saved(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Path]:
    """Writes the page for some arguments, once."""
    folder, numbers = tmp_path_factory.mktemp("pages"), itertools.count()

    @functools.cache
    def save(*arguments: str) -> Path:
        file = folder / f"{next(numbers)}.html"
        subprocess.run([program("WAYS", "ways"), "explain", *arguments, "--html", file], check=True)
        return file

    return save


@pytest.fixture(scope="session")
def tab(browser: Browser) -> tuple[Page, list[str]]:
    """The one tab that all tests share, and its faults: console errors, dialogs, and requests for anything else."""
    page = browser.new_context(offline=True).new_page()
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("request", lambda request: None if request.is_navigation_request() else faults.append(request.url))
    return page, faults


@pytest.fixture
def explain(tab: tuple[Page, list[str]], saved: Callable[..., Path]) -> Iterator[Callable[..., Page]]:
    """Opens the page for a line of arguments. Any fault fails the test."""
    page, faults = tab
    faults.clear()

    def open_page(line: str, *more: str, phone: bool = False, dark: bool = False) -> Page:
        page.set_viewport_size({"width": 320, "height": 640} if phone else {"width": 1280, "height": 720})
        page.emulate_media(color_scheme="dark" if dark else "light")
        # By way of a blank page, so that no scroll or field is restored.
        page.goto("about:blank")
        page.goto(saved(*line.split(), *more).as_uri())
        return page

    yield open_page
    assert faults == []
