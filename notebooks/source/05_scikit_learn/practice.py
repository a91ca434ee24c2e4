from course_utils.checking import Mistake
from course_utils.learning import Calculation, Claim, Judgement

SKILLS = [
    Calculation(
        name="beat_the_mean",
        follows=["r_squared"],
        title="Find R² from two errors",
        draw=lambda r: dict(baseline=r.randint(40, 90), model=r.randint(12, 39)),
        ask="Predicting the mean for every parcel gives an RMSE of {baseline} grams. A line gives "
        "{model} grams on the same parcels. What is the line's R²?",
        answer="""
            share_left = model**2 / baseline**2
            answer = 1 - share_left
        """,
        mistakes=[
            Mistake(
                "rmse_for_mse",
                "That compares the RMSEs. R² compares their squares.",
                "1 - model / baseline",
            ),
            Mistake(
                "share_left",
                "That is the share of the error that is left. R² is the share removed.",
                "share_left",
            ),
            Mistake(
                "upside_down", "The baseline's error goes at the bottom.", "1 - 1 / share_left"
            ),
        ],
        hints=["R² compares two MSEs.", "What share of the baseline's MSE does the line remove?"],
        why="R² is the share of the baseline's squared error that the model removes.",
    ),
    Calculation(
        name="slope_in_new_units",
        title="Change a slope's units",
        draw=lambda r: dict(
            w=r.randint(60, 400), coin=r.choice([100, 1000]), box=r.choice([6, 12, 24])
        ),
        ask="A model of a perfume shop's bill in dollars has `coef_` = {w}, with bottles as its "
        "feature. "
        "You fit again with the feature in crates of {box} bottles, and the bill in units of "
        "${coin:,}. What is the new `coef_`?",
        answer="answer = w * box / coin",
        decimals=3,
        mistakes=[
            Mistake(
                "feature_rescaled",
                "One more crate is many more bottles, so it adds more to the bill, not less.",
                "w / box / coin",
            ),
            Mistake("target_not_converted", "The bill's units changed too.", "w * box"),
            Mistake("feature_not_converted", "The feature's units changed too.", "w / coin"),
            Mistake(
                "target_rescaled",
                "In larger units, the same bill is a smaller number.",
                "w * box * coin",
            ),
        ],
        hints=["How many dollars does one more crate add?"],
        why="A slope is target units per feature unit, so it follows both changes.",
    ),
    Judgement(
        name="what_r_squared_says",
        title="Say what R² means",
        draw=lambda r: dict(p=r.randint(55, 90)),
        ask="A line that predicts used cars' prices from their age has an R² of {p / 100:.2f} on "
        "the cars that it was fitted to. Which claims does that support?",
        claims=[
            Claim(
                "It prices {p}% of the cars correctly.",
                False,
                "r_squared_as_hit_rate",
                "R² is a share of squared error, not of cars.",
            ),
            Claim(
                "Its MSE is {100 - p}% of the MSE of predicting the mean.",
                True,
                "share_left",
                "R² is the share removed, so this is the share left.",
            ),
            Claim(
                "Its RMSE is {100 - p}% of the RMSE of predicting the mean.",
                False,
                "rmse_for_mse",
                "That holds for the MSE. The RMSE's share is the root of it.",
            ),
            Claim(
                "With prices in euros, R² would be the same.",
                True,
                "r_squared_units",
                "Both errors change by the same factor.",
            ),
            Claim(
                "The slope is positive.",
                False,
                "r_squared_as_slope",
                "R² says nothing of the direction.",
            ),
            Claim(
                "Its misses are small enough for a dealer to rely on.",
                False,
                "r_squared_as_useful",
                "That depends on their size in dollars, which R² does not give.",
            ),
            Claim(
                "On these cars it beats predicting the mean.",
                True,
                "baseline",
                "The mean scores 0.",
            ),
            Claim(
                "On other cars its R² could be lower, even below 0.",
                True,
                "fit_as_future",
                "There, the line can do worse than the mean.",
            ),
        ],
        hints=["R² = 1 − (the model's MSE) / (the mean's MSE)."],
    ),
]
