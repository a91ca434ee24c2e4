"""The project's honest score, and its steps on a learner's own file."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupShuffleSplit, train_test_split

from course_utils import check, data_path
from course_utils.catalog import find_exercise
from tests.support.course import code_cells, learner_notebook, run_here

SALES = pd.read_csv(data_path("king_county.csv"))


def test_the_model_never_sees_a_test_price_or_a_test_house():
    calls = []

    def spy(train, new):
        calls.append((train, new))
        return np.full(len(new), train["price"].mean())

    result = check("project_model", spy)
    assert result.mistake == "score_not_beaten"
    assert "the mean     $411,259" in result.message
    assert "area alone   $288,092" in result.message
    assert "your model   $411,259" in result.message
    for train, new in calls:
        assert "price" not in new
        assert not set(train["house"]) & set(new["house"])


def test_looking_the_prices_up_is_caught():
    result = check("project_model", lambda train, new: SALES.loc[new.index, "price"])
    assert result.mistake == "fitted_elsewhere"


def test_a_function_may_add_columns_to_the_tables_it_is_given():
    def adds_a_column(train, new):
        train["extra"] = new["extra"] = 1
        return find_exercise("project_model").model(train, new)

    assert check("project_model", adds_a_column)


def test_any_split_by_house_passes_and_a_split_by_row_does_not():
    rows = next(
        GroupShuffleSplit(test_size=0.2, random_state=0).split(SALES, groups=SALES["house"])
    )
    assert check("split_by_house", [SALES.iloc[part] for part in rows])
    by_row = train_test_split(SALES, test_size=0.2, random_state=0)
    assert check("split_by_house", by_row).mistake == "house_on_both_sides"


@pytest.fixture
def own_steps(tmp_path):
    """Run the "Your own data" cells on another table, with the learner's choices typed in."""
    cells = [cell.source for cell in code_cells(learner_notebook("10"))]
    start = next(index for index, source in enumerate(cells) if "flats.csv" in source)

    def run(table, target, features, same_thing=None):
        table.to_csv(tmp_path / "mine.csv", index=False)
        load = cells[start].replace('data_path("flats.csv")', repr(str(tmp_path / "mine.csv")))
        choices = f"target, features, same_thing = {target!r}, {features!r}, {same_thing!r}"
        return run_here([cells[0], load, choices, *cells[start + 2 :]])

    return run


@pytest.fixture
def table():
    random = np.random.RandomState(0)
    table = pd.DataFrame({"hours": random.uniform(0, 9, 80).round(2), "year": 2020})
    table["group"] = random.choice(["a", "b"], 80)
    table["name"] = [f"pupil {i // 2}" for i in range(80)]
    table["mark"] = 5 * table["hours"] + 7 * (table["group"] == "b") + 20
    return table


def test_gaps_text_and_constants_are_each_explained(own_steps, table):
    table.loc[[3, 4], "hours"] = np.nan
    run = own_steps(table, "mark", ["hours", "year", "group", "name"], "name")
    for sentence in (
        "'hours' is missing in 2 rows",
        "78 of 80 rows remain",
        "'year' is the same in every row",
        "'group' is text",
        "'name' has 40 different texts",
    ):
        assert sentence in run.printed
    v = run.variables
    assert v["line"].coef_ / v["scaler"].scale_ == pytest.approx([5, 7])
    assert not set(v["things"][v["is_held"]]) & set(v["things"][~v["is_held"]])


@pytest.mark.parametrize(
    ("rows", "target", "features", "cause"),
    [
        (80, "Mark", ["hours"], "no column 'Mark'"),
        (80, "group", ["hours"], "holds text"),
        (80, "mark", ["hours", "mark"], "cannot also be a feature"),
        (80, "mark", ["year"], "usable feature"),
        (6, "mark", ["hours"], "need 20"),
    ],
)
def test_a_choice_that_cannot_work_names_its_cause(own_steps, table, rows, target, features, cause):
    with pytest.raises(ValueError, match=cause):
        own_steps(table[:rows], target, features)
