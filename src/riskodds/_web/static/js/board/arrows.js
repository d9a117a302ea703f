/** Arrows from one marker to the next. An arrow's *spine* is the row of points that it follows. */

/** @import { Layout, Point } from "../types.js" */
import { svg } from "../dom.js";
import { along, bowed, distance, wayRound } from "./layout.js";

/** @typedef {Point & {radius: number}} Disc */

/** How far to either side an arrow may bow, the straightest first. */
const BOWS = [0, 30, -30, 60, -60, 90, -90, 125, -125, 165, -165, 210, -210];
/** An obstacle is ignored if a detour through it would be this much longer than the arrow. */
const FARTHEST_DETOUR = 220;
/** A spine costs its covered length, plus these for each unit that it is too short, or bows. */
const SHORTNESS_COST = 1.5;
const BOW_PER_UNIT_OF_COST = 10;
const GAP_AT_ENDS = 2;
const GAP_AT_OBSTACLES = 3;
const STEP = 4; // Between the points of a spine.
const HEAD = 14;
const SHORTEST = 46; // Enough for a head, and a shaft whose dashes can be told from dots.

/**
 * Returns the spine of an arrow. An arrow that goes round the world has two, one off each side.
 * @param {Layout} layout
 * @param {[Disc, Disc]} ends
 * @param {Disc[]} obstacles Markers, and the points of earlier arrows.
 * @param {number} grow How much larger than life the arrow is drawn.
 * @returns {Point[][]}
 */
export function route(layout, [from, to], obstacles, grow) {
  let legs = [[from, to]];
  const edges = wayRound(layout, from, to);
  if (edges) {
    const [exit, entry] = edges.map((edge) => ({ ...edge, radius: 0 }));
    legs = [
      [from, exit],
      [entry, to],
    ];
  }
  const spines = legs.map(([start, end]) => clearestSpine(start, end, obstacles, grow));
  return spines.filter((spine) => spine.length > 2);
}

/**
 * Returns the straightest curve that is long enough to be seen and keeps clear of the obstacles.
 * @param {Disc} from
 * @param {Disc} to
 * @param {Disc[]} obstacles
 * @param {number} grow
 */
function clearestSpine(from, to, obstacles, grow) {
  const span = distance(from, to);
  const nearby = obstacles.filter((obstacle) => {
    const isAnEnd = obstacle === from || obstacle === to;
    return !isAnEnd && distance(obstacle, from) + distance(obstacle, to) < span + FARTHEST_DETOUR;
  });
  /** @param {Point} point */
  const isCovered = (point) =>
    nearby.some((obstacle) => distance(point, obstacle) < obstacle.radius + GAP_AT_OBSTACLES);
  /** @type {{spine: Point[], cost: number}} */
  let best = { spine: [], cost: Infinity };
  for (const bow of BOWS) {
    const bowCost = Math.abs(bow) / BOW_PER_UNIT_OF_COST;
    if (best.cost <= bowCost) break;
    const spine = bowedSpine(from, to, bow);
    const coveredLength = STEP * spine.filter(isCovered).length;
    const shortfall = Math.max(SHORTEST * Math.sqrt(grow) - lengthOf(spine), 0);
    const cost = coveredLength + SHORTNESS_COST * shortfall + bowCost;
    if (cost < best.cost) best = { spine, cost };
  }
  return best.spine;
}

/**
 * Returns the points of a curve between two discs, without those that lie on either disc.
 * @type {(from: Disc, to: Disc, bow: number) => Point[]}
 */
function bowedSpine(from, to, bow) {
  const control = bowed(from, to, bow);
  const steps = Math.ceil((distance(from, to) + Math.abs(bow)) / STEP);
  const points = Array.from({ length: steps + 1 }, (_, step) =>
    along(from, control, to, step / steps),
  );
  return points.filter((point) =>
    [from, to].every((end) => distance(point, end) > end.radius + GAP_AT_ENDS),
  );
}

/** @param {Point[]} spine */
function lengthOf(spine) {
  let length = 0;
  for (let index = 1; index < spine.length; index++)
    length += distance(spine[index], spine[index - 1]);
  return length;
}

/**
 * Returns an arrow along a spine. Its shaft stops at the neck, under the head.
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
  const outline = `M${shaft.join("L")}`;
  return svg(
    "g",
    { class: `arrow ${kind}`, "--grow": grow },
    svg("path", { class: "casing", d: outline }),
    svg("path", {
      class: "head",
      d: `M0 0-${HEAD}-8v16z`,
      transform: `translate(${tip.x} ${tip.y}) rotate(${angle}) scale(${grow})`,
    }),
    svg("path", { class: "shaft", d: outline }),
  );
}
