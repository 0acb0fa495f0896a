"""One real server and one real Chromium for all of the studio's tests."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import Installation

# A first job may have to compile its kernels.
PATIENCE_MS = 120_000
# The first is the same engine without the window, and opens a page in a third of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
DESKTOP = {"width": 1280, "height": 860}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def studio(tmp_path_factory):
    """A keyless installation that is serving."""
    with Installation(tmp_path_factory.mktemp("studio")) as installation:
        installation.serve()
        yield installation


@pytest.fixture(scope="package")
def api(studio):
    return studio.client()


# Playwright's event loop would be in the way of other tests, so it ends with each module.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Needs Chromium on PATH: apt-get install chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def refusals():
    """The statuses of the refusals that a test provokes, each of which Chromium logs as an error.

    Append one for each. The test fails unless exactly those are logged.
    """
    return []


@pytest.fixture
def context(browser, studio):
    """A browser with empty storage. A test fails on an uncaught exception in any of its tabs."""
    context = browser.new_context(base_url=studio.url, viewport=DESKTOP, locale="en-GB")
    context.set_default_timeout(PATIENCE_MS)
    errors = []
    context.on("weberror", lambda event: errors.append(event.error.stack or event.error.message))
    yield context
    context.close()
    assert errors == []


@pytest.fixture
def page(context, refusals):
    """A tab whose test also fails on any console error."""
    page = context.new_page()
    errors, refused = [], []

    def note(message):
        if message.type != "error":
            return
        status = re.search(r"responded with a status of (\d+)", message.text)
        if status and "/v1/" in message.location["url"]:
            # A draft whose reply a reload cut off is sent again, and found to be there.
            if not ("/v1/drafts" in message.location["url"] and status[1] in ("409", "412")):
                refused.append(int(status[1]))
        else:
            errors.append(f"{message.text} ({message.location['url']})")

    page.on("console", note)
    yield page
    page.close()
    assert errors == []
    assert refused == refusals
