// The cutoffs over time. The axis runs from the lowest cutoff there has been to the highest.
import { paint } from "./colours.js";

const RIGHT = 686;
const DIGIT_WIDTH = 14;

function drawn(name, attributes, words = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = words;
  return element;
}

// Null until there is a cutoff to draw.
export function chart({ history, tiers }) {
  const cutoffs = history.flatMap((row) => row.slice(1)).filter((cutoff) => cutoff !== null);
  if (!cutoffs.length) return null;
  cutoffs.sort((one, other) => one - other);
  const [low, high] = [cutoffs[0], cutoffs.at(-1)];
  const [first, last] = [history[0][0], history.at(-1)[0]];
  const left = 20 + DIGIT_WIDTH * Math.max(low.length, high.length);
  const x = (number) => left + (last > first ? (number - first) / (last - first) : 1) * (RIGHT - left);
  const y = (cutoff) => (high === low ? 100 : 184 - ((cutoff - low) / (high - low)) * 168);
  const marks = [...new Set([low, high])].flatMap((cutoff) => [
    drawn("path", { class: "rule", d: `M${left} ${y(cutoff)}H${RIGHT}` }),
    drawn("text", { x: left - 12, y: y(cutoff) + 8 }, cutoff),
  ]);
  const traces = tiers.map((tier, at) => {
    const steps = history.map(([number, ...row], step) => {
      if (row[at] === null) return "";
      const isJoined = step && history[step - 1][at + 1] !== null;
      return isJoined ? `H${x(number)}V${y(row[at])}` : `M${x(number)} ${y(row[at])}h0`;
    });
    return paint(drawn("path", { class: "trace", d: steps.join("") }), tier.colour);
  });
  const svg = drawn("svg", { class: "chart", viewBox: "0 0 700 200" });
  svg.append(...marks, ...traces);
  return svg;
}
