"""One pass through a served lesson in Firefox."""

from playwright.sync_api import expect

from course_utils.catalog import find_exercise, find_question
from tests.site import faults
from tests.site.learner import answer, open_lesson, press, visit
from tests.support.browser import firefox
from tests.support.lab import commit_prediction


def test_a_lesson_runs_in_firefox(host):
    with firefox() as browser, visit(browser, host) as context:
        page = open_lesson(context, host, "start_here")
        assert answer(page, "room_area", "area = 1").startswith("✗")
        assert answer(page, "room_area", find_exercise("room_area").code).startswith("✓")

        quiz = page.locator("[data-name=name_error]")
        quiz.get_by_role("radio").nth(min(find_question("name_error").key)).check()
        press(quiz, "Check answer")
        expect(quiz).to_contain_text("✓ Correct")

        explorer = page.locator("[data-name=price_per_foot]")
        commit_prediction(explorer)
        caption = explorer.locator(".course-caption").inner_text()
        explorer.get_by_role("slider").press("ArrowRight")
        expect(explorer.locator(".course-caption")).not_to_have_text(caption)
        assert faults.sideways_scroll(page) <= 0

        page.reload()
        expect(page.locator("#exercise-room_area")).to_contain_text("✓ Done")
        expect(quiz.get_by_role("radio", checked=True)).to_have_count(1)
