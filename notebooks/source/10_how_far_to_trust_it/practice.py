from course_utils.checking import Mistake
from course_utils.learning import Calculation, Claim, Judgement

SKILLS = [
    Calculation(
        name="rows_for_precision",
        follows=["standard_error", "plots_needed"],
        title="Plan a sample's size",
        draw=lambda r: dict(n=r.randint(30, 130), wanted=r.randint(2, 7), margin=r.randint(8, 19)),
        ask="With {n} rows, a slope's 95% interval reaches {margin} on each side. About how many "
        "rows of the same kind, in all, would bring that down to {wanted}? Keep t as it is.",
        answer="""
            shrink = margin / wanted
            answer = n * shrink**2
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "no_square",
                "A standard error falls with the root of n, so halving it takes four times the "
                "rows.",
                "n * shrink",
            ),
            Mistake(
                "root_for_square", "The root is on n. To undo it, square.", "n * np.sqrt(shrink)"
            ),
            Mistake(
                "extra_rows_only", "That is the number of extra rows. Give the total.", "right - n"
            ),
        ],
        hints=[
            "By what factor must the standard error shrink?",
            "It shrinks with the square root of the number of rows.",
        ],
        why="The margin falls with the root of n, so the rows grow with the square of the "
        "shrinking.",
    ),
    Calculation(
        name="range_for_one_case",
        follows=["two_promises"],
        title="Put a range on one prediction",
        draw=lambda r: dict(
            centre=r.randint(40, 160), se_mean=r.randint(3, 11), noise=r.randint(7, 22)
        ),
        ask="A line predicts {centre} minutes for a journey. The standard error of the mean time "
        "for such journeys is {se_mean}, and the noise round the line is {noise}. With t = 2, "
        "what is the upper end of a 95% interval for tomorrow's journey?",
        answer="""
            se_one = np.sqrt(se_mean**2 + noise**2)
            answer = centre + 2 * se_one
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "mean_for_one",
                "That interval is for the mean journey. One journey also has its own noise.",
                "centre + 2 * se_mean",
            ),
            Mistake("noise_only", "The line itself is uncertain too.", "centre + 2 * noise"),
            Mistake(
                "errors_added",
                "Independent errors add as squares. Take the root afterwards.",
                "centre + 2 * (se_mean + noise)",
            ),
            Mistake(
                "one_standard_error", "A 95% interval reaches t standard errors.", "centre + se_one"
            ),
        ],
        hints=[
            "Two things are unknown: where the line is, and this journey's own noise.",
            "Add their squares.",
        ],
        why="One new case has the line's uncertainty and its own noise. They add as squares.",
    ),
    Judgement(
        name="what_an_interval_says",
        follows=["what_the_interval_says"],
        title="Say what an interval means",
        draw=lambda r: dict(w=r.randint(20, 60), se=r.randint(2, 9), n=50 * r.randint(2, 9)),
        ask="From {n} flats, the slope of rent on area is {w}, with a 95% interval from "
        "{w - 2 * se} to {w + 2 * se}. The line's assumptions hold. Which claims hold?",
        claims=[
            Claim(
                "The standard error is about {se}.",
                True,
                "one_standard_error",
                "The interval reaches about two of them each way.",
            ),
            Claim(
                "95% of flats have a rent per unit of area in this range.",
                False,
                "interval_as_spread",
                "The interval is for the slope, not for single flats.",
            ),
            Claim(
                "Intervals made this way catch the true slope in about 95% of samples.",
                True,
                "coverage",
                "That is the method's promise.",
            ),
            Claim(
                "With {4 * n} flats, it would be about half as wide.",
                True,
                "no_square",
                "The width falls with the root of n.",
            ),
            Claim(
                "A 99% interval would be narrower.",
                False,
                "level_and_width",
                "To catch the truth more often, it must be wider.",
            ),
            Claim(
                "With enough flats, the interval for one flat's rent shrinks to nothing.",
                False,
                "mean_for_one",
                "A flat's own noise stays.",
            ),
            Claim(
                "The interval also allows for a confounder that was left out.",
                False,
                "interval_covers_bias",
                "It allows only for the luck of the sample.",
            ),
            Claim(
                "A bootstrap would draw {n} rows each time, with repeats allowed.",
                True,
                "bootstrap_draw",
                "Each resample is as large as the sample.",
            ),
        ],
        hints=["What varies from sample to sample, and what does not?"],
    ),
]
