// Saves each change as it is made, and swaps in the pages that the server writes.

const TYPING_PAUSE = 400; // milliseconds
/** @returns {any} */
const one = (selector) => document.querySelector(selector);
/** @returns {any[]} */
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const unsaved = () => all("[data-action]:is(input, textarea)").filter(isEdited);
const isEdited = (box) =>
  box.type === "checkbox" ? box.checked !== box.defaultChecked : box.value !== box.defaultValue;

let steps = Promise.resolve();
let failures = 0;
let typing = 0;
/** @type {string | null} What is typed between C and the comment box being ready. */
let early = null;

/** Steps run in order, so quick key presses are kept. A failure cancels those behind it. */
function inTurn(step) {
  const failuresBefore = failures;
  steps = steps
    .then(() => failures === failuresBefore && step())
    .catch((error) => {
      failures += 1;
      early = null;
      say(`Not saved: ${error.message}`, true);
    });
}

function say(text, hasFailed = false) {
  one("#status").textContent = text;
  one("#status").classList.toggle("failed", hasFailed);
}

async function request(address, options = {}) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("course mark has stopped. Start it again, and open the address it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function send(change) {
  const { who, version, question, label } = one("main").dataset;
  const body = JSON.stringify({ who, version, question, ...change });
  await request(".", { method: "POST", body, keepalive: true });
  say(`Saved: ${label}.`);
}

async function saveBoxes() {
  for (const box of unsaved()) {
    const { name, checked, defaultValue: was } = box;
    const value = box.type === "checkbox" ? (checked ? "yes" : "") : box.value;
    await send({ action: box.dataset.action, name, value, was });
    if (box.type === "checkbox") box.defaultChecked = checked;
    else box.defaultValue = value;
  }
}

async function fetchPage(address) {
  return new DOMParser().parseFromString(await request(address), "text/html");
}

async function go(address) {
  await saveBoxes();
  const page = await fetchPage(address);
  await saveBoxes(); // whatever was typed while it loaded
  for (const details of all("details", page)) {
    details.open = one(`#${details.id}`)?.open ?? details.open;
  }
  one("main").replaceWith(all("main", page)[0]);
  history.replaceState(null, "", one("main").dataset.here);
}

/** Show what is saved, without disturbing a box that is being typed in. */
async function refresh() {
  await saveBoxes();
  const { here, version } = one("main").dataset;
  const page = await fetchPage(here);
  const isSame = all(".item", page).length === all(".item").length;
  if (!isSame || all("main", page)[0].dataset.version !== version) return go(here);
  for (const part of all("[data-live]", page)) {
    const old = document.getElementById(part.id);
    if (old?.innerHTML !== part.innerHTML) old?.replaceWith(part);
  }
  for (const fresh of all("[data-action]:is(input, textarea)", page)) {
    const box = one(`#${CSS.escape(fresh.id)}`);
    if (!box || isEdited(box)) continue;
    if (box.type === "checkbox") box.checked = box.defaultChecked = fresh.checked;
    else if (box !== document.activeElement) box.value = box.defaultValue = fresh.value;
  }
}

async function accept() {
  if (!one("#accept")) return;
  await saveBoxes();
  await send({ action: one("#accept").dataset.action, value: "yes" });
  await go(one("main").dataset.onward);
}

async function tick(number, stays) {
  const box = all("[data-action=tick]")[number - 1];
  if (!box) return;
  box.checked = !box.checked;
  await (stays || !box.checked ? refresh() : go(one("main").dataset.onward));
}

function startComment() {
  const box = one("#comment");
  box?.focus();
  box?.setRangeText(early, box.value.length, box.value.length, "end");
  early = null;
  return saveBoxes();
}

function stepFor(event) {
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
  const link = { ArrowLeft: "#previous", ArrowRight: "#following" }[event.key];
  if (link) return () => one(link) && go(one(link).href);
  if (digit) return () => tick(Number(digit[1]), event.shiftKey);
  if (event.key === "Enter" && !event.target.matches("a, button, summary")) return accept;
  if (event.key.toLowerCase() === "c" && !event.repeat) {
    early = "";
    return startComment;
  }
}

document.addEventListener("keydown", (/** @type {any} */ event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (early !== null) {
    early = key === "Backspace" ? early.slice(0, -1) : early + (key.length === 1 ? key : "");
    return event.preventDefault();
  }
  if (target.matches("textarea, input:not([type=checkbox])")) {
    const isDone = key === "Enter" && !event.shiftKey && !target.form;
    if (!isDone && key !== "Escape") return;
    event.preventDefault();
    target.blur();
    if (isDone && target.id === "typed") inTurn(accept);
    return;
  }
  if (key === "Escape") target.blur(); // closes an enlarged figure
  const step = stepFor(event);
  if (!step) return;
  event.preventDefault();
  if (!event.repeat) inTurn(step); // a key held down must not mark the class
});

document.addEventListener("click", (/** @type {any} */ event) => {
  const control = event.target.closest("a, button[data-action]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.href) inTurn(() => go(control.href));
  else if (control.id === "accept") inTurn(accept);
  else inTurn(() => send({ action: control.dataset.action }).then(refresh));
});

document.addEventListener("submit", (/** @type {any} */ event) => {
  event.preventDefault();
  const item = Object.fromEntries(new FormData(event.target));
  inTurn(() => send({ action: "new item", ...item }).then(refresh));
});

document.addEventListener("input", (/** @type {any} */ event) => {
  clearTimeout(typing);
  if (event.target.id === "comment") typing = setTimeout(() => inTurn(saveBoxes), TYPING_PAUSE);
});

document.addEventListener("change", () => inTurn(refresh));
// A box that was filled in before it had the focus reports no change.
document.addEventListener("focusout", () => unsaved().length && inTurn(refresh));
addEventListener("focus", () => inTurn(refresh)); // another tab may have marked meanwhile
addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
history.replaceState(null, "", one("main").dataset.here);
