"""Find each submission's rows on the roster. In doubt, it has none."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from course_tools.grading.intake.platforms import CANVAS, MOODLE
from course_tools.grading.intake.roster import Person, Roster
from course_tools.grading.intake.submission import Submission


def match(roster: Roster, submissions: Sequence[Submission]) -> list[list[Person]]:
    """One row for each submission, or a row for each member of a Moodle group, or none."""
    by_id, by_login, by_name = defaultdict(set), defaultdict(set), defaultdict(set)
    groups: dict[str, dict[str, list[Person]]] = defaultdict(lambda: defaultdict(list))
    for person in roster.people:
        by_id[person.platform_id].add(person)
        for spelling in _spellings(person.name):
            by_name[spelling].add(person)
        for login in person.logins:
            by_login[login.strip().casefold()].add(person)
            by_login[login.strip().casefold().partition("@")[0]].add(person)
        for group in filter(_words, set(person.groups)):
            groups["".join(_words(group))][group].append(person)

    def rows_of(submission: Submission) -> list[Person]:
        number = submission.platform_id
        name = submission.student.removesuffix(f"_{number}")
        if submission.platform == roster.platform == MOODLE:
            if alike := groups.get("".join(_words(name))):
                return next(iter(alike.values())) if len(alike) == 1 else []
            # A group's number, or one from another assignment, can be a participant's too.
            found = {person for person in by_id[number or ""] if _is_called(person, name)}
        elif submission.platform == roster.platform == CANVAS:
            found = by_id[number or ""]
        else:
            named = {person for spelling in _spellings(name) for person in by_name[spelling]}
            found = by_login[name.casefold()] or named
        return [*found] if len(found) == 1 else []

    claims = [rows_of(submission) for submission in submissions]
    counts = Counter(person for claim in claims for person in claim)
    return [[person for person in claim if counts[person] == 1] for claim in claims]


def _is_called(person: Person, name: str) -> bool:
    """A folder's name may add a user name or a group, or leave out a middle name."""
    ours, theirs = set(_words(name)), set(_words(person.name))
    is_part = bool(ours and theirs) and (ours <= theirs or theirs <= ours)
    return is_part or bool(_spellings(name) & (_spellings(person.name) | _spellings(person.alias)))


def _words(name: str) -> list[str]:
    """Without accents. In scripts such as Devanagari a mark is a vowel, and stays."""
    letters = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def _spellings(name: str) -> set[str]:
    """Without separators, and with each word first: "One, Änn" meets "ann_one"."""
    words = _words(name)
    orders = [words[first:] + words[:first] for first in range(len(words))]
    return {"".join(order) for order in (*orders, sorted(words))} - {""}
