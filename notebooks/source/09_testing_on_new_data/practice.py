from course_utils.checking import Mistake
from course_utils.learning import Calculation, Claim, Judgement

SKILLS = [
    Calculation(
        name="pick_by_folds",
        follows=["choose_by_folds"],
        title="Choose a model from its folds",
        draw=lambda r: dict(
            train_a=r.randint(24, 30),
            train_b=r.randint(16, 22),
            train_c=r.randint(4, 12),
            folds_a=r.randint(30, 48, 3),
            folds_b=r.randint(26, 46, 3),
            folds_c=r.randint(45, 80, 3),
        ),
        ask="Model A has a training MSE of {train_a}, and MSEs of {folds_a} on three held-out "
        "folds. Model B has {train_b}, and {folds_b}. Model C has {train_c}, and {folds_c}. "
        "Choose the model for new rows. What is its cross-validated MSE?",
        answer="""
            mean_a = np.mean(folds_a)
            mean_b = np.mean(folds_b)
            mean_c = np.mean(folds_c)
            answer = min(mean_a, mean_b, mean_c)
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "training_score",
                "That is a score on the rows that the model was fitted to.",
                "train_a",
                "train_b",
                "train_c",
            ),
            Mistake(
                "chosen_by_training", "That model is best only on its own training rows.", "mean_c"
            ),
            Mistake(
                "best_fold",
                "One fold can be lucky. Use the mean of them all.",
                "min(folds_a.min(), folds_b.min())",
            ),
            Mistake(
                "runner_up", "Another model has a lower mean over its folds.", "max(mean_a, mean_b)"
            ),
        ],
        hints=["Only rows that a model has not seen say how it predicts."],
        why="Compare the means over the held-out folds. A training score rewards memorising.",
    ),
    Judgement(
        name="test_it_fairly",
        follows=["find_the_leaks"],
        title="Design a fair test",
        draw=lambda r: dict(shops=r.randint(12, 60), weeks=r.randint(60, 200), k=r.randint(20, 80)),
        ask="A table has the weekly sales of {shops} shops for {weeks} weeks, sorted by shop. "
        "Some cells are empty. Which claims about testing a model on it hold?",
        claims=[
            Claim(
                "To judge it for a new shop, each shop's rows must stay in one fold.",
                True,
                "groups_split",
                "Otherwise the model has already met the shop.",
            ),
            Claim(
                "To judge it for next month, shuffled folds are a fair test.",
                False,
                "future_leaks",
                "They train on weeks that come after those tested.",
            ),
            Claim(
                "`cross_val_score` shuffles the rows unless you tell it not to.",
                False,
                "unshuffled",
                "By default it cuts the rows in their order.",
            ),
            Claim(
                "Gaps should be filled with values learned from the training folds alone.",
                True,
                "leak_in_preparation",
                "A pipeline does that afresh in each fold.",
            ),
            Claim(
                "That week's till receipts are a fair feature for forecasting its sales.",
                False,
                "target_leaks",
                "They are not known until the week is over.",
            ),
            Claim(
                "The best test score among {k} models is a fair estimate for the winner.",
                False,
                "test_reused",
                "The winner was partly lucky on that test.",
            ),
            Claim(
                "Two models must be scored on the same rows.",
                True,
                "different_rows",
                "Other rows may simply be easier.",
            ),
            Claim(
                "Adding a feature cannot raise least squares' error on the same training rows.",
                True,
                "training_score",
                "It could always give that feature a weight of 0.",
            ),
        ],
        hints=["A fair test copies the real job. What will be known when the model is used?"],
    ),
]
