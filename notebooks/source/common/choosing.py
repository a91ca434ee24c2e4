"""Exercises that ask which of several lettered statements belong."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from course_utils.checking import Milestone, Mistake


def choose_letters(
    *,
    name: str,
    variable: str,
    right: str,
    wrong: Mapping[str, tuple[str, str]],
    hints: Sequence[str],
    why: str,
) -> Milestone:
    """`wrong` gives each letter that does not belong its mistake's name and advice."""

    def rule(answer: Any) -> str | None:
        text = " ".join(map(str, answer)) if isinstance(answer, list | tuple | set) else answer
        chosen = set(re.sub(r"\bAND\b|\W", "", text.upper())) if isinstance(text, str) else set()
        if not chosen or not chosen <= {*right, *wrong}:
            return "not_letters"
        if extra := chosen - set(right):
            return wrong[min(extra)][0]
        return None if chosen == set(right) else "some_missing"

    return Milestone(
        name=name,
        answer=f'{variable} = "{", ".join(right)}"',
        rule=rule,
        mistakes=[
            *(Mistake(*wrong[letter], f"right + ', {letter}'") for letter in wrong),
            Mistake(
                "some_missing",
                "Each letter that you chose belongs, but at least one more does too.",
                "right[0]",
            ),
            Mistake("not_letters", 'Give letters from the list, in quotes, as in "X, Y".', "1"),
        ],
        hints=hints,
        why=why,
    )
