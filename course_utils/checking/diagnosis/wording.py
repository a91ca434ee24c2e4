"""Each kind of slip: what to check, and how it sounds as a guess. None gives an answer away."""

import dataclasses
from collections.abc import Iterable

from course_utils.checking.diagnosis.program import Program, Span
from course_utils.checking.result import Result

CHECK = {
    "brackets": "Check the brackets. Python does powers first, then `*` and `/`, then `+` and `-`.",
    "minus": "Check each sign, and what it applies to: a pair of brackets may be missing.",
    "nesting": "Check which step comes first: what belongs inside the brackets, and what outside?",
    "sign": "Check the sign.",
    "operator": "Check the operation: is it the one that belongs here?",
    "comparison": "Check the comparison: its direction, and whether the end itself counts.",
    "update": "Check whether this line should replace the old value or build on it.",
    "order": "Check the order of its parts.",
    "reversed": "Check the signs, and which is taken from which.",
    "line": "It changes a variable that was set above. Check that it should.",
    "item": "Check whether you mean the position, or the value at that position.",
    "whole": "It can hold only whole numbers, so any decimals stored in it are cut off.",
    "swapped": "Check whether two values have changed places.",
    "relative": "Check whether you mean this function, or one that does a related job.",
    "setting": "Check what is in its brackets: is an argument missing, wrong or not wanted?",
    "name": "Check whether this is the variable you mean.",
    "number": "Check this number: is it the one that belongs here?",
    "value": "Check each number and each variable in it.",
    "text": "Check this name against the question.",
    "count": "Check the count: is it exactly the one that the formula asks for?",
    "extra": "It has a step too many. Check that each part is needed.",
    "missing": "A step is missing here. What else must be done to this part?",
    "shape": "Check its shape, and the shape that is needed here.",
    "indent": "Check the indentation: which lines should be inside the block, and which outside?",
    "rounding": "It is rounded, and the lost digits matter. Keep every digit.",
    "call": "It names a method but does not call it. A call ends with a pair of brackets.",
    "position": "Check the positions. Python counts from 0: print the whole thing, and count.",
    "combined": "Its parts are right, so check what you do with them.",
    "piece": "Go through it one part at a time.",
}

GUESS = {
    "brackets": "a pair of brackets were missing or misplaced",
    "nesting": "two steps were done in the wrong order",
    "sign": "one sign were wrong",
    "operator": "one operation were taken for another",
    "order": "two things had changed places",
    "reversed": "two things had changed places",
    "swapped": "two things had changed places",
    "relative": "a function were taken for a near relative, such as a sum for a mean",
    "name": "one quantity were used in place of another",
    "number": "one number were copied wrongly",
    "count": "a count were off by one or two",
    "extra": "one step were left out",
    "early": "the working stopped before its last step",
}


def quoted(pieces: Iterable[str]) -> str:
    """Code for a sentence, as in: `a`, `b` and `c`."""
    flat = (" ".join(piece.replace("`", "'").split()) for piece in pieces)
    *others, last = (f"`{text if len(text) <= 70 else text[:69] + '…'}`" for text in flat)
    return f"{', '.join(others)} and {last}" if others else last


def marked(result: Result, program: Program, span: Span, form: str = "", text: str = "") -> Result:
    """Point a reply at a piece. `form` is a sentence about `text`, or about the piece itself."""
    before, where = program.shown[: span[0]], program.shown[slice(*span)]
    start = before.rpartition("\n")[2]  # several lines keep their indentation, and so line up
    around = start if "\n" in where else start.lstrip(), program.shown[span[1] :].partition("\n")[0]
    pointer = form.format(text or quoted([where])).strip()
    return dataclasses.replace(result, where=where, around=around, pointer=pointer)
