"""What a learner does on a live page."""

import contextlib
import json
import re

from playwright.sync_api import expect

from course_utils.catalog import find_lesson

PATIENCE = 240_000  # ms; Python starts slowly on a busy machine
expect.set_options(timeout=PATIENCE / 4)


@contextlib.contextmanager
def visit(browser, host, **options):
    """Yield a fresh browser profile. It must end with no error and no outside request."""
    complaints = []

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith((host.address, "data:")):
            complaints.append(request.url)

    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        context.on("request", on_request)
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        yield context
    assert complaints == []


def open_lesson(context, host, name):
    page = context.new_page()
    page.goto(f"{host.root}{find_lesson(name).notebook}.html")
    page.wait_for_selector("html[data-python]", state="attached")
    return page


def press(part, label):
    part.get_by_role("button", name=label, exact=True).click()


def answer(page, name, code):
    """Type an exercise's answer, press Check, and return the reply."""
    exercise = page.locator(f"#exercise-{name}")
    exercise.get_by_role("textbox").fill(code)
    press(exercise, "Check")
    exercise.get_by_role("button", name="Stop").wait_for(state="hidden")
    return exercise.get_by_role("status").last.inner_text()


def cells_of(site, lesson):
    page = (site / f"{lesson.notebook}.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="course-notebook">(.*?)</script>', page)[1])["cells"]


def ask_python(page, host, requests):
    """Send requests as the page's own scripts do, and return the replies."""
    return page.evaluate(
        """async ([script, requests]) => {
            const { askPython } = await import(script);
            const ask = request => askPython(request).catch(error => ({ error: error.message }));
            return Promise.all(requests.map(ask));
        }""",
        [f"{host.root}_static/course_tools/site/scripts/python.js", requests],
    )
