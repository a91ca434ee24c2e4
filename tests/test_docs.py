"""The manual stays in step with the course."""

import re

import pytest

from course_utils.data import COURSE_ROOT
from course_utils.tools import CourseError, teaching_guide
from tests.support.course import LESSONS, NOTEBOOKS, every_lesson

PAGES = sorted([*COURSE_ROOT.glob("*.md"), *COURSE_ROOT.glob("docs/**/*.md")])


def plan(number):
    return COURSE_ROOT / "docs" / "teaching" / f"{LESSONS[number].notebook}.md"


def test_plans_list_the_checkers_own_mistakes():
    teaching_guide.update_plans(check=True)


def test_an_outdated_list_of_mistakes_is_drift_and_the_build_renews_it(tmp_path, monkeypatch):
    monkeypatch.setattr(teaching_guide, "COURSE_ROOT", tmp_path)
    copy = tmp_path / plan("02").relative_to(COURSE_ROOT)
    copy.parent.mkdir(parents=True)
    copy.write_text(plan("02").read_text("utf-8").replace("| halved |", "| gone |"), "utf-8")
    with pytest.raises(CourseError, match="outdated"):
        teaching_guide.update_plans(check=True)
    teaching_guide.update_plans(check=False)
    assert copy.read_bytes() == plan("02").read_bytes()


@every_lesson
def test_a_plan_follows_the_lessons_sections_and_fills_its_sittings(number):
    source = (NOTEBOOKS / "source" / f"{LESSONS[number].notebook}.md").read_text("utf-8")
    headings = re.findall(r"^## (.+)", source, re.MULTILINE)
    rows = re.findall(r"^\| (\d+) \| (.+?) \|", plan(number).read_text("utf-8"), re.MULTILINE)
    planned = [section for _, section in rows]
    assert planned == [heading for heading in headings if heading in planned]
    expected = 15 if number == "00" else 80 if "Two sittings" in source else 40
    assert sum(int(minutes) for minutes, _ in rows) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_links_every_lesson():
    readme = (COURSE_ROOT / "README.md").read_text("utf-8")
    assert [x.notebook for x in LESSONS.values() if f"{x.notebook}.ipynb)" not in readme] == []
