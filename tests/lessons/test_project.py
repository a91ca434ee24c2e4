"""The project's honest score, and its steps on a learner's own file."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupShuffleSplit, train_test_split

from course_utils import check, data_path, prepare_table
from course_utils.catalog import find_exercise
from course_utils.checking import Edit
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


def test_logging_the_price_but_not_the_area_is_explained():
    slip = Edit('np.log(table["sqft_living"])', 'table["sqft_living"]')
    result = check("project_model", find_exercise("project_model").evaluate(slip))
    assert "log the area too" in result.message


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
    kept = SALES[SALES["bedrooms"] < 33]
    assert check("split_by_house", (kept[kept["house"] % 7 > 0], kept[kept["house"] % 7 == 0]))
    by_row = train_test_split(SALES, test_size=0.2, random_state=0)
    assert check("split_by_house", by_row).mistake == "house_on_both_sides"


@pytest.fixture
def table():
    random = np.random.RandomState(0)
    table = pd.DataFrame({"hours": random.uniform(0, 9, 80).round(2), "year": 2020})
    table["group"] = random.choice(["a", "b"], 80, p=[0.7, 0.3])
    table["name"] = [f"pupil {i // 2}" for i in range(80)]
    table["day"] = pd.date_range("2025-01-01", periods=80).strftime("%Y-%m-%d")
    table["mark"] = 5 * table["hours"] + 7 * (table["group"] == "b") + 20
    return table


def test_the_lessons_steps_on_an_own_workbook_explain_gaps_text_and_constants(
    table, tmp_path, monkeypatch
):
    table.loc[[3, 4], "hours"] = np.nan
    table.to_excel(tmp_path / "my_data.xlsx", index=False)
    monkeypatch.chdir(tmp_path)
    first, *cells = (cell.source for cell in code_cells(learner_notebook("project")))
    code = "\n".join(cells)
    code = code[code.index("my_file =") :].replace('data_path("flats.csv")', '"my_data.xlsx"')
    code = code.replace(
        '"area_m2", "floor", "district", "kitchens"', '"hours", "year", "group", "name"'
    )
    run = run_here([first, code.replace('"rent"', '"mark"')])
    for sentence in (
        "'hours' is missing or infinite in 2 rows",
        "78 of 80 rows are complete",
        "'year' is the same in every training row",
        "'group' is a category. It becomes 0/1 columns, each compared with 'a'",
        "'name' is left out: it has 40 different texts",
    ):
        assert sentence in run.printed
    assert run.variables["own_weights"] == pytest.approx([5, 7])


def test_rows_of_one_thing_stay_together_and_a_forecast_is_tested_on_the_latest(table):
    _, _, is_held = prepare_table(table, "mark", ["hours"], same_thing="name")
    assert is_held.sum() == 16
    assert not set(table["name"][is_held]) & set(table["name"][~is_held])
    X, _, is_held = prepare_table(table, "mark", "day", latest_by="day")
    assert X["day"].tolist() == list(range(80))
    assert is_held.tolist() == [False] * 64 + [True] * 16


def test_categories_come_from_the_training_rows_whatever_their_case_or_type(table, capsys):
    table["store"] = table["group"].map({"a": 101, "b": 205})
    table.loc[table.index[table["group"] == "b"][5:9], "group"] = "B "
    table.loc[79, "group"] = "Alfa"
    X, _, _ = prepare_table(
        table, "mark", ["group", "store"], categories=["store"], latest_by="day"
    )
    assert list(X.columns) == ["group = b", "store = 205"]
    assert X["group = b"][:79].tolist() == X["store = 205"][:79].tolist()
    assert "1 of its labels have too few training rows" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rows", "target", "features", "cause"),
    [
        (80, "Mark", ["hours"], "no column 'Mark'"),
        (80, "group", ["hours"], "needs a numeric target"),
        (80, "mark", ["hours", "mark"], "cannot also be a feature"),
        (80, "mark", ["year", "year"], "No usable feature"),
        (80, "mark", ["hours", "blank"], "'blank' is empty"),
        (6, "mark", ["hours"], "need 20"),
    ],
)
def test_a_choice_that_cannot_work_names_its_cause(table, rows, target, features, cause):
    with pytest.raises(ValueError, match=cause):
        prepare_table(table[:rows].assign(blank=np.nan), target, features)
