import contextlib
import os
import shutil

from tests.support.required import missing


def chromium():
    """Yield a headless browser."""
    names = [os.environ.get("COURSE_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        missing("no Chromium on PATH: install it, or set COURSE_CHROMIUM to its path")
    return _launched("chromium", executable_path=program)


def firefox():
    """Yield the system's own Firefox, which Playwright drives through WebDriver BiDi."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        missing("no Firefox on PATH: install firefox-esr")
    return _launched("firefox", executable_path=program, channel="moz-firefox")


@contextlib.contextmanager
def _launched(kind, **options):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = getattr(playwright, kind).launch(**options)
        try:
            yield browser
        finally:
            browser.close()
