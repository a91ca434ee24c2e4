from course_utils.checking import Mistake
from course_utils.learning import Calculation, Claim, Judgement

# A cause, its effect, a confounder, a mediator and a collider.
SETTINGS = [
    ("exercise", "blood pressure", "age", "body weight", "a later insurance discount"),
    ("tutoring", "exam marks", "family income", "homework done", "a later scholarship"),
    ("advertising", "sales", "the season", "website visits", "the manager's bonus"),
    ("fertiliser", "yield", "soil quality", "leaf growth", "the farm's profit"),
    ("training", "output", "experience", "skill with the machine", "a later promotion"),
]

SKILLS = [
    Calculation(
        name="range_from_a_table",
        follows=["read_the_table"],
        title="Get a range from a regression table",
        draw=lambda r: dict(
            coef=r.randint(25, 90) / 10, se=r.randint(4, 12) / 10, years=r.randint(3, 9)
        ),
        ask="A table for hourly pay has the row `experience`, in years: coef {coef}, std err "
        "{se}, t {coef / se:.1f}. Two people match in the other features, and are {years} years "
        "apart. Using 2 standard errors, what is the lower end of the 95% interval for their "
        "difference in expected pay?",
        answer="""
            low = coef - 2 * se
            answer = years * low
        """,
        decimals=1,
        mistakes=[
            Mistake("per_unit_only", "That is for one year. These two are further apart.", "low"),
            Mistake(
                "margin_not_scaled",
                "The margin is per year too, so it grows with the gap.",
                "years * coef - 2 * se",
            ),
            Mistake(
                "one_standard_error",
                "A 95% interval reaches two standard errors.",
                "years * (coef - se)",
            ),
            Mistake("wrong_end", "That is the upper end.", "years * (coef + 2 * se)"),
        ],
        hints=["First find the interval for one year."],
        why="Both ends of a weight's interval scale with the difference in the feature.",
    ),
    Calculation(
        name="gap_with_interaction",
        follows=["two_kilns"],
        title="Read an interaction",
        draw=lambda r: dict(
            b=r.randint(20, 50),
            w=r.randint(3, 9),
            group=r.randint(8, 25),
            both=r.randint(5, 25) / 10,
            hours=r.randint(3, 12),
        ),
        ask="The formula `score ~ hours * tutored` gives: Intercept {b}, hours {w}, tutored "
        "{group}, hours:tutored -{both}. `tutored` is 0 or 1. At {hours} hours, what is a tutored "
        "student's prediction minus an untutored one's?",
        answer="answer = group - both * hours",
        decimals=1,
        mistakes=[
            Mistake(
                "main_effect_only",
                "With an interaction, the `tutored` row is the gap at 0 hours only.",
                "group",
            ),
            Mistake(
                "interaction_not_scaled",
                "The interaction is a difference in slopes, so it is multiplied by the hours.",
                "group - both",
            ),
            Mistake("sign", "The interaction's weight is negative.", "group + both * hours"),
            Mistake(
                "shared_part_kept",
                "Both students get the intercept and the `hours` row, so those cancel.",
                "right + w * hours",
                "right + w * hours + b",
            ),
        ],
        hints=["Write the prediction with tutored = 1, and again with 0."],
        why="The groups have different slopes, so the gap between them changes with the hours.",
    ),
    Judgement(
        name="what_a_p_value_says",
        follows=["what_the_table_says"],
        title="Say what a p-value means",
        draw=lambda r: dict(w=r.randint(20, 60), v=r.randint(2, 8), tests=20 * r.randint(2, 9)),
        ask="In a table for weekly sales, `advert` has a weight of {w}, a 95% interval from -{w} "
        "to {3 * w}, and p = 0.33. `music` has a weight of {v / 10}, and p = 0.01. The model's "
        "assumptions hold. Which claims hold?",
        claims=[
            Claim(
                "Adverts have been shown to make no difference.",
                False,
                "no_evidence_as_no_effect",
                "The interval allows 0, and large effects too.",
            ),
            Claim(
                "The data fit a weight of {2 * w} for adverts as well as they fit 0.",
                True,
                "no_evidence_as_no_effect",
                "The two are equally far from the estimate.",
            ),
            Claim(
                "There is a 1% chance that music's true weight is 0.",
                False,
                "p_as_probability",
                "p supposes that the weight is 0. It cannot say how likely that is.",
            ),
            Claim(
                "If music's true weight were 0, about 1 sample in 100 would give a t this far "
                "from 0.",
                True,
                "p_as_probability",
                "That is what a p-value is.",
            ),
            Claim(
                "Music matters more than adverts, as its p is smaller.",
                False,
                "p_as_importance",
                "p measures the evidence against 0, not the size.",
            ),
            Claim(
                "Music's 95% interval leaves out 0.",
                True,
                "p_and_interval",
                "That goes with a p below 0.05.",
            ),
            Claim(
                "Of {tests} useless features, about {tests // 20} would get a p below 0.05.",
                True,
                "many_tests",
                "One test in 20 passes by luck.",
            ),
            Claim(
                "The small p shows that music causes the extra sales.",
                False,
                "cause_from_correlation",
                "A confounder gives small p-values too.",
            ),
        ],
        hints=[
            "Read the interval first. A p-value is worked out by supposing that the true weight "
            "is 0."
        ],
    ),
    Judgement(
        name="what_to_hold_fixed",
        follows=["choose_the_controls"],
        title="Decide what to control for",
        draw=lambda r: dict(
            zip(
                ("cause", "effect", "before", "between", "after"),
                SETTINGS[r.randint(len(SETTINGS))],
                strict=True,
            )
        ),
        ask="You want the whole effect of {cause} on {effect}. Both are affected by {before}. The "
        "effect works partly through {between}. Both {cause} and {effect} affect {after}. Which "
        "claims hold?",
        claims=[
            Claim(
                "The model should include {before}.",
                True,
                "confounder_missed",
                "It affects both, so it is a confounder.",
            ),
            Claim(
                "The model should include {between}.",
                False,
                "mediator_held_fixed",
                "It is a mediator. Holding it fixed hides part of the effect.",
            ),
            Claim(
                "The model should include {after}.",
                False,
                "collider_held_fixed",
                "It is a collider. Holding it fixed creates a link.",
            ),
            Claim(
                "The safest model includes every column.",
                False,
                "controls_everything",
                "Mediators and colliders add bias.",
            ),
            Claim(
                "If {cause} were assigned by lot, you could leave out {before}.",
                True,
                "randomisation",
                "The lot cuts its link to the cause.",
            ),
            Claim(
                "Keeping only rows that match in {after} can bias the weight.",
                True,
                "collider_held_fixed",
                "Selecting on a collider holds it fixed.",
            ),
            Claim(
                "The model with the best R² has the right weight for {cause}.",
                False,
                "fit_as_cause",
                "A mediator or a collider raises R² too.",
            ),
            Claim(
                "With {between} in the model, the weight leaves out part of the effect.",
                True,
                "mediator_held_fixed",
                "The part that works through it is held fixed.",
            ),
        ],
        hints=["Draw the five as boxes, with an arrow from each cause to its effect."],
    ),
]
