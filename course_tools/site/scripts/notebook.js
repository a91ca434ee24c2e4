// The lesson as a notebook: its cells with the learner's answers in, to run or to download.
import { make } from "../../../course_utils/widgets/dom.js";
import { ROOT } from "./root.js";
import { load } from "./store.js";

/** @returns {{file: string, cells: {given: string, name?: string, runs: boolean}[]}} */
const lesson = () => JSON.parse(document.getElementById("course-notebook")?.textContent ?? "");

/** An exercise's cell is what the learner types, then its check. */
export function splitCell(/** @type {string} */ given) {
  const start = given.lastIndexOf("\n") + 1;
  return { blanks: given.slice(0, start).trimEnd(), check: given.slice(start) };
}

/** @param {string} given @param {string} code */
export function joinCell(given, code) {
  const { blanks, check } = splitCell(given);
  const opening = check.split(",")[0].replace(/"/g, "'");
  const hasCheck = code.split("\n").some((line) => line.replace(/"/g, "'").startsWith(opening));
  return hasCheck ? code.trimEnd() : code.trimEnd() + given.slice(blanks.length);
}

/** @param {string} exercise */
export function cellsAbove(exercise) {
  const { cells } = lesson();
  const place = cells.findIndex((cell) => cell.name === exercise);
  return cells.slice(0, Math.max(place, 0)).map(({ given, name, runs }) => {
    const code = name ? load(`answer ${name}`) : null;
    const isUsable = code !== null && code !== load(`unfinished ${name}`);
    return { given, runs, typed: isUsable ? joinCell(given, code) : null };
  });
}

export async function downloadNotebook() {
  const { file } = lesson();
  const response = await fetch(new URL(`notebooks/${file}`, ROOT), { cache: "no-cache" });
  if (!response.ok) throw new Error(`The site no longer has ${file}. Reload this page.`);
  const notebook = await response.json();
  for (const cell of notebook.cells.filter((one) => one.cell_type === "code")) {
    const given = [cell.source].flat().join("");
    const name = splitCell(given).check.match(/^check\("(\w+)"/)?.[1];
    const code = name ? load(`answer ${name}`) : null;
    if (code !== null) cell.source = joinCell(given, code).split(/(?<=\n)/);
  }
  const content = new Blob([`${JSON.stringify(notebook, null, 1)}\n`], {
    type: "application/x-ipynb+json",
  });
  make("a", { href: URL.createObjectURL(content), download: file }).click();
}
