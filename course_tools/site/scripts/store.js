// What the learner has typed and done, kept in this browser. It is filed under the site's path and
// each exercise's name, so it outlasts renumbering, and two courses on one host stay apart.
import { ROOT } from "./root.js";
import { warn } from "./sign.js";

const PREFIX = `course ${ROOT.pathname} `;
/** What the browser refused to keep. It lasts as long as the page does. */
const unsaved = new Map();
/** @type {((key: string) => void)[]} */
const listeners = [];

/** @param {string} key @returns {string | null} */
export function load(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} text null forgets it */
export function save(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    warn("This browser is not saving your work. Press Download my notebook before you leave.");
  }
}

/** @param {string} key */
export function loadData(key) {
  try {
    return JSON.parse(load(key) ?? "null");
  } catch {
    return null;
  }
}

/** Each addition has a key of its own, so that two tabs cannot write over each other. */
export function addToLog(/** @type {string} */ lines) {
  save(`log ${Date.now()} ${Math.random()}`, lines);
  for (const listener of listeners) listener("log");
}

/** The same lines as a work folder's .course-progress.jsonl holds. */
export function readLog() {
  const keys = [...unsaved.keys()];
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.push(...ours.map((key) => key.slice(PREFIX.length)));
  } catch {} // `save` has said so, or will
  return keys
    .filter((key) => key.startsWith("log "))
    .sort()
    .map(load)
    .join("");
}

/** Hear when another tab changes `key`. "log" is heard from this tab too. */
export function watch(/** @type {string} */ key, /** @type {() => void} */ onChange) {
  listeners.push((changed) => changed === key && onChange());
}

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  const changed = key.slice(PREFIX.length).replace(/^log .*/, "log");
  for (const listener of listeners) listener(changed);
});
