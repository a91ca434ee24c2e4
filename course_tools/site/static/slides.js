// Fonts differ from one computer to the next, so each slide is fitted where it is shown.
const LARGEST = 36;
const COMFORTABLE = 28;
const LAST_RESORT = 12;

function shrinkToFit(body, smallest) {
  const spills = (box) => box.scrollWidth > box.clientWidth + 1;
  for (let size = LARGEST; size >= smallest; size -= 2) {
    body.style.fontSize = `${size}px`;
    const boxes = [body, ...body.querySelectorAll("[tabindex]")];
    if (body.scrollHeight <= body.clientHeight + 1 && !boxes.some(spills)) return true;
  }
  return false;
}

function fit(body) {
  const blanksFirst = [...body.querySelectorAll(".blanks"), ...body.querySelectorAll(".spare")];
  for (const spare of blanksFirst) {
    if (shrinkToFit(body, COMFORTABLE)) return;
    spare.remove();
  }
  if (shrinkToFit(body, COMFORTABLE)) return;
  body.classList.add("may-wrap");
  shrinkToFit(body, LAST_RESORT);
}

window.addEventListener("load", async () => {
  await MathJax.startup.promise;
  for (const slide of document.querySelectorAll(".slides > section")) {
    slide.style.display = "block";
    fit(slide.querySelector(".body"));
    slide.style.display = "";
  }
  // The speaker's window lacks the style that hides MathJax's copy for screen readers.
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();
  // Nothing on a slide scrolls, so nothing needs to take the keyboard's focus.
  for (const box of document.querySelectorAll(".slides [tabindex]")) box.removeAttribute("tabindex");
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controls: false,
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
});
