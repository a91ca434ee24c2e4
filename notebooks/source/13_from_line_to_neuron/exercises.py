import numpy as np

from course_utils.catalog import Items
from course_utils.checking import (
    Choice,
    Edit,
    Function,
    Mistake,
    Numeric,
    Raises,
    Value,
    right,
    wrong,
)
from course_utils.checking.cases import lines_on_scatters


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
            Mistake("no_activation", "That is the line. Now set its negatives to 0.", "w * x + b"),
            Mistake(
                "activation_first",
                "The activation comes last. Work out all of wx + b first.",
                "w * np.maximum(0, x) + b",
                "np.maximum(0, w * x) + b",
            ),
            Mistake(
                "max_of_array",
                "`max` and `np.max` look for one largest value. `np.maximum` compares entry by "
                "entry.",
                Raises(ValueError, Edit("np.maximum", "max")),
                Raises(TypeError, Edit("np.maximum", "np.max")),
                "np.max(w * x + b)",
            ),
            Mistake("minimum", "You kept the negative part.", Edit("maximum", "minimum")),
            Mistake("absolute", "Negatives become 0. They do not flip.", "np.abs(w * x + b)"),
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
                "Only the first 1 is being divided. Put brackets round the whole bottom.",
                "1 + np.exp(-u)",
            ),
            Mistake("no_division", "The 1 in the bottom is missing.", "np.exp(u)"),
            Mistake(
                "minus_outside",
                "The minus sign belongs inside `np.exp`, and only there.",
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
                "sign", "The log of a probability is negative. The loss is positive.", "-right"
            ),
            Mistake("sum", "Take the mean over the examples, not the sum.", "right * len(y)"),
            Mistake(
                "one_class_only",
                "You charge only the examples with y = 1. Those with y = 0 count too.",
                "-np.mean(y * np.log(p))",
            ),
            Mistake(
                "labels_ignored",
                "p is the probability of y = 1. When y = 0, the truth was given 1 − p.",
                "-np.mean(np.log(p))",
            ),
            Mistake("classes_swapped", "log(p) goes with y = 1, not y = 0.", "log_loss(1 - y, p)"),
            Mistake(
                "wrong_base",
                "Use the natural log, `np.log`.",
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
        name="boundary",
        answer="boundary = 30 / 2",
        decimals=2,
        mistakes=[
            Mistake(
                "line_at_a_half",
                "You set the line itself to 0.5. Which input makes the sigmoid give 0.5?",
                "(30 - 0.5) / 2",
            ),
            Mistake("sign", "Check the sign when you solve −2x + 30 = 0.", "-right"),
            Mistake("upside_down", "Divide the intercept by the slope's size.", "1 / right"),
        ],
        hints=["The sigmoid gives 0.5 when its input is 0.", "Solve −2x + 30 = 0."],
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
        name="two_bends",
        answer="outputs = [2 * max(0, x - 1) - 3 * max(0, x - 4) for x in (0, 3, 6)]",
        mistakes=[
            Mistake(
                "no_activation",
                "A ReLU whose input is negative gives 0, not a negative number.",
                "[2 * (x - 1) - 3 * (x - 4) for x in (0, 3, 6)]",
            ),
            Mistake("sign", "The second neuron's weight is negative.", Edit("- 3 *", "+ 3 *")),
            Mistake(
                "first_switched_off",
                "The first neuron stays on after the second one starts. Add both.",
                "[0, 4, -6]",
            ),
        ],
        hints=[
            "For each x, work out the two ReLUs first. Any negative input gives 0.",
            "At x = 6 the ReLUs give 5 and 2. Multiply those by 2 and by −3, and add.",
        ],
        why="The output is flat until x = 1, and rises with slope 2 until x = 4. After that both "
        "neurons are on, and the slope is 2 − 3 = −1.",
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
