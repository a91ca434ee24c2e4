// The review that opens a lesson, the practice that closes it, and the table of progress.
import { button, fillWithWidget, make } from "../../../course_utils/widgets/dom.js";
import { answerForm } from "./exercise.js";
import { showReply } from "./outputs.js";
import { loadData, save, watch } from "./store.js";

/** @param {Element} element @param {string} slot "review" or "practice" @param {string} lesson */
export function mountProblem(element, slot, lesson) {
  const key = `${slot} ${lesson}`;
  const given = `${slot}_answer = ...\n\ncheck("${slot}", ${slot}_answer)`;
  /** @type {{skill: string, seed: number} | null} */
  let problem = null;
  const { parts, clear } = answerForm(slot, given, key, () => ({ problem }));
  const question = make("div", { ariaLive: "polite" });
  const form = make("div", { hidden: true }, ...parts);

  /** @param {string | undefined} topic @param {typeof problem} saved */
  async function show(topic, saved = null) {
    form.hidden = true;
    const reply = await showReply(question, { kind: "problem", name: slot, topic, problem: saved });
    problem = reply?.problem ?? null;
    if (!problem) return;
    if (problem.seed !== saved?.seed) clear();
    save(`problem ${key}`, JSON.stringify(problem));
    form.hidden = false;
    fresh.textContent = "New problem";
    alike.hidden = false;
  }

  const fresh = button(slot === "review" ? "Start the review" : "Start practising", () =>
    show(lesson),
  );
  const alike = button("Another like it", () => show(problem?.skill));
  alike.hidden = true;
  fillWithWidget(element, "course-answer", question, form, make("div", {}, fresh, alike));
  const restore = () => loadData(`problem ${key}`) && show(lesson, loadData(`problem ${key}`));
  watch(`problem ${key}`, restore);
  restore();
}

/** @param {Element} element */
export function mountProgress(element) {
  const table = make("div", { className: "course-table", tabIndex: 0, hidden: true });
  const show = () => {
    table.hidden = false;
    showReply(table, { kind: "progress" });
  };
  watch("log", () => table.hidden || show());
  fillWithWidget(element, "course-progress", button("Show my progress", show), table);
}
