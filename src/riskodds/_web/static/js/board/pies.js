/** A stage's pie: a wedge for each ending, clockwise from the attacker's best. */

/** @import { Stage } from "../answers.js" */
/** @import { Point } from "../types.js" */
import { svg } from "../dom.js";

export const OUTER = 35;
const INNER = 20;
const TOO_THIN = 2e-4;
const TOO_THIN_TO_OUTLINE = 0.008;

export const hatch = () =>
  svg(
    "pattern",
    {
      id: "hatch",
      width: 4,
      height: 4,
      patternUnits: "userSpaceOnUse",
      patternTransform: "rotate(45)",
    },
    svg("rect", { width: 4, height: 4 }),
    svg("path", { d: "M2 0v4" }),
  );

/**
 * @param {Stage} stage
 * @param {number} index
 * @param {Point} centre
 * @param {number} grow
 */
export function drawPie({ name, wedges }, index, { x, y }, grow) {
  let start = 0;
  const paths = wedges.map(({ kind, chance }, wedge) => {
    const d = sector(start, start + chance);
    start += chance;
    const plain = chance < TOO_THIN_TO_OUTLINE || chance > 1 - TOO_THIN;
    return (
      chance > TOO_THIN &&
      svg("path", { class: kind, d, "data-wedge": wedge, "stroke-opacity": plain && "0" })
    );
  });
  const attributes = {
    transform: `translate(${x} ${y}) scale(${grow})`,
    "data-name": name,
    "data-stage": index,
  };
  return svg("g", attributes, svg("circle", { class: "plate", r: OUTER + 1.2 }), ...paths);
}

/**
 * Each arc is drawn in halves, since one arc cannot make a full circle.
 * @param {number} from In turns.
 * @param {number} to
 */
function sector(from, to) {
  /** @type {(turns: number, radius: number) => string} */
  const at = (turns, radius) =>
    `${(radius * Math.sin(2 * Math.PI * turns)).toFixed(2)} ${(-radius * Math.cos(2 * Math.PI * turns)).toFixed(2)}`;
  /** @type {(radius: number, sweep: number, end: number) => string} */
  const arc = (radius, sweep, end) =>
    [(from + to) / 2, end]
      .map((turns) => `A${radius} ${radius} 0 0 ${sweep} ${at(turns, radius)}`)
      .join("");
  return `M${at(from, OUTER)}${arc(OUTER, 1, to)}L${at(to, INNER)}${arc(INNER, 0, from)}z`;
}
