"""Drive every control of every explorer and quiz."""

import io

import ipywidgets as widgets
import matplotlib.pyplot as plt
import pytest
from PIL import Image, ImageColor

from course_utils.catalog import find_question
from course_utils.checking import Choice, Numeric
from course_utils.display import ORANGE, as_html
from course_utils.explorers import explorer_names, open_explorer
from course_utils.quizzes.form import QuizForm
from tests.support.course import QUESTIONS, each


def settings(control):
    if hasattr(control, "options"):
        return control.options
    return control.min, control.min + control.step, (control.min + control.max) / 2, control.max


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", explorer_names())
def test_every_control_redraws_the_one_figure_and_leaves_no_trace(name):
    view = open_explorer(name)
    first_picture, artists = view.png, len(view.figure.findobj())
    for control in view.scene.controls.values():
        start, pictures = control.value, set()
        for value in settings(control):
            control.value = value
            pictures.add(bytes(view.image.value))
            assert "nan" not in view.caption.value
        assert len(pictures) >= 3
        control.value = start
    assert view.png == first_picture
    assert len(view.figure.findobj()) == artists
    assert plt.get_fignums() == []
    assert Image.open(io.BytesIO(view.png)).size == view.canvas.get_width_height()


@pytest.mark.parametrize("name", ["descent", "intervals"])
def test_step_and_play_move_the_counter(name):
    view = open_explorer(name)
    counter = view.scene.controls[view.scene.playable]
    (player,) = [child for child in view.widget.children if isinstance(child, widgets.HBox)]
    step, play = player.children
    start, picture = counter.value, view.png
    step.click()
    assert (counter.value, play.value) == (start + 1, start + 1)
    assert view.png != picture
    play.value = counter.max
    step.click()
    assert counter.value == counter.max


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("descent", {"rate": 0.25, "step": 60}, "diverging"),
        ("descent", {"rate": 0.185, "step": 20}, "diverging"),
        ("descent", {"rate": 0.15, "step": 60}, "with a loss of 0.0"),
        ("stability", {"rate": 0.5}, "in one step"),
        ("stability", {"rate": 1.0}, "This is the limit"),
        ("stability", {"rate": 1.05}, "diverging"),
        ("tangent", {"w": 1.79}, "almost level"),
        ("tangent", {"w": 0}, "derivative −16.67"),
        ("pivot", {"w": 1.5}, "Sum of x × residual: 0.00"),
        ("residual_squares", {"w": 1.5, "b": 0.65}, "Mean area: 0.056"),
        ("loss_bowl", {"w": 0, "b": 0}, "loss of 15.000"),
        ("fit_by_eye", {"w": 150, "b": 80_000}, "320,000"),
        ("noise_and_fit", {"noise": 0}, "R² = 1.00"),
        ("neuron", {"w": 4, "b": -2}, "x = 0.50"),
        ("neuron", {"w": 0}, "does not depend on x"),
    ],
)
def test_captions_report_what_is_shown(name, values, words):
    view = open_explorer(name)
    for control, value in values.items():
        view.scene.controls[control].value = value
    assert words in view.caption.value


def test_an_explorer_has_the_course_colours_whatever_the_notebooks_style():
    picture = Image.open(io.BytesIO(open_explorer("price_per_foot").png))
    colours = {colour for _, colour in picture.getcolors(10**6)}
    assert ImageColor.getrgb(ORANGE) in colours
    assert ImageColor.getrgb("#ff7f0e") not in colours


def test_an_unknown_explorer_gets_the_nearest_name():
    with pytest.raises(ValueError, match='"loss_bowl"'):
        open_explorer("lossbowl")


def answer(question, picked):
    form = QuizForm(question)
    for index in picked:
        if question.takes_several:
            form.inputs[index].value = True
        else:
            form.inputs[0].index = index
    form.button.click()
    return form.feedback.value


@each("question", [question for question in QUESTIONS if isinstance(question, Choice)])
def test_each_option_gets_its_verdict_and_its_reason(question):
    assert "Not attempted" in answer(question, [])
    assert "✓ Correct" in answer(question, question.key)
    for index, option in enumerate(question.options):
        feedback = answer(question, [index])
        assert ("✓ Correct" in feedback) == (question.key == {index})
        if not option.is_right:
            assert as_html(option.why) in feedback
            assert " is right." not in feedback


@each("question", [question for question in QUESTIONS if isinstance(question, Numeric)])
def test_entering_a_number_marks_it(question):
    form = QuizForm(question)
    form.inputs[0].value = str(question.answer + 0.07)
    assert "Not yet" in form.feedback.value
    form.inputs[0].value = str(question.answer)
    assert "✓ Correct" in form.feedback.value


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("8,000", "correct"),
        (" $8000.00 ", "correct"),
        ("−8000", "incorrect"),
        ("80,00", "not attempted"),
        ("<b>", "not attempted"),
        (".", "not attempted"),
        ("", "not attempted"),
    ],
)
def test_numbers_as_people_type_them(typed, status):
    assert find_question("grid_size").mark(typed).status == status
