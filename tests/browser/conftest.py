"""Opens pages that `ways explain --html` wrote, in a real Chromium.

WAYS names the command, and CHROMIUM the browser; otherwise both are looked for on PATH.
"""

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


@pytest.fixture
def explain(browser: Browser, tmp_path: Path) -> Iterator[Callable[..., Page]]:
    """Opens the page for some arguments. Every test fails on a console error, a dialog or any other request."""
    context = browser.new_context(offline=True)
    faults: list[str] = []

    def open_page(*arguments: str) -> Page:
        file = tmp_path / f"page{len(context.pages)}.html"
        subprocess.run([program("WAYS", "ways"), "explain", *arguments, "--html", file], check=True)
        page = context.new_page()
        page.clock.install()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: None if request.url == file.as_uri() else faults.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []
