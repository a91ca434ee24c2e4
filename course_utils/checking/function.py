"""Exercises answered with a function, which is judged by what it does on chosen inputs."""

import copy
import inspect
import types
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from course_utils.checking.compare import same, shape_problem
from course_utils.checking.errors import explain_error, same_error
from course_utils.checking.evidence import example_table
from course_utils.checking.exercise import Exercise, Variant
from course_utils.checking.observe import Outcome, describe, observe
from course_utils.checking.plain import has_blank
from course_utils.checking.result import Result, incorrect, not_attempted


@dataclass(frozen=True, kw_only=True, eq=False)
class Function(Exercise):
    # Draws the argument tuples to try. Put a small one first: it may be shown to the learner.
    cases: Callable[[np.random.RandomState], Sequence[tuple[Any, ...]]]
    tolerance: float = 1e-6

    @property
    def task(self) -> str:
        """A function brings no numbers from the page, so only its parameters matter."""
        return ", ".join(self.parameters)

    @cached_property
    def inputs(self) -> Sequence[tuple[Any, ...]]:
        return self.cases(np.random.RandomState(0))

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.model).parameters)

    def check(self, answer: Any, earlier: Mapping[str, Any]) -> Result:
        if answer is ...:
            return not_attempted()
        if not callable(answer):
            advice = (
                f"Give `check` the function itself: `{self.target}`, with no brackets after it."
            )
            return incorrect("not_a_function", advice)
        result = self._try(answer)
        if result.status == "correct":
            return result
        blame = self._blame_earlier(answer)
        return result if blame is None else blame

    def judge(self, outcomes: Sequence[Outcome]) -> Result:
        """Judge what a function did on each of `inputs`."""
        if any(has_blank(outcome.value) for outcome in outcomes):
            return not_attempted()
        is_right = any(self._behaves_like(form, outcomes) for form in (None, *self.also_right))
        if any(outcome.changed_input and not outcome.error for outcome in outcomes):
            return incorrect(
                "changes_input",
                "Your function changes an array that it was given, so the caller's data is "
                "different afterwards. `x -= 1` changes x; `x = x - 1` makes a new array.",
            )
        if is_right:
            return Result("correct")
        for mistake in self.mistakes:
            if any(self._behaves_like(variant, outcomes) for variant in mistake.variants):
                return mistake.result()
        return self._general_diagnosis(outcomes)

    def _try(self, function: Callable[..., Any]) -> Result:
        return self.judge([observe(function, arguments) for arguments in self.inputs])

    def _derive(self, expression: str, right: Any, variables: dict[str, Any]) -> Any:
        def variant(*arguments: Any) -> Any:
            named = dict(zip(self.parameters, arguments, strict=True))
            compiled = self._compiled(expression, "variant", "eval")
            return eval(compiled, variables | named | {"right": right(*arguments)})

        return variant

    def _behaves_like(self, variant: Variant | None, outcomes: Sequence[Outcome]) -> bool:
        function = self.evaluate(variant)
        pairs = zip(self.inputs, outcomes, strict=True)
        return all(self._agrees(function, arguments, outcome) for arguments, outcome in pairs)

    def _agrees(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], outcome: Outcome
    ) -> bool:
        try:
            with warnings.catch_warnings(action="ignore"):
                expected = function(*copy.deepcopy(arguments))
        except Exception as error:  # some mistakes are known by the error that they raise
            return same_error(describe(error), outcome.error)
        return not outcome.error and same(outcome.value, expected, self.tolerance)

    def _general_diagnosis(self, outcomes: Sequence[Outcome]) -> Result:
        arguments, outcome = next(
            pair for pair in zip(self.inputs, outcomes, strict=True)
            if not self._agrees(self.model, *pair)
        )  # fmt: skip
        failure = explain_error(outcome) if outcome.error else None
        if failure is not None and failure.mistake != "exception":
            return failure
        if failure is None and outcome.value is None:
            if outcome.printed:
                advice = "Your function prints its result. To hand it back, use `return`."
                return incorrect("prints_instead_of_returning", advice)
            return incorrect("no_return", "Your function hands nothing back. It needs a `return`.")

        expected = self.model(*copy.deepcopy(arguments))
        named = zip(self.parameters, arguments, strict=True)
        evidence = (
            example_table(named, outcome.value, expected) if failure is None else failure.evidence
        )
        if outcome.notebook_variables:
            names = ", ".join(f"`{name}`" for name in outcome.notebook_variables)
            own = ", ".join(f"`{name}`" for name in self.parameters)
            advice = (
                f"Your function reads {names} from the notebook, so it does not follow the data "
                f"that it is given. Work everything out from its parameters: {own}."
            )
            return incorrect("notebook_variable", advice, evidence)
        if failure is not None:
            return failure
        if problem := shape_problem(outcome.value, expected):
            return incorrect("wrong_shape", f"Expected {problem}.", evidence)
        if all(other.value == outcome.value for other in outcomes):
            advice = "You get the same result whatever the inputs. Work it out from them."
            return incorrect("ignores_inputs", advice, evidence)
        return incorrect(None, "Your result differs from the expected one.", evidence)

    def _blame_earlier(self, answer: Callable[..., Any]) -> Result | None:
        """Lend the function the model answers it builds on, and see whether it then passes."""
        if not self.uses or not isinstance(answer, types.FunctionType):
            return None
        notebook = answer.__globals__
        models = {
            used.target: used.model
            for used in self.uses
            if not used.check(notebook.get(used.target, ...), {})
        }
        lent = types.FunctionType(
            answer.__code__, notebook | models, None, answer.__defaults__, answer.__closure__
        )
        if not models or not self._try(lent):
            return None
        names = " and ".join(f"`{name}`" for name in models)
        return incorrect(
            "earlier_exercise",
            f"This function is right, but it calls your {names}, which does not work yet. "
            "Mend that, or copy its solution, then run both cells again.",
        )
