"""`quiz(name)`: a question as live controls, and as a plain page where widgets do not run."""

from course_utils.catalog import find_question
from course_utils.checking.question import Question
from course_utils.checking.result import Result
from course_utils.display import as_html, panel, publish
from course_utils.editions import as_on_page


def quiz(name: str) -> None:
    """Show a quiz question."""
    from course_utils.quizzes.form import QuizForm

    question = as_on_page(name, find_question)
    if isinstance(question, Result):
        return question.show()
    text = "\n".join([f"Quiz. {question.prompt}", *(f"  {label}" for label in question.labels)])
    publish(text, _folded_html(question), widget=QuizForm(question).widget)


def _folded_html(question: Question) -> str:
    options = "".join(f"<div>{as_html(label)}</div>" for label in question.labels)
    return panel(
        f"<b>Quiz.</b> {as_html(question.prompt)}"
        f'<div style="margin:.4em 0 .4em 1em">{options}</div>'
        f"<details><summary>Show the answer</summary>{as_html(question.explanation)}</details>"
    )
