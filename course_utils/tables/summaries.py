"""Totals, averages, units and footnotes: rows that sit in a table but are not examples.

A word is never enough, since Total Energies is a firm and Average can be a rating. A row goes
when its numbers add up, or when its place and its gaps say the same as its label.
"""

import re
from collections import defaultdict

import numpy as np

from course_utils.tables.arithmetic import NO, SURE, Blocks, possible_subtotals
from course_utils.tables.columns import Column
from course_utils.tables.errors import Array, TableError, name_lines, quoted

_TOTAL = (
    r"(?:sub|sous)?-?tota(?:ls?|le|al|lt|ux)|sum|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|somme"
    r"|sum?ma|(?:gesamt)?ergebnis|result|razem|итого|всего|合计|合計|总计"
)
_TECHNICAL = f"{_TOTAL}|avg|mean|median|count|std|st\\.?dev|deviation|variance|mittelwert"
_ANY = (
    f"{_TECHNICAL}|averages?|min(?:imum)?|max(?:imum)?|overall|all"
    "|durchschnitt|moyenne|promedio|m[eé]dia|gemiddelde"
)
_LABEL = re.compile(rf"^\W*(?:{_ANY})\b|\b(?:{_ANY})\W*$")
_FILLER = re.compile(rf"\b(?:{_ANY}|grand|standard|g[eé]n[eé]ral|of|for|\d+)\b")
_THOUSANDS = re.compile(r"\D*1?[,.' ]?000\D*")  # A unit that reads as a number, such as $000.
_END_ROWS = 12


class Summaries:
    """Finds the rows to leave out, as `found`. Raises TableError if one may be either kind."""

    def __init__(
        self, cells: Array, lines: Array, columns: list[Column], mark: str | None, keep: list[int]
    ) -> None:
        rows, self._is_free = np.arange(len(cells)), ~np.isin(lines, keep)
        numeric = [i for i, c in enumerate(columns) if c.is_number.sum() >= max(c.is_word.sum(), 1)]
        self._numbers = (
            np.array([columns[i].numbers(mark) for i in numeric]).reshape(-1, len(rows)).T
        )
        filled = np.array([column.is_word | column.is_number for column in columns])
        gaps = ~filled & (filled.mean(axis=1, keepdims=True) > 0.5)
        self._has_gap, self._is_sparse = gaps.any(axis=0), gaps.sum(axis=0) >= filled.sum(axis=0)
        self._is_late = rows >= max(len(rows) - _END_ROWS, len(rows) / 2)
        breaks = np.flatnonzero(np.diff(lines) > 1) + 1
        has_footer = 0 < len(breaks) < 4 and self._is_late[breaks[-1]]
        self._is_apart = rows >= (breaks[-1] if has_footer else len(rows))
        self._is_misplaced = self._is_free & np.any([columns[i].is_word for i in numeric], axis=0)

        self.found = self._is_apart & self._is_sparse[self._is_apart].all() & self._is_free
        for row in np.flatnonzero(self._is_misplaced):  # units, a heading, or the header again
            values = cells[row, numeric][~np.isnan(self._numbers[row])]
            is_note = self.found[:row].all() or filled[:, row].sum() == 1 < len(columns)
            is_header = [column.name for column in columns] == list(map(str.strip, cells[row]))
            self.found[row] |= is_header or (is_note and all(map(_THOUSANDS.fullmatch, values)))

        groups = _labelled_rows(columns)
        self._is_labelled = np.isin(rows, [row for *_, group in groups for row in group])
        no_label = np.delete(gaps, numeric, axis=0).any(axis=0) & ~self._is_labelled
        for marked in [no_label, *possible_subtotals(self._numbers) & ~self._is_labelled]:
            groups += [("", False, np.flatnonzero(marked))] if _stand_alone(marked) else []
        groups += [
            ("", False, rows[[row]]) for row in {0, *rows[-2:]} if not self._is_labelled[row]
        ]
        if doubtful := lines[self._settle(groups)].tolist():
            raise TableError(
                f"There may be a total or an average on {name_lines(doubtful)}: "
                f"{quoted(cells[lines == doubtful[0]][0])}. If so, add skip_lines={doubtful}. "
                f"If not, add keep_lines={doubtful}."
            )

    def _settle(self, groups: list[tuple[str, bool, Array]]) -> Array:
        """Add to `found` until nothing changes. Return the rows that are still in doubt."""
        suspects = np.unique(np.concatenate([group for *_, group in groups]))
        blocks, before = Blocks(self._numbers, self.found, suspects), self.found.copy()
        follows, precedes = np.append(False, before[:-1]), np.append(before[1:], False)
        at_end = np.logical_and.accumulate((before | self._is_labelled)[::-1])[::-1] & self._is_late
        oddities, in_doubt = 1 * self._is_sparse + self._is_apart + follows, np.zeros_like(before)
        for label, is_bare, group in groups:
            if not len(rows := group[self._is_free[group] & ~before[group]]):
                continue
            is_odd = (oddities[rows] > 0) | self._has_gap[rows]
            is_total, is_single = bool(re.search(_TOTAL, label)), len(group) == 1
            is_mean = bool(re.search(r"\b(average|avg|mean|median)\W*$", label))
            may_average = is_odd & self._is_late[rows] | (is_bare and not is_total) | is_mean
            fits = np.array(
                [blocks.fit(*each, bool(label)) for each in zip(rows, may_average, strict=True)]
            )
            is_out = (fits == SURE) | (fits > NO) & is_odd & is_bare & is_total
            if label:
                is_out |= self._is_misplaced[rows] | at_end[rows] & (oddities[rows] + is_bare > 1)
                is_out |= (follows | precedes)[rows] & is_bare & is_single
            if is_out.mean() > 0.5:  # The rows of one label are all summaries, or none is.
                self.found[rows if label else rows[is_out]] = True
            elif label:
                in_doubt[rows] |= bool(
                    ((fits > NO).all() and (is_bare or is_total))
                    or (is_bare and re.search(_TECHNICAL, label))
                    or (is_bare and is_single and (" " in label or at_end[rows[0]]))
                    or (is_mean and is_single and at_end[rows[0]])
                    or (at_end[rows] & (oddities[rows] > 0)).all()
                    or (is_total and (self._numbers[rows] > 2 * blocks.largest).any(axis=1).all())
                )
        # A grand total adds up only once the subtotals are out.
        return in_doubt if (self.found == before).all() else self._settle(groups)


def _labelled_rows(columns: list[Column]) -> list[tuple[str, bool, Array]]:
    """Return each label like a summary's, whether it is bare, and its rows.

    A bare label adds only what the table has elsewhere, as "Total price" and "Diesel Total" do.
    """
    names = set(_words(" ".join(column.name for column in columns)))
    texts = [(c, code, c.texts[code].lower()) for c in columns for code in c.word_codes]
    suspects = [each for each in texts if len(each[2]) < 50 and _LABEL.search(each[2])]
    others = {_words(text) for *_, text in texts if not _LABEL.search(text)} if suspects else ()
    codes_of = defaultdict(list)
    for column, code, label in suspects:
        rest = _words(_FILLER.sub("", label))
        is_bare = set(rest) <= names or rest in others
        if len(suspects) > 30 and not is_bare:  # One of so many would add up by chance.
            label = _LABEL.findall(label)[0]
        codes_of[column, label, is_bare].append(code)
    groups = []
    for (column, label, is_bare), codes in codes_of.items():
        has_it = np.isin(column.codes, codes)
        if _stand_alone(has_it) or (is_bare and re.fullmatch(_TOTAL, label)):
            groups.append((label, is_bare, np.flatnonzero(has_it)))
    return groups


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", text.lower()))


def _stand_alone(marked: Array) -> bool:
    """Where two such rows touch, they are an ordinary category, or ordinary gaps."""
    return not (marked[1:] & marked[:-1]).any()
