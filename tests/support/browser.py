import contextlib
import os
import shutil

import pytest


@contextlib.contextmanager
def chromium():
    """Yield a headless browser. With COURSE_REQUIRE_BROWSER set, as in CI, none is a failure."""
    names = [os.environ.get("COURSE_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_BROWSER") else pytest.skip
        stop("no Chromium on PATH: install it, or set COURSE_CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        try:
            yield browser
        finally:
            browser.close()
