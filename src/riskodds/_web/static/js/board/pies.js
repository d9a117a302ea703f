/** A stage's pie: a wedge for each ending, clockwise from the attacker's best. */

/** @import { Stage } from "../answers.js" */
/** @import { Point } from "../types.js" */
import { svg } from "../dom.js";

export const OUTER = 35;
const INNER = 20;
const TOO_THIN = 2e-4;
const TOO_THIN_TO_OUTLINE = 0.008;

/** Returns the pattern of stripes that the style sheet fills some wedges with. */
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
 * Returns the pie of the stage with this index in the path.
 * @param {Stage} stage
 * @param {number} index
 * @param {Point} centre
 * @param {number} grow
 */
export function drawPie({ name, wedges }, index, { x, y }, grow) {
  let start = 0;
  const paths = wedges.map(({ kind, chance }, wedge) => {
    const outline = sector(start, start + chance);
    start += chance;
    const hasNoOutline = chance < TOO_THIN_TO_OUTLINE || chance > 1 - TOO_THIN;
    return (
      chance > TOO_THIN &&
      svg("path", {
        class: kind,
        d: outline,
        "data-wedge": wedge,
        "stroke-opacity": hasNoOutline && "0",
      })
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
 * Returns the SVG path of a wedge. Its angles are in turns, clockwise from the top.
 * @param {number} from
 * @param {number} to
 */
function sector(from, to) {
  // Each arc is drawn in halves, since one arc cannot make a full circle.
  const middle = (from + to) / 2;
  /** @param {number} turns */
  const outerArcTo = (turns) => `A${OUTER} ${OUTER} 0 0 1 ${pointAt(turns, OUTER)}`;
  /** @param {number} turns */
  const innerArcTo = (turns) => `A${INNER} ${INNER} 0 0 0 ${pointAt(turns, INNER)}`;
  const outerEdge = `M${pointAt(from, OUTER)}${outerArcTo(middle)}${outerArcTo(to)}`;
  const innerEdge = `L${pointAt(to, INNER)}${innerArcTo(middle)}${innerArcTo(from)}`;
  return `${outerEdge}${innerEdge}z`;
}

/** @type {(turns: number, radius: number) => string} */
function pointAt(turns, radius) {
  const x = radius * Math.sin(2 * Math.PI * turns);
  const y = -radius * Math.cos(2 * Math.PI * turns);
  return `${x.toFixed(2)} ${y.toFixed(2)}`;
}
