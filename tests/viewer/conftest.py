import shutil

import pytest

from broodcase.viewer.page import write_page


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page's file with the network off, and fails if it raises an error or asks for anything."""
    page = browser.new_page(offline=True)
    page.set_default_timeout(15_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def open_page(path, link=""):
        page.goto("about:blank")
        page.goto(path.as_uri() + link)
        page.wait_for_selector("body[data-ready-ms]")
        return page

    yield open_page
    page.close()
    assert not faults


@pytest.fixture
def show(visit, tmp_path):
    """Opens the page of some traces."""

    def open_page(*traces, link=""):
        write_page(traces, tmp_path / "match.html")
        return visit(tmp_path / "match.html", link)

    return open_page
