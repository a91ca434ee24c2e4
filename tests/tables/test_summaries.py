"""Rows that are not examples are left out and listed, and true rows stay."""

import re

import numpy as np
import pandas as pd
import pytest

from course_utils.tables import TableError, load_table
from tests.tables.samples import as_text, as_workbook

HEADER = ["fuel", "model", "km", "price"]
DIESEL = [["Diesel", "a", 52000, 8100], ["Diesel", "b", 91000, 5200], ["Diesel", "c", 13500, 14900]]
PETROL = [["Petrol", "d", 70200, 6150], ["Petrol", "e", 8800, 12400], ["Petrol", "f", 33000, 9990]]
CARS = DIESEL + PETROL
TOTAL, MEAN = [268500, 56740], [44750, 9456.67]
DIESEL_TOTAL, PETROL_TOTAL = [156500, 28200], [112000, 28540]

EXTRA_ROWS = {
    "a total": [*CARS, ["Total", "", *TOTAL]],
    "a total on top": [["Total", "", *TOTAL], *CARS],
    "no label": [*CARS, ["", "", *TOTAL]],
    "an unknown label": [*CARS, ["Yhteensä", "kaikki", *TOTAL]],
    "a mean with no label": [*CARS, ["", "", *MEAN]],
    "a later column": [*CARS, ["", "Average", *MEAN]],
    "a full row": [*CARS, ["All", "Average", *MEAN]],
    "a label among numbers": [*CARS, ["", "", "Average:", 9457]],
    "a sum beside a mean": [*CARS, ["Total", 6, 44750, 56740]],
    "under a blank line": [*CARS, [], ["Total sales", 56740], ["Average price", 9456.67]],
    "in the right column": [*CARS, ["Total sales", "", "", 56740], ["Average price", "", "", 9457]],
    "out of date": [*CARS, [], ["Total", "", 1234, 777]],
    "other footers": [*CARS, [], ["Cars sold", "", "", 6], ["Source: my own records"]],
    "several": [*CARS, ["Mean", "", *MEAN], ["Median", "", 42500, 9045], ["Max", "", 91000, 14900]],
    "subtotals": [
        *[*DIESEL, ["Diesel Total", "", *DIESEL_TOTAL]],
        *[*PETROL, ["Petrol Total", "", *PETROL_TOTAL], ["Grand Total", "", *TOTAL]],
    ],
    "subtotals on top": [
        *[["Diesel", "Total", *DIESEL_TOTAL], *DIESEL],
        *[["Petrol", "Total", *PETROL_TOTAL], *PETROL],
    ],
    "subtotals with no label": [*DIESEL, ["", "", *DIESEL_TOTAL], *PETROL, ["", "", *PETROL_TOTAL]],
    "subtotals with any label": [
        *[*DIESEL, ["Q1", "sold", *DIESEL_TOTAL]],
        *[*PETROL, ["Q2", "sold", *PETROL_TOTAL], ["Half year", "sold", *TOTAL]],
    ],
    "a mean with a longer label": [*CARS, ["Any", "Fleet average", *MEAN]],
    "group means": [
        *[*DIESEL, ["Diesel", "Average", 52167, 9400]],
        *[*PETROL, ["Petrol", "Average", 37333, 9513]],
    ],
    "units": [["", "", "km", "€"], *CARS],
    "one unit": [["", "", "", "(EUR)"], *CARS],
    "thousands as a unit": [["", "", "km", "$000"], *CARS],
    "the header again": [*DIESEL, HEADER, *PETROL],
}  # fmt: skip


@pytest.mark.parametrize(
    "save", [as_text, lambda rows: as_workbook(Cars=rows)], ids=["csv", "xlsx"]
)
@pytest.mark.parametrize("rows", EXTRA_ROWS.values(), ids=EXTRA_ROWS)
def test_what_is_not_an_example_is_left_out_and_listed(saved, capsys, rows, save):
    assert load_table(saved(save([HEADER, *rows]))).to_numpy().tolist() == CARS
    extra = [str(line) for line, row in enumerate(rows, start=2) if row and row not in CARS]
    assert re.findall(r"  line (\d+):", capsys.readouterr().out) == extra


@pytest.mark.parametrize("place", [0, 1, 3, 6])
@pytest.mark.parametrize("name", ["Total Energies", "Colgate Total", "Max Weber", "Mean Girls"])
@pytest.mark.parametrize("total", [False, True])
def test_a_true_row_with_such_a_word_stays(saved, name, place, total):
    rows = [*CARS[:place], ["Diesel", name, 61000, 7000], *CARS[place:]]
    footer = [["Total", "", 329500, 63740]] * total
    assert load_table(saved(as_text([HEADER, *rows, *footer]))).to_numpy().tolist() == rows


@pytest.mark.parametrize(
    "row", [["Total", "x", 61000, 7000], ["Diesel", "Median", 1, 2], ["Total due", "x", 9, 99999]]
)
def test_a_row_that_may_be_either_stops_and_asks(saved, row):
    path = saved(as_text([HEADER, *DIESEL, row, *PETROL]))
    with pytest.raises(TableError, match=r"skip_lines=\[5\].*keep_lines=\[5\]"):
        load_table(path)
    assert load_table(path, skip_lines=[5]).to_numpy().tolist() == CARS
    assert load_table(path, keep_lines=[5]).to_numpy().tolist() == [*DIESEL, row, *PETROL]


def test_an_average_from_elsewhere_in_the_last_row_stops_and_asks(saved):
    with pytest.raises(TableError, match="line 8"):
        load_table(saved(as_text([HEADER, *CARS, ["Any", "National average", 60000, 8000]])))


def test_comments_that_start_like_a_summary_lose_no_row(saved):
    rows = [[f"All good {i}x" if i % 2 else "fine", 50 + i * 7919 % 300] for i in range(3000)]
    assert len(load_table(saved(as_text([["comment", "y"], *rows])))) == 3000


def test_a_row_that_was_left_out_can_be_kept(saved):
    path = saved(as_text([HEADER, *EXTRA_ROWS["a total"]]))
    assert load_table(path, keep_lines=8)["price"].iloc[-1] == 56740


def test_a_group_of_one_has_a_subtotal_too(saved):
    gas = ["Gas", "g", 1000, 3000]
    rows = [*EXTRA_ROWS["subtotals"][:-1], gas, ["Gas Total", "", 1000, 3000]]
    table = load_table(saved(as_text([HEADER, *rows, ["Grand Total", "", 269500, 59740]])))
    assert table.to_numpy().tolist() == [*CARS, gas]


@pytest.mark.parametrize("seed", range(40))
def test_ordinary_tables_of_ratings_and_gaps_lose_no_row(saved, seed):
    random = np.random.default_rng(seed)
    count = random.integers(20, 90)
    table = pd.DataFrame(
        {
            "rating": random.choice(["Poor", "Average", "Good", "Above average", "Top"], count),
            "score": random.integers(1, 6, count),
            "smoker": random.binomial(1, 0.1, count),
            "price": random.lognormal(5, 1, count).round(seed % 3),
        }
    ).iloc[:, : 2 + seed % 3]
    table = table.mask(random.random(table.shape) < 0.07).dropna(how="all")
    assert len(load_table(saved(table.to_csv(index=False)))) == len(table)
