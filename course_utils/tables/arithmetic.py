"""Whether a row's numbers are the sums or the means of a block of rows beside it."""

import numpy as np

from course_utils.tables.errors import Array

NO, MAYBE, SURE = range(3)  # MAYBE: they fit, but are so coarse that it could be chance.


class Blocks:
    """A block runs from a row to an end of the table, or to a nearby row under suspicion."""

    def __init__(self, numbers: Array, left_out: Array, suspects: Array) -> None:
        self._numbers, self._suspects = numbers, suspects
        is_given = ~np.isnan(numbers) & ~left_out[:, None]
        values, on_top = np.where(is_given, numbers, 0), ((1, 0), (0, 0))
        self._running = [np.pad(x.cumsum(axis=0), on_top) for x in (values, is_given, values != 0)]
        is_suspect = np.isin(np.arange(len(numbers)), suspects)
        self.largest = abs(values).max(axis=0, initial=0, where=~is_suspect[:, None])
        self._spread = np.fmax.reduce(numbers) - np.fmin.reduce(numbers)

    def fit(self, row: int, may_average: bool, has_label: bool) -> int:
        given = np.flatnonzero(np.nan_to_num(self._numbers[row]) * self._spread)
        if not len(given):
            return NO
        place, values = int(np.searchsorted(self._suspects, row)), self._numbers[row, given]
        above = [(top + 1, row) for top in [-1, *self._suspects[max(place - 4, 0) : place]]]
        below = [(row + 1, end) for end in [*self._suspects[place + 1 :][:3], len(self._numbers)]]
        starts, ends = np.array(above + below).T
        sums, sizes, terms = ((total[ends] - total[starts])[:, given] for total in self._running)
        decimals = np.array([len(f"{value:.6f}".rstrip("0").split(".")[1]) for value in values])
        rounding = 0.51 * 10.0**-decimals
        is_sum = (abs(sums - values) <= rounding + 1e-4 * abs(values)) & (terms > (not has_label))
        is_mean = (abs(sums / np.maximum(sizes, 1) - values) <= rounding) & (sizes > 1)
        # A totals row often has a mean or a count in a column that makes no sense to add.
        adds_up = (is_sum | (is_mean | (sizes == values)) & has_label).mean(axis=1) > 0.5
        adds_up &= is_sum.any(axis=1)
        averages = (is_mean.mean(axis=1) > (0.5 if has_label else 0.99)) & may_average
        many = min(4, max(2, len(self._numbers) - 2))
        sure_sum = is_sum & (terms > 1) & ((100 * rounding < abs(values)) | (terms > many))
        sure_mean = is_mean & (200 * rounding < self._spread[given])
        if sure_sum[adds_up].any() or sure_mean[averages].any():
            return SURE
        return MAYBE if adds_up.any() or averages.any() else NO


def possible_subtotals(numbers: Array) -> Array:
    """For each column in which several rows sum a run of rows just above them, mark those rows."""
    if (
        len(numbers) > 2000
    ):  # Subtotals such as "Q1" are typed by hand, and chance ones grow common.
        return np.zeros((0, len(numbers)), bool)
    values = np.nan_to_num(numbers.T)
    above = values.cumsum(axis=1) - values
    marked = (values >= 50) & (values > np.roll(values, 1, axis=1))
    for column, totals in enumerate(above):
        marked[column] &= np.isin((totals - values[column]).round(4), totals.round(4))
    return marked[marked.sum(axis=1) > 1]
