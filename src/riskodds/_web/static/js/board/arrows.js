/** Arrows from one marker to the next. */

/** @import { Layout, Point } from "../types.js" */
import { svg } from "../dom.js";
import { along, bowed, distance, wayRound } from "./layout.js";

/** @typedef {Point & {radius: number}} Disc */

const BOWS = [0, 30, -30, 60, -60, 90, -90, 125, -125, 165, -165, 210, -210];
const STEP = 4; // Between the points of a spine.
const HEAD = 14;
const SHORTEST = 46; // Enough for a head, and a shaft whose dashes can be told from dots.

/**
 * The line that an arrow takes; or two, off each side of the map, if it goes round the world.
 * @param {Layout} layout
 * @param {[Disc, Disc]} ends
 * @param {Disc[]} obstacles Markers, and the points of earlier arrows.
 * @param {number} grow
 * @returns {Point[][]}
 */
export function route(layout, [from, to], obstacles, grow) {
  const edges = wayRound(layout, from, to)?.map((edge) => ({ ...edge, radius: 0 }));
  const legs = edges
    ? [
        [from, edges[0]],
        [edges[1], to],
      ]
    : [[from, to]];
  return legs.map(([a, b]) => clearest(a, b, obstacles, grow)).filter(({ length }) => length > 2);
}

/**
 * Of several curves, the straightest that is long enough to be seen and keeps clear of the rest.
 * @param {Disc} from
 * @param {Disc} to
 * @param {Disc[]} obstacles
 * @param {number} grow
 */
function clearest(from, to, obstacles, grow) {
  const span = distance(from, to);
  const near = obstacles.filter(
    (one) => one !== from && one !== to && distance(one, from) + distance(one, to) < span + 220,
  );
  /** @type {{spine: Point[], cost: number}} */
  let best = { spine: [], cost: Infinity };
  for (const bow of BOWS) {
    if (best.cost <= Math.abs(bow) / 10) break; // The bow alone would cost more.
    const control = bowed(from, to, bow);
    const steps = Math.ceil((span + Math.abs(bow)) / STEP);
    const spine = Array.from({ length: steps + 1 }, (_, i) =>
      along(from, control, to, i / steps),
    ).filter((point) => [from, to].every((end) => distance(point, end) > end.radius + 2));
    const length = spine.reduce((sum, point, i) => sum + distance(point, spine[i - 1] ?? point), 0);
    const covered = spine.filter((point) =>
      near.some((one) => distance(point, one) < one.radius + 3),
    );
    const short = Math.max(SHORTEST * Math.sqrt(grow) - length, 0);
    const cost = STEP * covered.length + 1.5 * short + Math.abs(bow) / 10;
    if (cost < best.cost) best = { spine, cost };
  }
  return best.spine;
}

/**
 * @param {Point[]} spine
 * @param {string} kind
 * @param {number} grow
 */
export function drawArrow(spine, kind, grow) {
  const tip = spine[spine.length - 1];
  const neck = Math.max(
    spine.findLastIndex((point) => distance(point, tip) > 0.7 * HEAD * grow),
    0,
  );
  const angle = (Math.atan2(tip.y - spine[neck].y, tip.x - spine[neck].x) * 180) / Math.PI;
  const shaft = spine.slice(0, neck + 1).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  const d = `M${shaft.join("L")}`;
  return svg(
    "g",
    { class: `arrow ${kind}`, "--grow": grow },
    svg("path", { class: "casing", d }),
    svg("path", {
      class: "head",
      d: `M0 0-${HEAD}-8v16z`,
      transform: `translate(${tip.x} ${tip.y}) rotate(${angle}) scale(${grow})`,
    }),
    svg("path", { class: "shaft", d }),
  );
}
