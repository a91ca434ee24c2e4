"""One pass through a served lesson in Firefox."""

from course_utils.catalog import find_exercise, find_lesson, find_question
from tests.support.firefox import firefox

HELPERS = """
  const $ = selector => document.querySelector(selector);
  const until = async find => {
    while (!find()) await new Promise(wake => setTimeout(wake, 50));
    return find();
  };
  const press = (part, label) =>
    [...part.querySelectorAll("button")].find(button => button.textContent === label).click();
  const box = await until(() => $("#exercise-mean_of_squares textarea"));
  const exercise = $("#exercise-mean_of_squares"), quiz = $("[data-name=name_error]");
"""
WORK = """
  const seen = { verdicts: [] };
  for (const code of given.answers) {
    box.value = code;
    box.dispatchEvent(new Event("input"));
    press(exercise, "Check");
    const reply = exercise.querySelector("[role=status]");
    await until(() => reply.textContent !== "Working…");
    seen.verdicts.push(reply.textContent);
  }
  quiz.querySelectorAll("input")[given.option].click();
  press(quiz, "Check answer");
  seen.verdicts.push(await until(() => quiz.querySelector(".course-panel")?.textContent));

  const explorer = $("[data-live=explorer]");
  explorer.querySelector("input").click();
  press(explorer, "Commit to my prediction");
  const drawn = () => explorer.querySelector(".course-picture").innerHTML, before = drawn();
  explorer.querySelector(".course-handle")
    .dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true }));
  await until(() => drawn() !== before);
  seen.spill = document.documentElement.scrollWidth - innerWidth;
  return seen;
"""
LOOK_AGAIN = 'return [box.value, exercise.querySelector(".course-done").textContent];'


def test_a_lesson_runs_in_firefox(host):
    address = f"{host.root}{find_lesson('start_here').notebook}.html"
    right = find_exercise("mean_of_squares").code
    answers = ["def mean_of_squares(x):\n    return np.sum(x**2)", right]
    given = {"answers": answers, "option": min(find_question("name_error").key)}
    with firefox() as tab:
        tab.goto(address)
        seen = tab.evaluate(f"async given => {{{HELPERS}{WORK}}}", given)
        assert [verdict[0] for verdict in seen["verdicts"]] == ["✗", "✓", "✓"], seen
        assert seen["spill"] <= 0
        tab.goto(address)
        assert tab.evaluate(f"async () => {{{HELPERS}{LOOK_AGAIN}}}") == [right, "✓ Done"]
