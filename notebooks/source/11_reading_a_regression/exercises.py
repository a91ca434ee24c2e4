import numpy as np

from course_utils.catalog import Items
from course_utils.checking import Choice, Edit, Example, Mistake, Numeric, Value, right, wrong

from ..common.choosing import choose_letters
from ..common.examples import reading

COURIER = Example("""
    terms = ["Intercept", "C(vehicle)[T.van]", "km", "parcels", "rain", "floors"]
    coef = np.array([9.0, -5.5, 3.2, 0.8, 3.6, 0.2])
    se = np.array([2.5, 2.0, 0.25, 0.2, 2.8, 0.3])
""")
TRIPS = Example("van_km, bike_km, further = 9, 4, 6")
VAN, KM, KM_SE = COURIER.coef[1], COURIER.coef[2], COURIER.se[2]

STAFF = Example("""
    random = np.random.RandomState(1)
    staff = pd.DataFrame({"years": random.randint(0, 25, 120)})
    staff["office"] = random.choice([1, 2, 3], 120)
    staff["degree"] = (random.rand(120) < np.where(staff["office"] == 2, 0.75, 0.3)).astype(int)
    extras = 700 * staff["years"] + 4000 * staff["degree"] + 9000 * (staff["office"] == 2)
    staff["pay"] = (38_000 + extras + random.normal(0, 4000, 120)).round(-2)
""")
SHOPS = Example("""
    features = ["adverts", "rivals", "staff"]
    weights = [1.5, -400, 650]
    means = [2000, 4, 9]
    sds = [550, 3, 1.2]
    ps = [0.001, 0.02, 0.004]
""")
LEADER = SHOPS.features[np.argmax(np.abs(np.multiply(SHOPS.weights, SHOPS.sds)))]
KILNS = Example("""
    terms = ["Intercept", "kiln[T.old]", "load", "load:kiln[T.old]"]
    coef = [80, -21, 12, 3.5]
    load = 10
""")
_, OLD, LOAD, LOAD_OLD = KILNS.coef

CUSTOMERS = Example("""
    random = np.random.RandomState(2)
    last_year, distance = random.normal(2000, 400, 1500), random.uniform(0, 10, 1500)
    card = (last_year / 400 - distance / 3 + random.normal(0, 1.5, 1500) > 3.5).astype(int)
    visits = (40 + 6 * card - 2 * distance + random.normal(0, 4, 1500)).round()
    spent = 0.7 * last_year + 20 * visits + 30 * card + random.normal(0, 120, 1500)
    raffle = spent / 100 + 5 * card + random.normal(0, 1, 1500)
    customers = pd.DataFrame({"card": card, "spent": spent, "visits": visits, "raffle": raffle})
    customers = customers.assign(last_year=last_year, distance=distance).round(1)
    customers["raffle"] = customers["raffle"].round()
""")

FORMULAS = "import pandas as pd\nimport statsmodels.formula.api as smf\n"
TRAINING = (
    reading("people", "job_training.csv")
    + """people["trained"] = (people["group"] == "trained").astype(int)
experiment, observed = (people[people["group"] != other] for other in ("survey", "control"))
"""
)
CONFOUNDERS = " + last_year + distance"
SOME_CONFOUNDERS = ("", " + last_year", " + distance")


def controlling(*extras: str) -> list[Edit]:
    """The card's model with each of these extra features, and with any of the confounders."""
    return [
        Edit(CONFOUNDERS, some + extra)
        for extra in extras
        for some in (CONFOUNDERS, *SOME_CONFOUNDERS)
    ]


ITEMS: Items = [
    Value(
        name="read_the_table",
        given=COURIER + TRIPS,
        answer=f"""
            van_longer = {KM} * ({TRIPS.van_km} - {TRIPS.bike_km}) + ({VAN})
            further_low = {TRIPS.further} * {KM - 2 * KM_SE:g}
            further_high = {TRIPS.further} * {KM + 2 * KM_SE:g}
        """,
        defines="van_longer, further_low, further_high",
        decimals=1,
        mistakes=[
            Mistake(
                "vehicle_left_out",
                "Your first answer allows for the distance only. The vehicles differ too.",
                Edit(f" + ({VAN})", ""),
            ),
            Mistake(
                "reference_reversed",
                "Check the van's sign. Its row is the van's time minus the bike's.",
                Edit(f"+ ({VAN})", f"- ({VAN})"),
            ),
            Mistake(
                "intercept_kept",
                "Both deliveries have the intercept, so it cancels in their difference.",
                "(van_longer + coef[0], further_low, further_high)",
            ),
            Mistake(
                "one_unit",
                f"That is the interval for one km. These differ by {TRIPS.further}.",
                "(van_longer, coef[2] - 2 * se[2], coef[2] + 2 * se[2])",
            ),
            Mistake(
                "margin_not_scaled",
                "You scaled the weight but not its margin. An error in the weight counts once "
                "for every km.",
                "(van_longer, further * coef[2] - 2 * se[2], further * coef[2] + 2 * se[2])",
            ),
            Mistake(
                "one_standard_error",
                "That reaches one standard error each way. A 95% interval reaches about two.",
                "(van_longer, further * (coef[2] - se[2]), further * (coef[2] + se[2]))",
            ),
        ],
        hints=[
            "For the first, write out both predictions, and see what cancels.",
            "For the second, find the interval for one km in the table. What would each of its "
            "ends mean over the whole extra distance?",
        ],
        why="A difference between two predictions is each weight times the difference in its "
        "feature. Scaling a weight scales both ends of its interval.",
    ),
    Value(
        name="fit_a_formula",
        given=FORMULAS + STAFF,
        answer="""
            pay_fit = smf.ols("pay ~ degree + years + C(office)", staff).fit()
            degree_low, degree_high = pay_fit.conf_int().loc["degree"]
        """,
        decimals=0,
        also_right=[Edit(".fit()", '.fit(cov_type="HC3")')],
        mistakes=[
            Mistake(
                "code_as_number",
                "Your model takes the office's code for an amount. Mark it as a category.",
                Edit("C(office)", "office"),
            ),
            Mistake(
                "not_held_fixed",
                "That does not compare people who are alike in both years and office. Check that "
                "both are in your model.",
                Edit(" + C(office)", ""),
                Edit(" + years", ""),
                Edit(" + years + C(office)", ""),
            ),
            Mistake(
                "years_as_labels",
                "Your model gives each number of years a column of its own. Here, treat years as "
                "an amount, with one weight.",
                Edit("years", "C(years)"),
            ),
            Mistake(
                "wrong_row",
                "That is the interval for another row of the table.",
                Edit('"degree"]', '"years"]'),
                Edit('"degree"]', '"Intercept"]'),
            ),
        ],
        hints=[
            "Whatever must be the same for the two people goes in the formula. Which of those is "
            "a label?",
            "Fit `pay` on `degree`, `years` and `C(office)`. Take one row of `.conf_int()`.",
        ],
        why="Office 2 pays more and has more graduates, so it must be held fixed. Its code is a "
        "label, and needs `C`. The interval holds the simulation's true $4,000.",
    ),
    Choice(
        name="meaning_of_p",
        ask="A weight has p = 0.03, and the model's assumptions hold. Which statement is right?",
        options=[
            wrong(
                "There is a 3% chance that the true weight is zero.",
                "The p-value supposes a true zero. It cannot also give the chance of one.",
            ),
            right(
                "A true zero would give a t this far out in 3% of samples.",
                "It is a statement about samples, in a world where the weight is zero.",
            ),
            wrong(
                "A repeat of the study would be significant 97% of the time.",
                "That depends on the true weight. If it equals this estimate, it is nearer 60%.",
            ),
            wrong(
                "The estimate is within 3% of the true weight.",
                "How far off it may be is the interval's job.",
            ),
        ],
    ),
    choose_letters(
        name="what_the_table_says",
        variable="supported",
        right="BCF",
        wrong={
            "A": (
                "not_significant_as_zero",
                "A is not supported. Zero is in the interval for rain, but look at its upper end.",
            ),
            "D": (
                "p_as_chance_of_zero",
                "D is not supported. A p-value is worked out by supposing that the weight is zero.",
            ),
            "E": (
                "p_as_size",
                "E is not supported. A small p-value can come from a small, well measured weight. "
                "Compare the two weights.",
            ),
        },
        hints=[
            "You need only the last two columns of the table.",
            "For each row, ask whether the interval holds zero, and whether it reaches three.",
        ],
        why="Rain's interval holds both zero and long delays, so that question is open. A "
        "parcel's interval is above zero and well below three: significant, and small. A floor's "
        "holds zero and nothing large: not significant, and known to be small.",
    ),
    Numeric(
        name="false_alarms",
        ask="A shop tries 15 changes to its website, and tests each against 4 different targets. "
        "In truth, none of the changes does anything. How many results with p below 0.05 should "
        "it expect?",
        answer=15 * 4 * 0.05,
        why="That is 60 tests, and one in twenty is a false alarm.",
        slips={
            0: "Luck alone takes a useless change below 0.05 one time in twenty.",
            15 * 0.05: "Each change is tested four times. Count all the tests.",
            15 * 4 * 0.95: "That is how many are not significant.",
        },
    ),
    Choice(
        name="what_robust_mends",
        ask="Which trouble do robust (HC3) standard errors deal with?",
        options=[
            wrong(
                "An outlier has pulled the slope away from the trend.",
                "That needs a robust fit. Robust standard errors leave the weights as they are.",
            ),
            wrong(
                "Each customer appears in many of the rows.",
                "Those rows are not independent. That needs clustered standard errors.",
            ),
            wrong(
                "A confounder is missing from the model.",
                "Then the weight itself is off, and no standard error can mend it.",
            ),
            right(
                "Some rows are much noisier than the others.",
                "They drop the assumption of an even spread, and keep the rest.",
            ),
        ],
    ),
    Value(
        name="rank_the_features",
        given=SHOPS,
        answer=f"""
            leader = "{LEADER}"
            new_weight = {SHOPS.weights[0]} * 100
            new_change = new_weight * ({SHOPS.sds[0]} / 100)
        """,
        defines="leader, new_weight, new_change",
        decimals=2,
        mistakes=[
            Mistake(
                "largest_weight",
                "`staff` has the largest weight, but shops differ little in their staff. Allow "
                "for each feature's spread.",
                '("staff", new_weight, new_change)',
            ),
            Mistake(
                "smallest_p_or_sign",
                "Another feature goes with a larger change than `adverts`. A fall counts as much "
                "as a rise, and the p-value is not a size.",
                '("adverts", new_weight, new_change)',
            ),
            Mistake(
                "weight_divided",
                "One unit is now a hundred dollars, so it goes with more takings, not less.",
                "(leader, weights[0] / 100, new_change)",
                "(leader, weights[0] / 100, new_change / 100)",
                "(leader, weights[0] / 100, new_change / 100**2)",
            ),
            Mistake(
                "spread_not_converted",
                "The standard deviation is in the new unit too.",
                "(leader, new_weight, new_change * 100)",
            ),
        ],
        hints=[
            "For each feature, find the change in takings over one standard deviation.",
            "With the new unit, every number in the `adverts` column is a hundredth of what it "
            "was. The predictions must stay the same.",
        ],
        why="A new unit changes the weight and the standard deviation in opposite ways, so their "
        "product stays. That is why the product can be compared between features.",
    ),
    Value(
        name="two_kilns",
        given=KILNS,
        answer=f"""
            old_slope = {LOAD} + {LOAD_OLD}
            old_extra = {OLD} + {LOAD_OLD} * {KILNS.load}
            same_at = {-OLD} / {LOAD_OLD}
        """,
        defines="old_slope, old_extra, same_at",
        decimals=1,
        mistakes=[
            Mistake(
                "interaction_as_slope",
                "The interaction's row is the difference between the two slopes. It is not the "
                "slope of either kiln.",
                "(coef[3], old_extra, same_at)",
            ),
            Mistake(
                "reference_slope",
                "The row for `load` is the slope for the reference, which is the new kiln.",
                "(coef[2], old_extra, same_at)",
            ),
            Mistake(
                "gap_at_zero",
                "The row `kiln[T.old]` is the gap at a load of zero. The gap changes with load.",
                "(old_slope, coef[1], same_at)",
            ),
            Mistake(
                "gap_incomplete",
                "The gap has two parts: its value at no load, and what each tonne adds to it.",
                "(old_slope, coef[3] * load, same_at)",
                "(old_slope, coef[1] + coef[3], same_at)",
            ),
            Mistake(
                "sign",
                "A load cannot be negative. Set the gap to zero, and check the signs as you solve.",
                "(old_slope, old_extra, -same_at)",
            ),
        ],
        hints=[
            "Write out the line for a new kiln, and then the line for an old one.",
            "Take the new kiln's line from the old one's. What is left is the gap, as a line in "
            "the load. Where is it zero?",
        ],
        why="The old kiln starts lower and climbs faster. So its negative row does not make it the "
        "thriftier kiln: that holds only for light loads.",
    ),
    Choice(
        name="only_the_hired",
        ask="A firm hires applicants whose test score and interview score add up to a high total. "
        "Among all applicants the two scores are unrelated. What will it find among its staff?",
        options=[
            right(
                "A higher test score goes with a lower interview score.",
                "Anyone hired with a weak test had a strong interview. Being hired is a collider.",
            ),
            wrong(
                "A higher test score goes with a higher interview score.",
                "Staff are above average on both, but among them one makes up for the other.",
            ),
            wrong(
                "The two are unrelated, just as they are among applicants.",
                "Choosing rows by their total ties the two scores together.",
            ),
            wrong(
                "It depends on which score is taken as the target.",
                "Both lines have the sign of the correlation.",
            ),
        ],
    ),
    Value(
        name="choose_the_controls",
        given=FORMULAS + CUSTOMERS,
        answer=f"""
            card_fit = smf.ols("spent ~ card{CONFOUNDERS}", customers).fit()
            card_effect = card_fit.params["card"]
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "confounder_left_out",
                "Something that affects both who takes a card and what they spend is not held "
                "fixed. Which columns were settled before January?",
                *(Edit(CONFOUNDERS, some) for some in SOME_CONFOUNDERS),
            ),
            Mistake(
                "mediator_held_fixed",
                "You held `visits` fixed. Bringing people in more often is one way in which a "
                "card could work, and you have hidden it.",
                *controlling(" + visits"),
            ),
            Mistake(
                "collider_held_fixed",
                "You held `raffle` fixed, and both the card and the spending affect it. Of two "
                "people with equal tickets, the one with a card must have spent less.",
                *controlling(" + raffle", " + raffle + visits"),
            ),
        ],
        hints=[
            "For each column, ask whether it could affect who takes a card, or whether the card "
            "could affect it.",
            "Two columns were settled before anyone chose a card. Hold those fixed, and no others.",
        ],
        why="Last year's spending and distance are confounders. Visits are a mediator, and the "
        "raffle is a collider. The simulation's true effect is $150, of which $120 comes through "
        "visits.",
    ),
    Choice(
        name="why_randomise",
        ask="Why can the lottery's comparison be read as an effect, when the survey's cannot?",
        options=[
            wrong(
                "The lottery made the two groups exactly alike.",
                "They still differ by luck. The interval allows for that.",
            ),
            wrong(
                "The lottery's result is statistically significant.",
                "So was the survey's first result, and it had the wrong sign.",
            ),
            right(
                "Nothing about a person decided their group.",
                "So there is no confounder, measured or not, and only luck is left.",
            ),
            wrong(
                "The applicants were typical of the country.",
                "They were far from typical. The effect is for people like them.",
            ),
        ],
    ),
    Value(
        name="should_find_nothing",
        given=FORMULAS + TRAINING,
        answer="""
            earlier = "earned_75 ~ trained + age + education"
            in_experiment = smf.ols(earlier, experiment).fit().params["trained"]
            in_observed = smf.ols(earlier, observed).fit().params["trained"]
        """,
        defines="in_experiment, in_observed",
        decimals=0,
        mistakes=[
            Mistake(
                "target_after",
                "Training could have changed earnings in 1978. Choose a target from before it.",
                Edit("75", "78"),
            ),
            Mistake(
                "not_the_latest",
                "1974 makes a fair test too, but there is a later year before the training.",
                Edit("75", "74"),
            ),
            Mistake(
                "other_controls",
                "That holds other things fixed than the analyst did. Test the same method: hold "
                "fixed age and education, and nothing else.",
                Edit(" + age + education", ""),
                Edit("education", "education + earned_74"),
            ),
            Mistake("swapped", "The two tables have changed places.", "right[::-1]"),
        ],
        hints=[
            "Training cannot change the past. Which column is the most recent past?",
            "Make `earned_75` the target, with `trained`, `age` and `education` as features. Fit "
            "it to each table.",
        ],
        why="In the experiment the weight is small, and within luck of zero. Against the survey, "
        "training seems to cut earnings by thousands before it began, so that comparison is "
        "unfair. Failing this test condemns a method. Passing it does not prove one right.",
    ),
    choose_letters(
        name="find_the_flaws",
        variable="flawed",
        right="BDEG",
        wrong={
            "A": (
                "confounder_rightly_held",
                "A is sound. Last year's sales came first, and bear on both the choice and sales.",
            ),
            "C": (
                "robust_rightly_used",
                "C is sound. An uneven spread is what robust standard errors are for.",
            ),
            "F": (
                "limit_rightly_stated",
                "F is sound. It names a real limit of the study, as a good report should.",
            ),
        },
        hints=[
            "Of each thing held fixed, or used to choose rows, ask when it was settled.",
            "Of each conclusion, ask how many tests were tried, and what both ends of the "
            "interval would mean.",
        ],
        why="B holds a mediator fixed. D picks the best of twenty tests, where luck alone gives "
        "about one. E reads a wide interval as a zero. G chooses rows by something that the target "
        "affects.",
    ),
]
