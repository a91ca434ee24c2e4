"""A learner's first minutes, in real JupyterLab."""

from course_utils.progress_log import FILE_NAME
from tests.support.browser import chromium
from tests.support.lab import jupyterlab, run_all


def test_a_learner_is_diagnosed_gets_it_right_answers_a_quiz_and_moves_a_slider(tmp_path):
    work = tmp_path / "work"
    with chromium() as browser, jupyterlab(work, tmp_path / "home") as url:
        from playwright.sync_api import expect

        expect.set_options(timeout=60_000)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url())
        run_all(page)
        expect(page.locator("h1")).to_contain_text("Start here")

        cell = page.locator(".jp-CodeCell", has_text='check("room_area"')
        verdict = cell.locator(".course-panel")
        expect(verdict).to_contain_text("Not attempted")
        for typed, reply in [
            ("12 + 15", "You added the two sides"),
            ("'<b>$1 or $2</b>'", "<b>$1 or $2</b>"),
            ("12 * 15", "Correct"),
        ]:
            cell.locator(".cm-content").fill(f'area = {typed}\ncheck("room_area", area)')
            page.keyboard.press("Control+Enter")
            expect(verdict).to_contain_text(reply)

        quiz = page.locator(".course-quiz")
        quiz.get_by_label("The notebook was not saved").click()
        quiz.get_by_role("button").click()
        expect(quiz.get_by_role("status")).to_contain_text("A is wrong")
        quiz.get_by_label("The notebook was not saved").focus()
        for key in ("Tab", "Space", "Tab", "Tab", "Space"):
            page.keyboard.press(key)
        expect(quiz.get_by_role("status")).to_contain_text("Correct")

        explorer = page.locator(".jp-CodeCell", has_text='explore("price_per_foot")')
        picture = explorer.locator("img")
        before = picture.get_attribute("src")
        explorer.get_by_role("slider").press("ArrowRight")
        expect(explorer).to_contain_text("At $130 a square foot")
        expect(picture).to_have_count(1)
        expect(picture).not_to_have_attribute("src", before)
        expect(picture).to_have_js_property("naturalWidth", 875)

    assert (work / FILE_NAME).read_text().count('"correct"') == 2
    assert [url for url in requests if "//127.0.0.1:" not in url and url.startswith("http")] == []
