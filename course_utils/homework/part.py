"""A key's value, which can be worked out again from the numbers that a student carried into it."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from course_utils.checking import Value
from course_utils.checking.exercise import Variant


@dataclass(frozen=True, kw_only=True, eq=False)
class Part(Value):
    earlier: Sequence["Part"] = ()  # what `uses` named. Each depends on the student's data too
    data: Mapping[str, Any] = field(default_factory=dict)  # one student's, so results can be kept
    carried: Mapping[str, float] = field(default_factory=dict)  # variables held at these values

    @classmethod
    def of(cls, value: Value) -> "Part":
        """A student may copy a number from a cell's output, so six digits of it are enough."""
        if isinstance(value, Part):
            return value
        own = {one.name: getattr(value, one.name) for one in fields(Value)}
        earlier = [cls.of(used) for used in value.uses if isinstance(used, Value)]
        others = [used for used in value.uses if not isinstance(used, Value)]
        return replace(cls(**own), digits=6, uses=others, earlier=earlier)

    def accepts(self, got: Any) -> bool:
        return any(self._close(got, self.evaluate(form)) for form in (None, *self.also_right))

    def working(self) -> dict[str, float]:
        """The numbers that the model answer names on its way."""
        return {
            name: value
            for name, value in self._solved.items()
            if isinstance(value, float) and name != self.name and name not in self.data
        }

    def written(self, variant: Variant | None = None) -> str:
        steps = [one.written().rpartition("\n")[0] for one in self.earlier]
        return "\n".join([*steps, super().written(variant)])

    def _execute(self, code: str, overrides: dict[str, Any]) -> dict[str, Any]:
        overrides = {**self.data, **overrides}
        before = {
            one.name: replace(one, carried=self.carried).evaluate(**overrides)
            for one in self.earlier
            if one.name not in self.carried
        }
        variables = {**self._variables, **overrides, **before, **self.carried}
        for step in map(ast.unparse, ast.parse(code).body) if self.carried else [code]:
            exec(self._compiled(step, "answer"), variables)
            variables.update(self.carried)
        return variables
