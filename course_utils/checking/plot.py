"""Exercises answered with a scatter plot, which is judged by the dots that it shows."""

import ast
import contextlib
import dataclasses
import types
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.checking.diagnosis import source
from course_utils.checking.diagnosis.explain import in_notebook
from course_utils.checking.diagnosis.goal import Goal
from course_utils.checking.diagnosis.program import Program, label
from course_utils.checking.diagnosis.wording import marked
from course_utils.checking.exercise import Exercise
from course_utils.checking.result import Result, incorrect, not_attempted


@dataclass(frozen=True, kw_only=True, eq=False)
class Plot(Exercise):
    """The answer draws on `ax`, as in `fig, ax = plt.subplots()`. Style and order are free."""

    defines: str = "ax"

    def check(self, answer: Any, earlier: Mapping[str, Any]) -> Result:
        if answer is ...:
            return not_attempted()
        if not hasattr(answer, "get_xlabel"):
            advice = f"Give `check` the axes that you drew on: `{self.target}`."
            return incorrect("not_a_plot", advice)
        dots = _dots(answer)
        if not dots.size:
            if any(len(line.get_xdata()) > 2 for line in answer.lines):
                return incorrect("line_for_dots", "Draw one dot for each row, with `scatter`.")
            return Result("not attempted", f"Draw on `{self.target}`, then run the cell again.")
        if any(_same(dots, _dots(self.evaluate(form))) for form in (None, *self.also_right)):
            if answer.get_xlabel().strip() and answer.get_ylabel().strip():
                return Result("correct")
            advice = "The dots are right. Now label both axes: `ax.set(xlabel=…, ylabel=…)`."
            return incorrect("no_labels", advice)
        expected = _dots(self.model)
        fits = self.fits(lambda axes: _same(dots, _dots(axes)))
        result = fits[0].result() if fits else _general_diagnosis(dots, expected)
        with contextlib.suppress(Exception):  # the verdict stands without its source
            return self._pointed(result, _right_axes(dots, expected), dots)
        return result

    def _pointed(self, result: Result, is_right: list[bool], dots: np.ndarray) -> Result:
        """What is drawn along a wrong axis is a value like any other. Nothing is drawn again."""
        program, notebook = source.of_value(self._variables) or (Program(""), {})
        call, along = _drawing(program)
        if result.mistake == "axes_swapped" or all(is_right):
            return marked(result, program, program.span(call), "Look at {}.")
        axis = is_right.index(False)
        if result.mistake in (None, "wrong_count"):
            model = Program(self.code)
            ours, theirs = _making(model, _drawing(model)[1][axis]), _making(program, along[axis])
            goal = Goal(ours.text, self._variables, [None], [[_dots(self.model)[:, axis]]])
            general = incorrect(None, result.advice)
            found = in_notebook(general, goal, [dots[:, axis]], lambda: (theirs, notebook))
            if found.where and found.where in program.shown:
                return dataclasses.replace(found, mistake=found.mistake or result.mistake)
        if not any(is_right):  # the slip may be in anything that both axes come from
            return result
        return marked(result, program, program.span(along[axis]), "Look at {}.")

    def _execute(self, code: str, overrides: dict[str, Any]) -> dict[str, Any]:
        from matplotlib.figure import Figure

        def subplots(**options: Any) -> tuple[Figure, Any]:
            figure = Figure(**options)
            return figure, figure.subplots()

        # Stand-ins, so that the model's figure never reaches the learner's page.
        offscreen = {"plt": types.SimpleNamespace(subplots=subplots), "show": lambda alt: None}
        return super()._execute(code, offscreen | overrides)


def _dots(axes: Any) -> np.ndarray:
    scatters = [one for one in axes.collections if type(one).__name__ == "PathCollection"]
    groups = [np.asarray(one.get_offsets()) for one in scatters]
    groups += [line.get_xydata() for line in axes.lines if line.get_linestyle() == "None"]
    return np.concatenate([np.empty((0, 2)), *groups])


def _same(dots: np.ndarray, expected: np.ndarray) -> bool:
    """Two lists of dots agree, in any order, when they look alike from several directions."""
    if dots.shape != expected.shape:
        return False
    scale = np.ptp(expected, axis=0) + 1e-12
    views = np.array([[1, 0, 1, 1], [0, 1, 1, -1]]) / scale[:, None]
    return np.allclose(np.sort(dots @ views, axis=0), np.sort(expected @ views, axis=0), 0, 1e-4)


def _general_diagnosis(dots: np.ndarray, expected: np.ndarray) -> Result:
    if len(dots) != len(expected):
        advice = (
            f"Your plot has {len(dots):,} dots. It needs one for each of {len(expected):,} rows."
        )
        return incorrect("wrong_count", advice)
    if _same(dots[:, ::-1], expected):
        return incorrect("axes_swapped", "Your two axes have changed places.")
    across, up = _right_axes(dots, expected)
    if across and up:
        return incorrect(None, "Each axis has the right values, but they are paired wrongly.")
    if across or up:
        good, bad = ("horizontal", "vertical") if across else ("vertical", "horizontal")
        return incorrect(None, f"The {good} axis is right. Look again at the {bad} one.")
    return incorrect(None, "Neither axis shows what was asked for.")


def _right_axes(dots: np.ndarray, expected: np.ndarray) -> list[bool]:
    return [_same(dots[:, [i, i]], expected[:, [i, i]]) for i in (0, 1)]


def _drawing(program: Program) -> tuple[ast.Call, list[ast.expr]]:
    """The one call that draws the dots, and what it puts across and up."""
    found = []
    for call in (node for node in program.nodes if isinstance(node, ast.Call) and node.args[1:]):
        if program.piece(call.args[0]) == "ax":  # a helper, such as `residual_plot`
            found.append((call, call.args[1:3]))
        elif label(call) == "scatter" or (label(call) == "plot" and not found):
            found.append((call, call.args[:2]))
    (only,) = found
    return only


def _making(program: Program, value: ast.expr) -> Program:
    return source.from_cells([program.text], f"({program.piece(value)})", ()) or Program("")
