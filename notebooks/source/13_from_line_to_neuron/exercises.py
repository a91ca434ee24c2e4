from itertools import pairwise

import numpy as np

from course_utils.catalog import Items
from course_utils.checking import (
    Choice,
    Edit,
    Example,
    Function,
    Mistake,
    Numeric,
    Raises,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import lines_on_scatters

MADE_UP = Example("fall, b = 2, 30")  # p = sigmoid(b − fall × x)
SPAM = Example("share = 0.2")
TARIFF = Example("""
    bends = [0, 100, 300]
    rates = [5, 12, 8]
""")


def labels_and_probabilities(random: np.random.RandomState) -> list[tuple[np.ndarray, np.ndarray]]:
    samples = [(np.array([1.0, 0, 1]), np.array([0.9, 0.3, 0.4]))]
    for n in (4, 7, 30):
        samples.append((random.permutation(n) % 2 * 1.0, random.uniform(0.03, 0.97, n).round(2)))
    return samples


ITEMS: Items = [
    Numeric(
        name="steps_per_run",
        ask="You have 6,000 rows and a batch size of 50. How many steps do 3 epochs take?",
        answer=6000 // 50 * 3,
        why="One epoch is 6,000 / 50 = 120 batches, and each batch is one step.",
        slips={
            6000 // 50: "That is one epoch.",
            3: "That would be so if each step used all of the rows.",
            6000 * 3: "That would be so with one row in each batch.",
            50 * 3: "50 is the size of a batch, not the number of batches.",
        },
    ),
    Choice(
        name="why_it_jitters",
        ask="Near the bottom, the mini-batch loss keeps jittering. Why?",
        options=[
            wrong(
                "The bowl has many small dips near its bottom.",
                "The bowl is the same smooth one as before, with a single bottom.",
            ),
            right(
                "Each batch has its own slightly different best line.",
                "Each step heads for the bottom of its own batch's bowl.",
            ),
            wrong(
                "The learning rate is past the limit of stability.",
                "Then the loss would grow without end. Here it stays close to the bottom.",
            ),
            wrong(
                "The model forgets its parameters after each epoch.",
                "w and b carry on. Only the order of the rows changes.",
            ),
        ],
    ),
    Function(
        name="relu_neuron",
        answer="""
            def relu_neuron(x, w, b):
                return np.maximum(0, w * x + b)
        """,
        cases=lambda random: [(x, w, b - 6) for x, _, w, b in lines_on_scatters(random)],
        mistakes=[
            Mistake(
                "no_activation",
                "That is the line, negatives and all. Check that what you return has them set to "
                "0.",
                "w * x + b",
            ),
            Mistake(
                "activation_first",
                "That is what you get if the activation comes before b is added. Check that it "
                "acts on all of wx + b.",
                "w * np.maximum(0, x) + b",
                "np.maximum(0, w * x) + b",
            ),
            Mistake(
                "max_of_array",
                "You treat the whole array as one number, as `if`, `max` and `np.max` do. "
                "`np.maximum` compares entry by entry.",
                Raises(ValueError, Edit("np.maximum", "max")),
                Raises(TypeError, Edit("np.maximum", "np.max")),
                "np.max(w * x + b)",
            ),
            Mistake(
                "minimum",
                "Your result keeps the negative part, and sets the positive part to 0. It should "
                "be the other way round.",
                Edit("maximum", "minimum"),
            ),
            Mistake(
                "absolute",
                "Your negatives turn positive. They should become 0.",
                "np.abs(w * x + b)",
            ),
        ],
        hints=[
            "First the line, then the activation.",
            "`np.maximum(0, values)` replaces each negative value with 0.",
        ],
        why="The line decides where the bend is and how steep the slope is. The activation "
        "flattens everything below zero.",
    ),
    Function(
        name="sigmoid",
        answer="""
            def sigmoid(u):
                return 1 / (1 + np.exp(-u))
        """,
        cases=lambda random: [
            (np.array([-2.0, 0, 1]),),
            *((random.uniform(-6, 6, n).round(1),) for n in (4, 15)),
        ],
        mistakes=[
            Mistake("sign", "Yours falls as u rises. Check the sign of u.", Edit("-u", "u")),
            Mistake(
                "missing_brackets",
                "That is the bottom of the fraction alone. Check that 1 is divided by all of it, "
                "in brackets.",
                "1 + np.exp(-u)",
            ),
            Mistake(
                "no_division",
                "That is just the exponential of u. Check that the bottom of your fraction has its "
                "1.",
                "np.exp(u)",
            ),
            Mistake(
                "minus_outside",
                "The bottom of your fraction is a difference, and should be a sum. The minus sign "
                "belongs inside `np.exp`, and only there.",
                Edit("+ np.exp(-u)", "- np.exp(u)"),
                Edit("+ np", "- np"),
            ),
        ],
        hints=[
            "e to the power of −u is `np.exp(-u)`.",
            "Divide 1 by the whole of `(1 + np.exp(-u))`.",
        ],
        why="For a large u, `np.exp(-u)` is almost 0 and the result is almost 1. For a very "
        "negative u, it is huge and the result is almost 0.",
    ),
    Choice(
        name="costliest_prediction",
        ask="p is the model's probability of Gentoo. Which prediction has the highest log loss?",
        options=[
            wrong("p = 0.5, for a Gentoo", "It gave the truth a half. That is a moderate loss."),
            wrong("p = 0.1, for a Gentoo", "It gave the truth 0.1. One option gave it less."),
            wrong("p = 0.01, for an Adelie", "It gave the truth 0.99, for a loss near zero."),
            right("p = 0.99, for an Adelie", "It gave the truth only 0.01: sure, and wrong."),
        ],
    ),
    Function(
        name="log_loss",
        answer="""
            def log_loss(y, p):
                return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
        """,
        cases=labels_and_probabilities,
        mistakes=[
            Mistake(
                "sign",
                "The size is right, but the sign is not. The log of a probability is negative, and "
                "the loss is positive.",
                "-right",
            ),
            Mistake(
                "sum",
                "That is the sum over the examples. The loss is their mean.",
                "right * len(y)",
            ),
            Mistake(
                "one_class_only",
                "You charge only the examples with y = 1. Those with y = 0 count too.",
                "-np.mean(y * np.log(p))",
            ),
            Mistake(
                "labels_ignored",
                "That charges every example as if its y were 1. When y = 0, the truth was given 1 "
                "− p.",
                "-np.mean(np.log(p))",
            ),
            Mistake(
                "classes_swapped",
                "That charges each example as if it were of the other class. log(p) goes with y = "
                "1.",
                "log_loss(1 - y, p)",
            ),
            Mistake(
                "arguments_swapped",
                "Your result is not a finite number, as happens when y and p change places. Check "
                "that the logs are of the probabilities: the log of a label of 0 has no value.",
                "log_loss(p, y)",
            ),
            Mistake(
                "wrong_base",
                "That is the loss with logs to another base. Use the natural log, `np.log`.",
                Edit("np.log(", "np.log10(", everywhere=True),
                Edit("np.log(", "np.log2(", everywhere=True),
            ),
            Mistake(
                "squared_error", "That is the MSE, which has no logs.", "np.mean((y - p) ** 2)"
            ),
        ],
        hints=[
            "Work out the bracket for every example, take the mean, and change its sign.",
            "The bracket is `y * np.log(p) + (1 - y) * np.log(1 - p)`.",
        ],
        why="y is 0 or 1, so for each example one term is switched off. What is left is the log "
        "of the probability that the model gave to the truth.",
    ),
    Value(
        name="baseline_log_loss",
        answer=f"to_beat = -({SPAM.share} * np.log({SPAM.share}) + {1 - SPAM.share:g} * "
        f"np.log({1 - SPAM.share:g}))",
        decimals=3,
        mistakes=[
            Mistake("sign", "The size is right, but a loss is positive.", "-right"),
            Mistake(
                "one_class_only",
                "That charges for only one kind of message. The model is scored on both.",
                *(
                    f"-{weight} * np.log({share})"
                    for share in (SPAM.share, 1 - SPAM.share)
                    for weight in (1, share)
                ),
            ),
            Mistake(
                "classes_counted_equally",
                "You count the two kinds of message equally, but one is more common.",
                *(
                    f"-(np.log({SPAM.share}) + np.log({1 - SPAM.share})){halved}"
                    for halved in ("", " / 2")
                ),
            ),
            Mistake(
                "classes_swapped",
                "Each kind of message is charged for the probability given to the other kind.",
                f"-({SPAM.share} * np.log({1 - SPAM.share}) + {1 - SPAM.share} * "
                f"np.log({SPAM.share}))",
            ),
            Mistake(
                "wrong_base",
                "That is the loss with logs to another base. Use the natural log, `np.log`.",
                "right / np.log(10)",
            ),
        ],
        hints=[
            "What does one spam message cost this model? What does one good message cost?",
            f"Picture 100 messages. {100 * SPAM.share:g} of them are charged −log {SPAM.share}. "
            "Work out the charge for the others, and take the mean of all 100.",
        ],
        why="Each kind of message has its own charge, and counts by how common it is. This is the "
        "baseline for a yes-or-no question, as predicting the mean is for a number.",
    ),
    Value(
        name="boundary",
        answer=f"boundary = {MADE_UP.b} / {MADE_UP.fall}",
        decimals=2,
        mistakes=[
            Mistake(
                "line_at_a_half",
                "That is where the line itself is 0.5. Which input makes the sigmoid give 0.5?",
                f"({MADE_UP.b} - 0.5) / {MADE_UP.fall}",
            ),
            Mistake("sign", "Check the sign as you solve for x.", "-right"),
            Mistake(
                "upside_down",
                "That is the fraction upside down. Check the last step as you solve for x.",
                "1 / right",
            ),
        ],
        hints=[
            "The sigmoid gives 0.5 when its input is 0.",
            f"Solve −{MADE_UP.fall}x + {MADE_UP.b} = 0.",
        ],
        why="The probability is a half where the line is zero. That point is the boundary between "
        "the two answers.",
    ),
    Choice(
        name="separable",
        ask="Which of these data sets is linearly separable?",
        options=[
            right(
                "Passes at 6, 7 and 9 hours of study, and fails at 1, 2 and 4",
                "A boundary at 5 hours puts each class on its own side.",
            ),
            wrong(
                "Prices of 100, 200 and 300 at sizes of 1, 2 and 3",
                "A line fits them exactly, but they are not classes. The term does not apply.",
            ),
            wrong(
                "Ripe fruit at 4, 5 and 6 days, and unfit fruit at 1, 2, 8 and 9",
                "The classes do not overlap, but it takes two boundaries to part them.",
            ),
            wrong(
                "Cats of 3, 4 and 7 kg, and dogs of 5, 9 and 20 kg",
                "The heavy cat and the light dog overlap, so any boundary makes a mistake.",
            ),
        ],
    ),
    Value(
        name="tariff_weights",
        answer=f"weights = [{TARIFF.rates[0]}, "
        + ", ".join(f"{new} - {old}" for old, new in pairwise(TARIFF.rates))
        + "]",
        mistakes=[
            Mistake(
                "rates_for_weights",
                "Those are the rates. But a neuron stays on once it has started, so in a later "
                "band the earlier neurons are still adding their slopes.",
                f"{TARIFF.rates}",
            ),
            Mistake(
                "in_dollars",
                "Those weights give the bill in dollars. Give them in cents, like the rates.",
                "np.array(right) / 100",
            ),
            Mistake(
                "never_negative",
                "Your bill can only get steeper. To lower the rate, a weight must be negative.",
                "np.abs(right)",
            ),
            Mistake(
                "first_rate_only",
                "The last weight allows for the first neuron alone. All the earlier ones are on.",
                f"[*right[:-1], {TARIFF.rates[-1]} - {TARIFF.rates[0]}]",
            ),
        ],
        hints=[
            "In each band, which neurons are on? What is the slope of their weighted sum?",
            f"In the second band two neurons are on, so their weights add up to {TARIFF.rates[1]}.",
        ],
        why="Once a neuron is on, it stays on. So the slope in a band is the sum of the weights so "
        "far, and each weight is the change in slope at its bend.",
    ),
    Choice(
        name="without_activation",
        ask="You add up 100 neurons that have no activations. What shapes can the sum make?",
        options=[
            wrong("A line with up to 100 bends", "Each bend came from a ReLU. There are none."),
            wrong("A curve of degree up to 100", "Adding lines never multiplies x by itself."),
            right(
                "One straight line, and no more",
                "The slopes add up to one slope, and the intercepts to one intercept.",
            ),
            wrong("A staircase of up to 100 steps", "A step would need an activation too."),
        ],
    ),
]
