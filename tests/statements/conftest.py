import pytest
from playwright.sync_api import sync_playwright
from support import lacking

from judgepack.statements.typesetting import MissingFont, make_pdf

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="session")
def chinese_font():
    try:
        make_pdf("中文", {})
    except MissingFont as error:
        lacking(str(error))


@pytest.fixture(scope="module")
def visit(need):
    """Open a file at a phone's width. It must ask for nothing, fit the screen and show all its images."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=need("chromium")).new_page(viewport=PHONE)
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))

        def open_file(path):
            requests.clear()
            page.goto(path.as_uri())
            assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
            assert complaints == []
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            return page

        yield open_file
