"""Recognise numbers that were made from the prices of the held-out houses."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from .king_county import is_held_out, sales


def raw_features() -> Any:
    return sales().columns.drop("price")


def held_out_prices(values: pd.Series, holder: Any) -> np.ndarray:
    """Which of these numbers hold a trace. `holder` is the table that they came from, if any."""
    whole = sales()
    table = holder if isinstance(holder, pd.DataFrame) else values.to_frame("values")
    table = table.reset_index(drop=bool(set(table.index.names) & set(table.columns)))
    values = values.astype(float)
    keys = [key for key in raw_features() if key in table]
    if values.name == "price" and "house" in keys and table["house"].dtype.kind == "i":
        return is_held_out(table).to_numpy()
    if (
        len(values) > 1000 and values.index.nlevels == 1
    ):  # perhaps one number for each sale, or for each house
        held = whole.index[is_held_out(whole)]
        first_sale = pd.Series(whole.index, whole["house"]).groupby(level=0).first()
        by_house = pd.Index(table.get("house", values.index)).map(first_sale)
        for rows in (values.index, held, by_house):
            where = rows.isin(held)
            if len(rows) == len(values) and _follows_price(values[where], rows[where]):
                return where
        if not keys and values.index.dtype.kind == "i":
            table, keys = whole.reindex(values.index), list(raw_features())
    if values.nunique() < 3:
        return np.zeros(len(values), bool)
    groupings = [table[[key]] for key in keys] + [values.index.to_frame(index=False)]
    groupings += [table[keys]] * (len(keys) == 2)
    return np.full(len(values), any(_is_group_price(values, by) for by in groupings))


@cache
def _surprise() -> pd.Series:
    """The part of each log price that the features do not account for."""
    whole = sales()
    sizes = np.log(whole[["price", "sqft_living", "sqft_lot"]])
    numbers = sizes.join(whole[["grade", "view", "waterfront", "yr_built", "bathrooms"]])
    within = numbers - numbers.groupby(whole["zipcode"]).transform("mean")
    y = within.pop("price")
    return y - within @ np.linalg.lstsq(within, y, rcond=None)[0]


def _follows_price(values: pd.Series, rows: Any) -> bool:
    return len(rows) > 100 and _mismatch(values.rank(), _surprise().loc[rows].rank()) < 1 - 0.2**2


def _is_group_price(values: pd.Series, by: pd.DataFrame) -> bool:
    """Whether the values summarise prices by group, with the held-out sales counted in."""
    groups = values.groupby([column.to_numpy() for _, column in by.items()])
    if not 5 <= groups.ngroups <= 2000 or groups.nunique().max() > 1:
        return False
    lookup = groups.first().dropna()
    named = tuple(key for key in by.columns if key in raw_features())
    # A dictionary does not say what its keys are.
    for keys in [named] if named else [("zipcode",), ("grade",), ("view",), ("yr_built",)]:
        if len(keys) == lookup.index.nlevels:
            honest, *others = (_nearest(lookup, summary) for summary in _summaries(keys))
            # With few groups, an honest list can come close to the prices by chance.
            if min(others) < min(honest / 2, 0.02 if len(lookup) >= 30 else 1e-8):
                return True
    return False


def _nearest(lookup: pd.Series, summary: pd.DataFrame) -> float:
    """The lookup's smallest mismatch with any summary. Ranks or tiers of one count as none."""
    columns = summary.reindex(lookup.index).to_numpy().T
    if len(lookup) >= 30 and lookup.nunique() >= 3:
        for column in columns[np.isfinite(columns).all(axis=1)]:
            steps = np.diff(lookup.to_numpy()[np.argsort(column)])
            if (steps >= 0).all() or (steps <= 0).all():
                return 0
    return min(_mismatch(lookup, column) for column in columns)


@cache
def _summaries(keys: tuple[str, ...]) -> list[pd.DataFrame]:
    """The usual summaries of price by group: of the training sales, of all, and of the held-out."""
    whole, is_held = sales(), is_held_out(sales())
    prices = pd.DataFrame({"whole": whole["price"], "per": whole["price"] / whole["sqft_living"]})
    prices = prices.join(np.log(prices).add_suffix("_log")).join(whole[list(keys)])
    found = []
    for part in (prices[~is_held], prices, prices[is_held]):
        groups = part.groupby(list(keys))
        quantiles = map(groups.quantile, [0, 0.1, 0.25, 0.5, 0.75, 0.9, 1])
        summary = pd.concat([groups.mean(), groups.std(), *quantiles], axis=1, ignore_index=True)
        found.append(pd.concat([summary, np.log(summary[summary > 0])], axis=1))
    return found


def _mismatch(first: Any, second: Any) -> float:
    """1 - r², over the places where both are known."""
    pair = np.array([first, second], float)
    pair = pair[:, np.isfinite(pair).all(axis=0)]
    if pair.shape[1] < 5 or not np.ptp(pair, axis=1).all():
        return 1.0
    return float(1 - np.corrcoef(pair)[0, 1] ** 2)
