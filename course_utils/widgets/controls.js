import { button, make } from "./dom.js";

const PLAY_INTERVAL = 200; // milliseconds

/** @typedef {ReturnType<typeof makeControl>} Control */

/** A labelled slider or menu. @param {ControlSpec} spec @param {() => void} onChange */
export function makeControl(spec, onChange) {
  const { input, readout, get, set, move } = "options" in spec ? menu(spec) : slider(spec);
  input.addEventListener("input", () => {
    set(get());
    onChange();
  });
  const element = make("label", {}, make("span", {}, spec.label), input, readout);
  /** Returns whether there was room to move. @param {number} steps */
  function step(steps) {
    const before = get();
    move(steps);
    input.dispatchEvent(new Event("input"));
    return get() !== before;
  }
  return { element, get, set, step };
}

/** @param {{low: number, high: number, step: number}} spec */
function slider({ low, high, step }) {
  const input = make("input", { type: "range", min: `${low}`, max: `${high}`, step: `${step}` });
  const readout = make("span", { ariaHidden: "true" });
  const decimals = `${step}`.split(".")[1]?.length ?? 0;
  const numbers = new Intl.NumberFormat("en", { minimumFractionDigits: decimals });
  return {
    input,
    readout,
    get: () => input.valueAsNumber,
    /** @param {number | string} value */
    set(value) {
      input.value = `${value}`;
      readout.textContent = numbers.format(Number(value)).replace("-", "−");
    },
    move: (/** @type {number} */ steps) => {
      input.valueAsNumber += steps * step;
    },
  };
}

/** @param {{options: (number | string)[]}} spec */
function menu({ options }) {
  const input = make("select", {}, ...options.map((option) => new Option(`${option}`)));
  return {
    input,
    readout: "",
    get: () => options[input.selectedIndex],
    /** @param {number | string} value */
    set(value) {
      input.selectedIndex = options.indexOf(value);
    },
    move: (/** @type {number} */ steps) => {
      input.selectedIndex = Math.min(Math.max(input.selectedIndex + steps, 0), options.length - 1);
    },
  };
}

/** Buttons that run a slider forwards. @param {Control} counter */
export function makePlayer(counter) {
  let timer = 0;
  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }
  const rewind = () => counter.step(-Number.MAX_SAFE_INTEGER);
  const play = button("Play", () => {
    if (timer) return pause();
    if (!counter.step(1)) rewind();
    play.textContent = "Pause";
    timer = setInterval(() => (play.isConnected && counter.step(1)) || pause(), PLAY_INTERVAL);
  });
  const pausing = (/** @type {() => void} */ action) => () => {
    pause();
    action();
  };
  const back = button("Back to start", pausing(rewind));
  const step = button(
    "One step",
    pausing(() => counter.step(1)),
  );
  return { element: make("div", {}, back, step, play), pause };
}
