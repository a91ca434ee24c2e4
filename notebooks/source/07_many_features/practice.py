from course_utils.checking import Mistake
from course_utils.learning import Calculation, Claim, Judgement

SKILLS = [
    Calculation(
        name="compare_two_rows",
        follows=["read_the_dummies", "price_of_a_view"],
        title="Compare two rows by their weights",
        draw=lambda r: dict(
            b=10 * r.randint(15, 40),
            w_area=r.randint(7, 15),
            w_age=r.randint(2, 7),
            harbour=10 * r.randint(5, 12),
            centre=10 * r.randint(16, 32),
            larger=r.randint(8, 25),
            older=r.randint(6, 20),
        ),
        ask="Rent = {b} + {w_area} × area − {w_age} × age + {harbour} × Harbour + {centre} × "
        "Centre, with the Suburb as the reference. A Centre flat is {larger} m² larger and "
        "{older} years older than a Harbour flat. How much higher is its predicted rent?",
        answer="answer = w_area * larger - w_age * older + centre - harbour",
        decimals=0,
        mistakes=[
            Mistake(
                "wrong_reference",
                "Centre's weight compares it with the Suburb. The other flat is in the Harbour.",
                "right + harbour",
            ),
            Mistake(
                "intercept_in_difference",
                "Both flats get the intercept, so it cancels.",
                "right + b",
            ),
            Mistake(
                "sign",
                "Age has a negative weight, and this flat is the older one.",
                "right + 2 * w_age * older",
            ),
            Mistake(
                "no_category",
                "The two flats are in different districts too.",
                "right - centre + harbour",
            ),
        ],
        hints=["Write both predictions, and take one from the other."],
        why="A difference in predictions is each weight times the difference in its column.",
    ),
    Judgement(
        name="what_a_weight_says",
        follows=["find_the_twins"],
        title="Read weights, categories and twins",
        draw=lambda r: dict(
            km=r.randint(4, 9),
            doors=10 * r.randint(12, 45),
            diesel=100 * r.randint(5, 15),
            r=r.randint(95, 100) / 100,
        ),
        ask="A model of used cars' prices in dollars has the weights -{km / 100} for kilometres, "
        "-{doors} for doors, and +{diesel} for diesel, with petrol as the reference. It also uses "
        "width and length, whose correlation is {r}. Which claims does it support?",
        claims=[
            Claim(
                "Of two cars alike in its other features, it prices the one with a door more "
                "${doors} lower.",
                True,
                "held_fixed",
                "A weight compares rows that match in the other features.",
            ),
            Claim(
                "On average over all cars, those with more doors are cheaper.",
                False,
                "held_fixed",
                "Those cars differ in other ways too, so the overall slope can have either sign.",
            ),
            Claim(
                "Doors matter more than kilometres, as their weight is larger.",
                False,
                "size_as_importance",
                "The weights have different units.",
            ),
            Claim(
                "With diesel as the reference, petrol's weight would be -{diesel}.",
                True,
                "wrong_reference",
                "It is the same gap, seen from the other side.",
            ),
            Claim(
                "Changing the reference would change the predictions.",
                False,
                "reference_matters",
                "The intercept and the category's weights shift to match.",
            ),
            Claim(
                "The weights for width and length could swing a lot in another sample.",
                True,
                "twins",
                "The data can hardly tell twins apart.",
            ),
            Claim(
                "The twins make its predictions for ordinary cars unreliable.",
                False,
                "twins_and_predictions",
                "Their swings cancel for cars like those in the data.",
            ),
            Claim(
                "Other features equal, 10,000 km more goes with ${100 * km} less.",
                True,
                "slope_misread",
                "Multiply the weight by the difference.",
            ),
        ],
        hints=["For each weight, ask: per unit of what, and with what held fixed?"],
    ),
]
