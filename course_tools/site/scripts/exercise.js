// An exercise or a practice problem: a text box, Check, and help.
import { button, fillWithWidget, make } from "../../../course_utils/widgets/dom.js";
import { makeEditor } from "./editor.js";
import { cellsAbove, joinCell, splitCell } from "./notebook.js";
import { doneMark, failure, showNotice, showOutputs, showReply } from "./outputs.js";
import { askPython } from "./python.js";
import { load, save, watch } from "./store.js";

const STOPPED =
  "Stopped. Look for a loop that never ends, here or in an earlier answer. Your work is kept.";

/**
 * @param {string} name as `check` knows it @param {string} given its cell in the notebook
 * @param {string} key what the answer is saved under
 * @param {() => object} context what else Python must be told
 */
export function answerForm(name, given, key, context = () => ({})) {
  const { blanks } = splitCell(given);
  const { box, set } = makeEditor(`Your code for ${name.replaceAll("_", " ")}`, check);
  const verdict = make("div", { role: "status" });
  const [hints, solution] = [0, 1].map(() => make("div", { ariaLive: "polite" }));
  const stop = button("Stop", () => running?.abort());
  /** @type {AbortController | null} */
  let running = null;
  let hintsShown = 0;

  async function check() {
    if (running) return;
    const code = box.value;
    running = new AbortController();
    stop.hidden = false;
    showNotice(verdict, "Working…");
    // Later exercises must not run this code, unless it comes to an end.
    save(`unfinished ${key}`, code);
    try {
      const cell = { given, typed: joinCell(given, code) };
      const request = { kind: "check", name, cell, above: cellsAbove(name), ...context() };
      const { outputs } = await askPython(request, running.signal);
      save(`unfinished ${key}`, null);
      showOutputs(verdict, outputs);
      if (box.value !== code) showNotice(verdict, "You have changed your code. Press Check again.");
    } catch (error) {
      showNotice(verdict, running.signal.aborted ? STOPPED : failure(error));
    }
    running = null;
    if (document.activeElement === stop) box.focus();
    stop.hidden = true;
  }

  function restore() {
    set(load(`answer ${key}`) ?? blanks);
    verdict.replaceChildren();
  }

  function clear() {
    save(`answer ${key}`, null);
    restore();
    hintsShown = 0;
    for (const help of [hints, solution]) help.replaceChildren();
  }

  box.addEventListener("input", () => {
    save(`answer ${key}`, box.value === blanks ? null : box.value);
    // A tick belongs to the code that earned it. Advice stays, to work from.
    if (verdict.textContent?.includes("✓ Correct")) verdict.replaceChildren();
  });
  watch(`answer ${key}`, restore);
  restore();
  stop.hidden = true;
  const send = button("Check", check);
  send.classList.add("course-main");
  const buttons = make(
    "div",
    {},
    send,
    stop,
    button("Hint", () =>
      showReply(hints, { kind: "hint", name, step: ++hintsShown, ...context() }),
    ),
    button("Solution", () => showReply(solution, { kind: "solution", name, ...context() })),
    button("Reset", () => {
      box.select();
      document.execCommand("insertText", false, blanks); // so that Ctrl+Z brings the answer back
    }),
  );
  return { parts: [box, buttons, verdict, hints, solution], buttons, clear };
}

/** @param {Element} element @param {string} name @param {string} given */
export function mountExercise(element, name, given) {
  const { parts, buttons } = answerForm(name, given, name);
  buttons.append(doneMark(name));
  fillWithWidget(element, "course-answer", ...parts);
}
