"""What holds for every built lesson."""

import re
import statistics

import pytest

from course_utils.explorers import explorer_names
from course_utils.tools import build, notebook_files
from course_utils.tools.lesson_source import CLAIM, QUOTED_NUMBER, exercise_name, source_cells
from tests.support.course import (
    LESSONS,
    NOTEBOOKS,
    code_cells,
    every_lesson,
    learner_notebook,
    run_here,
    solved_notebook,
)

NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:\.\d+)?")


def text_of(cell):
    return "".join(out.get("text") or out.data["text/plain"] for out in cell.get("outputs", []))


def calls(number, function):
    code = "\n".join(cell.source for cell in code_cells(learner_notebook(number)))
    return re.findall(rf'^(?:{function})\("(\w+)"', code, re.MULTILINE)


@every_lesson
def test_built_notebooks_match_their_source(number):
    build.build(NOTEBOOKS, [number], check=True)


@every_lesson
def test_untouched_notebook_runs_with_every_check_not_attempted(number):
    cells = learner_notebook(number).cells
    assert not any(cell.get("outputs") for cell in cells)
    # Afterwards the learner goes back to the exercises. Later cells must not have spoiled them.
    answers = [cell for cell in solved_notebook(number).cells if exercise_name(cell)]
    notebook_files.execute(cells + answers)
    for cell in filter(exercise_name, cells):
        assert text_of(cell).startswith("○ Not attempted."), cell.source
    for cell in answers:
        assert text_of(cell).startswith("✓ Correct."), cell.source
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@every_lesson
def test_help_works_when_only_the_hash_is_removed_and_progress_is_at_hand(number):
    first, *others = (cell.source for cell in code_cells(learner_notebook(number)))
    helps = [source.partition("\n")[2] for source in others if source.startswith("# Stuck")]
    run = run_here([first, "progress", *("pass\n" + text.replace("#", "") for text in helps)])
    assert run.printed.count("Hint 2 of") == len(LESSONS[number].exercises)


@every_lesson
def test_every_check_in_the_solved_notebook_is_correct(number):
    verdicts = [text_of(cell)[:10] for cell in solved_notebook(number).cells if exercise_name(cell)]
    assert verdicts == ["✓ Correct."] * len(LESSONS[number].exercises)


@every_lesson
def test_notebook_uses_all_of_its_content_in_order(number):
    assert calls(number, "check|quiz") == [item.name for item in LESSONS[number].items]


def test_every_explorer_is_in_one_lesson():
    used = [name for number in LESSONS for name in calls(number, "explore")]
    assert sorted(used) == sorted(explorer_names())


@pytest.mark.parametrize("number", [f"0{digit}" for digit in range(1, 10)])
def test_lesson_has_its_parts(number):
    notebook, lesson = learner_notebook(number), LESSONS[number]
    opening, closing = notebook.cells[0].source, notebook.cells[-1].source
    assert opening.startswith(f"# {number} · {lesson.title}\n")
    for part in (r"\*\*.+\?\*\*", "By the end you can", r"\d+ minutes"):
        assert re.search(part, opening)
    assert closing.startswith("## Summary")
    assert f"({LESSONS[f'{int(number) + 1:02}'].notebook}.ipynb)" in closing
    assert len(lesson.exercises) >= (5 if number <= "05" else 4)
    assert len(lesson.questions) >= 5
    assert calls(number, "explore")
    has_break = any("place for a break" in cell.source for cell in notebook.cells)
    assert has_break == ("Two sittings" in opening) == (number in ("03", "04", "07", "08"))


@every_lesson
def test_code_cells_are_short(number):
    cells = [c for c in code_cells(learner_notebook(number)) if not c.source.startswith("# Stuck")]
    assert statistics.median(len(cell.source.splitlines()) for cell in cells) <= 6


@every_lesson
def test_no_model_answer_is_on_the_page_before_its_question(number):
    seen = ""
    exercises = {exercise.name: exercise for exercise in LESSONS[number].exercises}
    for cell in learner_notebook(number).cells:
        seen += cell.source
        if name := exercise_name(cell):
            last_line = exercises[name].code.splitlines()[-1].strip()
            formula = re.sub(r"^return |^[\w, ]+ = ", "", last_line)
            assert len(formula) < 12 or formula not in seen


@every_lesson
def test_every_picture_has_alt_text(number):
    outputs = [out for cell in code_cells(solved_notebook(number)) for out in cell.outputs]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures
    for picture in pictures:
        assert re.search(r'<img alt="[^"]{30,}"', picture.data["text/html"])


@every_lesson
def test_a_precise_number_typed_in_prose_also_stands_in_the_code_or_its_output(number):
    """Results belong in <<fields>>, which the build computes. This catches one that was typed."""

    def value(text):
        return float(re.sub("[,_]", "", text))

    cells = code_cells(solved_notebook(number))
    computed = {value(n) for cell in cells for n in NUMBER.findall(cell.source + text_of(cell))}
    strays = []
    for cell in source_cells(NOTEBOOKS / "source" / f"{LESSONS[number].notebook}.md"):
        if cell.cell_type == "markdown":
            prose = CLAIM.sub("", QUOTED_NUMBER.sub("", cell.source)).replace("{,}", ",")
            for typed in NUMBER.findall(prose):
                is_precise = len(re.sub(r"\D", "", typed).strip("0")) >= 3
                is_year = re.fullmatch(r"(19|20)\d\d", typed)
                places = len(typed.partition(".")[2])
                if is_precise and not is_year:
                    strays += [typed] * (value(typed) not in {round(c, places) for c in computed})
    assert strays == []
