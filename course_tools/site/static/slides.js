// Fonts differ from one computer to the next, so each slide is fitted where it is shown.
const LARGEST = 36;
const COMFORTABLE = 28;
const LAST_RESORT = 12;

function shrinkToFit(body, smallest) {
  const spills = (box) => box.scrollWidth > box.clientWidth + 1;
  for (let size = LARGEST; size >= smallest; size -= 2) {
    body.style.fontSize = `${size}px`;
    const boxes = [body, ...body.querySelectorAll(".course-table, .course-output")];
    if (body.scrollHeight <= body.clientHeight + 1 && !boxes.some(spills)) return true;
  }
  return false;
}

function fit(body) {
  if (shrinkToFit(body, COMFORTABLE)) return;
  body.classList.add("may-wrap");
  shrinkToFit(body, LAST_RESORT);
}

/** A live quiz or explorer grows as it replies. It is scaled, so that nothing in it moves. */
function keepInside(holder) {
  const body = holder.closest(".body");
  new ResizeObserver(() => {
    const room = body.clientHeight - holder.offsetTop;
    holder.style.scale = String(Math.min(1, room / (holder.offsetHeight || 1)));
  }).observe(holder);
  // Keys and swipes are for the controls, not for turning the slide.
  holder.dataset.preventSwipe = "";
}

document.addEventListener("course-live", () => {
  for (const picture of document.querySelectorAll("[data-kind=explorer] .answer")) picture.remove();
  for (const holder of document.querySelectorAll(".course-live")) keepInside(holder);
});

window.addEventListener("load", async () => {
  await MathJax.startup.promise;
  for (const slide of document.querySelectorAll(".slides > section")) {
    slide.setAttribute("style", "display: block");
    for (const body of slide.querySelectorAll(".body:not(:has(.course-live))")) fit(body);
    slide.removeAttribute("style");
  }
  // The speaker's window lacks the style that hides MathJax's copy for screen readers.
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();
  // Nothing on a slide scrolls, so a table need not take the keyboard's focus.
  for (const box of document.querySelectorAll(".course-table, .course-output")) {
    box.removeAttribute("tabindex");
  }
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controls: true,
    controlsTutorial: false,
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
});
