// Takes the place of Sphinx's search, which finds only whole pages. The index is from search.py.
document.addEventListener("DOMContentLoaded", async () => {
  const list = document.getElementById("search-results");
  const query = new URLSearchParams(location.search).get("q");
  if (!list || !query) return;
  const MOST_RESULTS = 40;
  const EXCERPT = 240; // characters
  /** "R²", "R^2", "R squared" and "r2" are one word, as are "standardise" and "standardize". */
  const words = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}^]/gu, "")
      .replace(/\br[ -]squared\b/g, "r2")
      .replace(/iz(?=e|ing|ation)/g, "is")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = (word) => (word.length > 4 ? word.replace(/(ing|ed|es|s|e)$/, "") : word);
  const wanted = words(query).map(stem);
  const fits = (word, one) => (one.length < 3 ? word === one : word.startsWith(one));
  const isHit = (piece) => words(piece).some((word) => wanted.some((one) => fits(word, one)));
  const holdsAll = (text) => {
    const held = words(text);
    return wanted.every((one) => held.some((word) => fits(word, one)));
  };
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  function excerpt(text) {
    const pieces = text.split(" ");
    const first = Math.max(0, pieces.findIndex(isHit) - 14);
    const shown = pieces.slice(first).join(" ").slice(0, EXCERPT).split(" ");
    const isCut = first + shown.length < pieces.length;
    const marked = shown
      .slice(0, isCut ? -1 : undefined)
      .flatMap((piece) => [isHit(piece) ? make("mark", {}, piece) : piece, " "]);
    return make("p", { className: "context" }, first ? "… " : "", ...marked, isCut ? "…" : "");
  }

  await new Promise((onload) =>
    document.head.append(make("script", { src: "passages.js", onload })),
  );
  const sections = new Map();
  for (const [href, page, heading, text] of wanted.length ? coursePassages : []) {
    const title = heading ? `${page}: ${heading}` : page;
    if (!holdsAll(`${heading} ${text}`)) continue;
    const score = 4 * Number(holdsAll(heading)) + 3 * Number(href.startsWith("glossary"));
    if (!sections.has(title) || (!holdsAll(sections.get(title).text) && holdsAll(text))) {
      sections.set(title, { href, title, text, score });
    }
  }
  const found = [...sections.values()].sort((one, other) => other.score - one.score);
  const items = found
    .slice(0, MOST_RESULTS)
    .map(({ href, title, text }) => make("li", {}, make("a", { href }, title), excerpt(text)));
  const more = found.length > MOST_RESULTS ? ` The first ${MOST_RESULTS} are shown.` : "";
  const summary = `Search finished. Places found: ${found.length}.${more}`;
  for (const box of document.getElementsByName("q")) box.setAttribute("value", query);
  const results = [
    make("p", { role: "status" }, summary),
    make("ul", { className: "search" }, ...items),
  ];
  list.append(...results);
});
