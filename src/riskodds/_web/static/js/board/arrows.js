/** Arrows from one marker to the next. */

/** @import { Layout, Point } from "../types.js" */
import { svg } from "../dom.js";
import { along, bend, distance } from "./layout.js";

const SAMPLES = 60;

/**
 * One arrow; or two, off each side of the map, for a sea lane that goes round the world.
 * @param {Layout} layout
 * @param {string[]} ends The source and the target.
 * @param {number[]} gaps How far from each marker's centre the arrow stops.
 * @param {boolean} labelled Whether a label sits on top of the target.
 */
export function drawArrow({ places, lanes, width }, ends, gaps, labelled) {
  const [from, to] = ends.map((name) => places.get(name));
  if (!from || !to) return [];
  if (lanes.length && Math.abs(from.x - to.x) > width / 2) {
    const [exit, entry] = from.x < to.x ? [0, width] : [width, 0];
    const y = (from.y + to.y) / 2 - 20;
    return [
      arrow(from, { x: exit, y }, [gaps[0], 2], []),
      arrow({ x: entry, y }, to, [2, gaps[1]], []),
    ];
  }
  const ontoLabel = labelled && to.y - from.y > 0.6 * Math.abs(to.x - from.x);
  return [arrow(from, to, [gaps[0], gaps[1] + (ontoLabel ? 21 : 0)], places.values())];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number[]} gaps
 * @param {Iterable<Point>} obstacles
 */
function arrow(from, to, gaps, obstacles) {
  // A short arrow straight up or down would be hidden by a name, so it swings out sideways.
  const underName = Math.abs(from.x - to.x) < 30 && Math.abs(from.y - to.y) < 150;
  const swing = { x: (from.x + to.x) / 2 - 125, y: (from.y + to.y) / 2 };
  const control = underName ? swing : bend(from, to, obstacles);
  const spine = Array.from({ length: SAMPLES + 1 }, (_, i) =>
    along(from, control, to, i / SAMPLES),
  ).filter((point) => distance(point, from) > gaps[0] && distance(point, to) > gaps[1]);
  const tip = spine.at(-1);
  if (!tip || spine.length < 3) return null;
  const neck = Math.max(
    spine.findLastIndex((point) => distance(point, tip) > 13),
    0,
  );
  /** @type {(index: number, offset: number) => string} */
  const beside = (index, offset) => {
    const [here, next] = [spine[index], spine[index + 1]];
    const scale = offset / distance(here, next);
    return `${(here.x - (next.y - here.y) * scale).toFixed(1)} ${(here.y + (next.x - here.x) * scale).toFixed(1)}`;
  };
  /** @param {number} side */
  const edge = (side) => [
    ...spine.slice(0, neck + 1).map((_, i) => beside(i, side * (1.4 + (1.6 * i) / (neck || 1)))),
    beside(neck, side * 8.5),
  ];
  return svg("path", {
    class: "arrow",
    d: `M${[...edge(1), `${tip.x} ${tip.y}`, ...edge(-1).reverse()].join("L")}z`,
  });
}
