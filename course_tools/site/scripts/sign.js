// The corner of the screen that tells how Python is getting on.
import { button, make } from "../../../course_utils/widgets/dom.js";

const state = make("div", { role: "status" });
const warning = make("div", { role: "alert" });
const bar = make("progress", { ariaLabel: "Loading", hidden: true });

export function mountSign() {
  document.body.append(make("div", { className: "course-sign" }, state, bar, warning));
}

/** @param {string} name @param {string} words @param {Node[]} more */
function show(name, words, ...more) {
  const { dataset } = document.documentElement;
  if (dataset.python !== name) dataset.python = name; // each write restyles the whole page
  bar.hidden = name !== "loading";
  if (state.textContent !== words) state.replaceChildren(...(words ? [words, ...more] : []));
}

/** @param {string} what @param {number} share */
export function showLoading(what, share) {
  show("loading", `${share < 1 ? "Loading" : "Starting"} ${what}…`);
  bar.value = 0.8 * share; // starting takes the rest
}

export const showReady = () => show("ready", "");

/** @param {() => void} retry */
export function showFailure(retry) {
  show(
    "failed",
    "Python did not load. The answers are folded under each question. ",
    button("Try again", retry),
  );
}

/** @param {string} words */
export function warn(words) {
  if (warning.textContent !== words) warning.textContent = words;
}
