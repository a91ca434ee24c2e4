"""The live controls of one quiz question."""

from typing import Any

import ipywidgets as widgets

from course_utils import progress_log
from course_utils.checking.question import Choice, Question
from course_utils.display import as_html, panel

# Widget labels are one clipped line by default, and an option is often a sentence.
STYLE = """<style>
.course-quiz .widget-radio-box label, .course-quiz .widget-checkbox label {
  height: auto; line-height: 1.5; white-space: normal; margin: .2em 0; }
.course-quiz .widget-checkbox { height: auto; }
.course-quiz .widget-radio-box input { margin-top: .25em; height: auto; }
</style>"""


class QuizForm:
    def __init__(self, question: Question) -> None:
        self.question = question
        wide = widgets.Layout(width="auto", max_width="52em", margin="0 0 0 1em")
        # Controls show plain text, so code in an option loses its backticks.
        labels = [label.replace("`", "") for label in question.labels]
        if not isinstance(question, Choice):
            self.inputs = [widgets.Text(description="Your answer", continuous_update=False)]
            self.inputs[0].observe(self.submit, "value")  # Enter submits
        elif question.takes_several:
            self.inputs = [
                widgets.Checkbox(description=label, indent=False, layout=wide) for label in labels
            ]
        else:
            self.inputs = [widgets.RadioButtons(options=labels, value=None, layout=wide)]
        self.button = widgets.Button(description="Check answer")
        self.button.on_click(self.submit)
        self.feedback = widgets.HTML(self._announce(""))
        prompt = widgets.HTML(STYLE + panel(f"<b>Quiz.</b> {as_html(question.prompt)}"))
        self.widget = widgets.VBox([prompt, *self.inputs, self.button, self.feedback])
        self.widget.add_class("course-quiz")

    def submit(self, _event: Any = None) -> None:
        result = self.question.mark(self._answer())
        markup = result._repr_html_()
        if result.status != "not attempted":
            markup += as_html(progress_log.record(self.question.name, result.status) or "")
        self.feedback.value = self._announce(markup)

    def _answer(self) -> str | set[int]:
        first = self.inputs[0]
        if isinstance(first, widgets.Text):
            return first.value
        if isinstance(first, widgets.RadioButtons):
            return set() if first.index is None else {first.index}
        return {index for index, box in enumerate(self.inputs) if box.value}

    @staticmethod
    def _announce(markup: str) -> str:
        return f'<div role="status" class="tex2jax_ignore mathjax_ignore">{markup}</div>'
