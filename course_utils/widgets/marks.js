// Draws marks as SVG. Sizes are in points, as in matplotlib, which draws the still picture.
const DASHES = { solid: [], dashed: [3.7, 1.6], dotted: [1, 1.65] };

/** @type {Record<string, (r: number) => string>} Each starts from the point's centre. */
const SHAPES = {
  o: (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  D: (r) => `m${-1.4 * r} 0l${1.4 * r} ${-1.4 * r} ${1.4 * r} ${1.4 * r} ${-1.4 * r} ${1.4 * r}z`,
  x: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  "+": (r) => `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}`,
};

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Mark} mark @param {(number[] | null)[]} places in the SVG's units; null lifts the pen */
export function drawMark(mark, places) {
  const spots = places.map((place) => place?.map((length) => length.toFixed(2)).join(" "));
  const joined = () => spots.map((spot, i) => (spot ? (spots[i - 1] ? "L" : "M") + spot : ""));
  switch (mark.kind) {
    case "line":
      return svg("path", {
        d: joined().join(""),
        fill: "none",
        stroke: mark.colour,
        "stroke-width": mark.width,
        "stroke-dasharray": DASHES[mark.style].map((dash) => dash * mark.width).join() || "none",
      });
    case "area":
      return svg("path", {
        d: `${joined().join("")}z`,
        fill: mark.colour,
        stroke: mark.colour,
        "fill-opacity": mark.opacity,
      });
    case "points": {
      const shape = SHAPES[mark.shape](mark.size / 2);
      return svg("path", {
        d: spots.map((spot) => (spot ? `M${spot}${shape}` : "")).join(""),
        ["x+".includes(mark.shape) ? "stroke" : "fill"]: mark.colour,
        "stroke-width": 1.5,
        opacity: mark.opacity,
      });
    }
    case "text": {
      const [x, y] = places[0] ?? [0, 0];
      const lines = mark.text.split("\n").map((line, index, all) => {
        const below = 13 * (index - (all.length - 1) / 2) + 4;
        return svg("tspan", { x, y: y + below }, new Text(line));
      });
      const look = { fill: mark.colour, "text-anchor": mark.anchor, "font-size": 11 };
      return svg("text", look, ...lines);
    }
    default:
      return svg("g");
  }
}

/** A small sample of a mark, for the legend. @param {Mark} mark */
export function swatch(mark) {
  const box = [0, 4, 20, 4, 20, 12, 0, 12];
  const numbers = mark.kind === "area" ? box : mark.kind === "line" ? [0, 8, 20, 8] : [10, 8];
  const places = numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
  return svg("svg", { viewBox: "0 0 20 16", "aria-hidden": "true" }, drawMark(mark, places));
}
