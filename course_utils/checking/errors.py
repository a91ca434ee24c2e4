"""Put the errors that beginners meet most into plain words."""

import re

from course_utils.checking.observe import Outcome
from course_utils.checking.result import Result, incorrect, not_attempted

_TRANSLATIONS = [
    (
        r"bitwise_xor|for \^|'rxor'|'xor'",
        "caret_for_power",
        "In Python, `^` is not a power. Write `x ** 2` for x squared.",
    ),
    (
        r"TypeError.*('list'|\"float\"\) to list|multiply sequence)|'list' object has no attr",
        "list_as_array",
        "Your code does array arithmetic on a list. Turn the list into an array first, "
        "with `np.array(...)`.",
    ),
    (
        r"UFuncTypeError|_UFuncOutputCastingError",
        "integer_array",
        "Your code stores decimals in an array of whole numbers. Make a new array of floats.",
    ),
    (
        r"could not be broadcast together with shapes \((\d+),(\d+)\) \(\2,\1\)",
        "star_for_at",
        "`*` multiplies entry by entry. A table times its transpose needs the matrix product, `@`.",
    ),
    (
        r"NameError: name 'n' ",
        "undefined_name",
        "`n` has no value yet. Inside the function, set it to the `len` of an array.",
    ),
    (
        r"'(int|float|numpy.float64)' object is not callable",
        "number_called",
        "A number stands right before a bracket. Either a `*` is missing, as in `2 * (...)`, or a "
        "variable of yours has taken the name of a function, such as `sum` or `max`. If so, "
        "rename the variable and restart the kernel.",
    ),
    (
        r"NameError: name '(wx|xy)' ",
        "missing_star",
        "Python needs every multiplication written out: `w * x`, not `wx`.",
    ),
    (
        r"NameError: name '(mean|std|sqrt|exp|log)' ",
        "undefined_name",
        "That function belongs to numpy. Put `np.` in front of its name.",
    ),
    (
        r"NameError|UnboundLocalError",
        "undefined_name",
        "Your code uses a name that has no value yet. Check its spelling, and that the cell "
        "that defines it has been run.",
    ),
]


def explain_error(outcome: Outcome) -> Result:
    if re.search(r"\bellipsis\b", outcome.error):
        return not_attempted()
    evidence = f"{outcome.line}\n{outcome.error}".strip()
    if not outcome.line and re.search(r"TypeError.*argument", outcome.error):
        advice = "Your function's parameters differ from the exercise's. Restore its `def` line."
        return incorrect("wrong_parameters", advice, evidence)
    for pattern, mistake, advice in _TRANSLATIONS:
        if re.search(pattern, outcome.error):
            return incorrect(mistake, advice, evidence)
    return incorrect("exception", "Your code stopped with an error.", evidence)


def same_error(first: str, second: str) -> bool:
    """Whether two errors are alike but for the sizes and shapes that they quote."""
    return re.sub(r"[\d\W]", "", first) == re.sub(r"[\d\W]", "", second)
