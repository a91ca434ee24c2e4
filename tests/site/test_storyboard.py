"""The rules that turn prose into slides and pages, on small made-up lessons."""

import re
import shutil
from types import SimpleNamespace

import pytest

from course_tools import CourseError, notebook_files
from course_utils import catalog
from course_utils.data import COURSE_ROOT

NAME = "01_a_line_by_hand"


@pytest.fixture
def site(site_extra):
    from course_tools.site import formulas, lesson, pages, prose, storyboard, values

    modules = [formulas, lesson, pages, prose, storyboard, values]
    return SimpleNamespace(**{module.__name__.rpartition(".")[2]: module for module in modules})


def made_up(site, *parts):
    blocks = []
    for part in ["**Why?**\n\n## Section", *parts]:
        blocks += site.prose.split_prose(part) if isinstance(part, str) else [part]
    return site.lesson.BuiltLesson("99_made_up", "99 · Made up", blocks)


def slides_of(site, *parts):
    return site.storyboard.storyboard(made_up(site, *parts))[1:]


def words(markup):
    return set(re.findall(r"[A-Za-z]{3,}", re.sub(r"<[^>]+>", " ", markup)))


def test_a_step_of_a_derivation_shows_the_step_before(site):
    first, second = slides_of(site, "Start.\n\n$$2w = 6$$\n\nHalve it.\n\n$$w = 3$$\n\nDone.")
    assert "Halve" not in first.body
    assert re.search("2w.*Halve it.*= 3", second.body, re.DOTALL)
    assert "Done" in second.notes
    assert "Done" not in second.body


def test_a_new_term_gets_a_slide_unless_the_key_idea_states_it(site):
    opening = "Start.\n\n$$a = b$$\n\nThis is a *loss*.\n\n> "
    for idea, kinds in [
        ("The **loss** is a score.", ["formula", "key-idea"]),
        ("Lower is better.", ["formula", "statement", "key-idea"]),
    ]:
        assert [slide.kind for slide in slides_of(site, opening + idea)] == kinds


def test_a_quiz_slide_does_not_give_its_answer_away(site):
    question = catalog.find_question("meaning_of_slope")
    asked, answered = slides_of(site, question)
    for option in question.options:
        assert option.text in asked.body
        assert option.why not in asked.body
        assert option.why in answered.body


def test_a_worked_solution_is_folded_on_the_page_and_follows_the_exercise_on_slides(site):
    worked = site.lesson.Worked(site.prose.split_prose("### Our way\n\nThe secret."))
    task = site.lesson.ExerciseCell(catalog.find_exercise("predict"), "def predict(): ...\ncheck()")
    parts = [worked, "### Exercise: try\n\nTry it.", task, "## Later\n\nMore."]
    titles = [slide.title for slide in slides_of(site, *parts)]
    assert titles == ["Exercise: try", "Answer: try", "Our way", "Later"]
    page = site.pages.lesson_page(made_up(site, *parts))
    assert "secret" in page
    assert "secret" not in re.sub("<details>.*?</details>", "", page, flags=re.DOTALL)


@pytest.mark.parametrize("name", [lesson.notebook for lesson in catalog.lessons()])
def test_every_sentence_is_on_a_slide_or_in_its_notes(site, name):
    lesson = site.lesson.read_lesson(COURSE_ROOT / "notebooks", name)
    slides = site.storyboard.storyboard(lesson)
    spoken = [words(slide.title + " " + slide.body + slide.notes) for slide in slides]
    for block in lesson.blocks:
        if isinstance(block, site.prose.Prose) and not block.is_heading:
            pairs = zip(spoken, [*spoken[1:], set()], strict=True)
            assert any(words(block.html) <= one | two for one, two in pairs), block.source


def test_an_exercise_comes_with_its_numbers(site):
    exercise = catalog.find_exercise("taxi_intercept")
    assert site.values.given(exercise) == ["taxi_w = 1.8462", "total_x = 14", "total_y = 38"]
    assert site.values.results(exercise) == ["taxi_b = 3.0385"]


@pytest.mark.parametrize("name", ["taxi_intercept", "faulty_meter", "back_from_logs"])
def test_the_numbers_on_a_slide_have_enough_digits_to_pass_the_check(site, name):
    exercise, variables = catalog.find_exercise(name), {}
    exec("\n".join(["import numpy as np", *site.values.given(exercise), exercise.code]), variables)
    assert exercise.check(eval(exercise.target, variables), {}).status == "correct"


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        (r"a = b \qquad c = d", 4),
        (r"\sum_{i = 1}^n x = \left[ p = q \right]", 2),
        (r"\begin{aligned} a = b \qquad c \end{aligned}", 1),
    ],
)
def test_a_formula_can_wrap_only_outside_its_brackets(site, latex, pieces):
    assert site.formulas.display_formula(latex).count('class="math"') == pieces


def test_two_prices_are_not_a_formula(site):
    markup = site.prose.to_html(r"From <span>\$</span>5 to <span>\$</span>8 for each $x$.")
    assert re.findall(r"\\\((.*?)\\\)", markup) == ["x"]


def test_links_lead_to_pages_and_never_to_files_that_the_site_lacks(site):
    markup = site.prose.to_inline_html("[a](02_loss.ipynb#Two-lines) [b](homework/hw1.ipynb)")
    assert markup == '<a href="02_loss.html#two-lines">a</a> b'


def test_a_notebook_that_was_typed_in_or_is_missing_stops_the_build(site, tmp_path):
    with pytest.raises(CourseError, match=f"course build {NAME}"):
        site.lesson.read_lesson(tmp_path, NAME)
    (tmp_path / "solutions").mkdir()
    shutil.copy(COURSE_ROOT / "notebooks" / "solutions" / f"{NAME}.ipynb", tmp_path / "solutions")
    notebook = notebook_files.read(COURSE_ROOT / "notebooks" / f"{NAME}.ipynb")
    notebook.cells[-1].source = "my private notes"
    notebook_files.write(notebook, tmp_path / f"{NAME}.ipynb")
    with pytest.raises(CourseError, match="typed in"):
        site.lesson.read_lesson(tmp_path, NAME)
