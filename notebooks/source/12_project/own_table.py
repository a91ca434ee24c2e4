"""The exercises and questions of the last sitting, on the learner's own table."""

from typing import Any

from course_utils.catalog import Items
from course_utils.checking import Choice, Edit, Milestone, Mistake, Value, right, wrong

CLINIC = {"patient", "age", "ward", "bill", "earlier_stays", "insurer", "nights"}
FLATS = """
import statsmodels.formula.api as smf
from course_utils import data_path
import pandas as pd
flats = pd.read_csv(data_path("flats.csv"), sep=";", decimal=",", skiprows=2)
flats["rent"] = flats["rent"].str.removesuffix(" €").str.replace(",", ".").astype(float)


def on_the_page(label):
    ols = smf.ols("rent ~ area_m2 + floor + C(district)", flats)
    fits = ols.fit(), ols.fit(cov_type="HC3", use_t=True)
    intervals = [fit.conf_int().loc[f"C(district)[T.{label}]"].to_numpy() for fit in fits]
    return min(intervals, key=lambda interval: interval[0])
"""


def judge_columns(answer: Any) -> str | None:
    *lists, group = answer
    if not all(isinstance(names, list | tuple | set) for names in lists):
        return "not_names"
    numbers, categories = ({str(name) for name in names} for names in lists)
    features = numbers | categories
    faults = {
        "not_names": not features <= CLINIC or not isinstance(group, str | None),
        "target_as_feature": "nights" in features,
        "leak": "bill" in features,
        "id_as_feature": "patient" in features,
        "label_as_number": bool(numbers & {"ward", "insurer"}),
        "amount_as_category": bool(categories & {"age", "earlier_stays"}),
        "feature_left_out": len(features) < 4,
        "wrong_group": group != "patient",
    }
    return next((name for name, is_made in faults.items() if is_made), None)


OWN_TABLE_ITEMS: Items = [
    Milestone(
        name="sort_the_columns",
        answer="""
            clinic_numbers = ["age", "earlier_stays"]
            clinic_categories = ["ward", "insurer"]
            clinic_group = "patient"
        """,
        defines="clinic_numbers, clinic_categories, clinic_group",
        rule=judge_columns,
        mistakes=[
            Mistake(
                "not_names",
                "Give two lists of names from the table, each name in quotation marks, and then "
                "one name or `None`.",
                Edit('"age"', '"Age"'),
            ),
            Mistake(
                "target_as_feature",
                "`nights` is what the clinic wants to predict, so it cannot be a feature.",
                Edit('"age"', '"age", "nights"'),
            ),
            Mistake(
                "leak",
                "One of your features is not known on the day that the patient arrives.",
                Edit('"age"', '"age", "bill"'),
            ),
            Mistake(
                "id_as_feature",
                "A patient's number only says who they are. It tells nothing about a new patient.",
                Edit('"age"', '"age", "patient"'),
                Edit('"ward"', '"ward", "patient"'),
            ),
            Mistake(
                "label_as_number",
                "One of your numbers is a label. Ask of each whether twice as much means anything.",
                '(["age", "earlier_stays", "ward"], ["insurer"], "patient")',
            ),
            Mistake(
                "amount_as_category",
                "One of your categories is an amount or a count. As a category, each of its "
                "values would need a weight of its own, and their order would be lost.",
                '(["age"], ["ward", "insurer", "earlier_stays"], "patient")',
            ),
            Mistake(
                "feature_left_out",
                "You have left out a column that is known on arrival and could help.",
                Edit(', "earlier_stays"', ""),
            ),
            Mistake(
                "wrong_group",
                "The features are right. Now, what will be new when the model is used? Its rows "
                "must stay on one side of each split.",
                Edit('"patient"', "None"),
                Edit('"patient"', '"ward"'),
            ),
        ],
        hints=[
            "Ask two things of each column. Is it known on arrival? Is it an amount, or a name?",
            "Two columns are not features. One of those two tells which rows belong together.",
        ],
        why="The bill comes after the stay, so it would leak. The ward's digits are names. The "
        "patient's number is no feature, but it keeps one person's stays on one side of a split.",
    ),
    Choice(
        name="score_on_fewer_rows",
        ask="A colleague adds the year of building, which is missing for most old flats. They drop "
        "the rows with gaps and score again. The RMSE falls from 70 to 58. What has this shown?",
        options=[
            wrong(
                "The year helps, since the score came from held-out rows",
                "Held-out rows, but not the same ones. Newer flats may be easier to price anyway.",
            ),
            right(
                "Nothing yet, since the two scores come from different flats",
                "Score both models on the same rows. Only then is the difference due to the year.",
            ),
            wrong(
                "The year helps, though only for the flats where it is known",
                "Even that is untested. The first model might score 58 on those flats too.",
            ),
            wrong(
                "The model now overfits, since it has fewer rows to learn from",
                "Overfitting makes a held-out score worse, not better.",
            ),
        ],
    ),
    Value(
        name="harbour_against_hills",
        given=FLATS,
        answer="""
            hills_formula = "rent ~ area_m2 + floor + C(district, Treatment('Hills'))"
            hills_intervals = smf.ols(hills_formula, flats).fit().conf_int()
            harbour_low, harbour_high = hills_intervals.filter(like="T.Harbour", axis=0).iloc[0]
        """,
        decimals=1,
        also_right=[
            Edit("fit()", f'fit(cov_type="{kind}", use_t={use_t})')
            for kind in ("HC1", "HC3")
            for use_t in (True, False)
        ],
        mistakes=[
            Mistake(
                "against_centre",
                "That compares the Harbour with the Centre. Which label is your reference?",
                Edit("'Hills'", "'Centre'"),
                'tuple(on_the_page("Harbour"))',
            ),
            Mistake(
                "intervals_subtracted",
                "Weights can be subtracted, but their intervals cannot. Fit a model in which one "
                "weight is this comparison.",
                'tuple(on_the_page("Harbour") - on_the_page("Hills"))',
                'tuple(on_the_page("Harbour") - on_the_page("Hills")[::-1])',
            ),
            Mistake(
                "other_way_round",
                "That is the Hills against the Harbour. The question asks for the other way round.",
                "(-harbour_high, -harbour_low)",
            ),
            Mistake(
                "not_held_fixed",
                "That compares flats that may differ in area or floor. Hold both fixed.",
                Edit("area_m2 + floor + ", ""),
                Edit("area_m2 + ", ""),
                Edit("floor + ", ""),
            ),
        ],
        hints=[
            "The weights above are all comparisons with the Centre, and their intervals cannot be "
            "subtracted. Fit again.",
            "Use `smf.ols` on `flats`, with the Hills as the reference. In `flats` the labels "
            "still have capitals.",
        ],
        why="Another reference changes no prediction. It changes which comparisons the table "
        "shows, so choose the one that your question is about.",
    ),
    Choice(
        name="unseen_combination",
        ask="In a table of houses, areas run from 30 to 300 m², and bedrooms from 1 to 7. A new "
        "house has 35 m² and 7 bedrooms. `doubts` finds nothing. Can you trust its range?",
        options=[
            wrong(
                "Yes: each of its values lies within what the model has seen",
                "Each has been seen, but not both together. `doubts` takes one column at a time.",
            ),
            wrong(
                "Yes: the range came from held-out rows, so it covers any house",
                "It covers houses like the held-out ones, and none of those was like this.",
            ),
            wrong(
                "No: a range holds only for houses near the mean of each feature",
                "A large house with many bedrooms is far from the means, yet like others tested.",
            ),
            right(
                "No: the table is unlikely to hold any house with both values",
                "This is extrapolation too. No check replaces asking whether the row is ordinary.",
            ),
        ],
    ),
]
