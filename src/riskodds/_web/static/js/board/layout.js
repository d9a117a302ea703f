/** Where each territory goes: on our world map, or spread out from an imported map's points. */

/** @import { Box, GameMap, Layout, Place, Point } from "../types.js" */

/** @typedef {{width: number, height: number, lanes: Layout["lanes"], territories: Record<string, Omit<Place, "hue">>}} World */

const CLASSIC_HUES = [92, 32, 250, 62, 142, 315];
const HUES = [92, 142, 315, 32, 250, 62, 180, 355, 285, 115];
const SPRAWLING = 2200; // Any wider, and a map's names would be too small to read at one glance.
const ROOM = 104; // Between markers: enough for two pies and a name.
const MARGIN = 110;
const LINE_LETTERS = 13;

/**
 * @param {World} world
 * @param {GameMap} map
 * @returns {Layout}
 */
export function worldLayout({ width, height, lanes, territories }, map) {
  const continents = map.continents.map(({ name }) => name);
  const places = new Map(
    map.territories.map(({ name, continent }) => [
      name,
      { ...territories[name], hue: CLASSIC_HUES[continents.indexOf(continent)] },
    ]),
  );
  return { width, height, lanes, places };
}

/**
 * @param {GameMap} map
 * @returns {Layout}
 */
export function pointLayout(map) {
  // A map made by a program may have no points. A sunflower's spiral spaces those evenly.
  const points = map.territories.map(({ point }, i) => {
    const [x, y] = point ?? [Math.sqrt(i) * Math.cos(2.4 * i), Math.sqrt(i) * Math.sin(2.4 * i)];
    return { x, y };
  });
  const scale = (1.12 * ROOM) / typicalGap(points);
  for (const [i, point] of points.entries()) {
    // The nudge parts points that coincide.
    point.x = point.x * scale + 0.01 * Math.cos(i) * Math.sqrt(i);
    point.y = point.y * scale + 0.01 * Math.sin(i) * Math.sqrt(i);
  }
  if (boxAround(points, 0).width > SPRAWLING) drawTogether(points, map);
  makeRoom(points, 120);
  const { x: left, y: top, width, height } = boxAround(points, MARGIN);
  const hues = continentHues(map);
  const places = new Map(
    map.territories.map(({ name, continent }, i) => {
      const hue = hues.get(continent) ?? 0;
      return [name, { x: points[i].x - left, y: points[i].y - top, label: lines(name), hue }];
    }),
  );
  return { width, height, places, lanes: [] };
}

/**
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Box}
 */
export function boxAround(points, margin) {
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * A curve from one point to another, which bows away from any marker in between.
 * @param {Point} from
 * @param {Point} to
 * @param {Iterable<Point>} others
 * @returns {Point} The control point of a quadratic curve.
 */
export function bend(from, to, others) {
  const length = distance(from, to);
  const [ux, uy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const obstacles = [...others].flatMap(({ x, y }) => {
    const along = ((x - from.x) * ux + (y - from.y) * uy) / length;
    const across = (y - from.y) * ux - (x - from.x) * uy;
    return along > 0.05 && along < 0.95 && Math.abs(across) < 130 ? [{ along, across }] : [];
  });
  /** @param {number} bow */
  const clearance = (bow) =>
    Math.min(
      34,
      ...obstacles.map(({ along, across }) => Math.abs(across - 2 * along * (1 - along) * bow)),
    );
  const bow = [0, 40, -40, 75, -75, 115, -115, 160, -160].reduce((best, next) =>
    clearance(next) > clearance(best) + 3 ? next : best,
  );
  return { x: (from.x + to.x) / 2 - uy * bow, y: (from.y + to.y) / 2 + ux * bow };
}

/** @type {(from: Point, control: Point, to: Point, t: number) => Point} */
export const along = (from, control, to, t) => ({
  x: (1 - t) ** 2 * from.x + 2 * t * (1 - t) * control.x + t ** 2 * to.x,
  y: (1 - t) ** 2 * from.y + 2 * t * (1 - t) * control.y + t ** 2 * to.y,
});

/** @param {Point[]} points The distance to a nearest neighbour, in the more crowded parts. */
function typicalGap(points) {
  const gaps = points
    .map((a) => points.reduce((least, b) => Math.min(least, distance(a, b) || Infinity), Infinity))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return gaps[Math.floor(gaps.length * 0.4)] ?? 1;
}

/** @param {GameMap} map Each gets the least used hue that is far from its neighbours'. */
function continentHues({ territories, continents }) {
  const continentOf = new Map(territories.map(({ name, continent }) => [name, continent]));
  /** @type {Map<string | undefined, number>} */
  const hues = new Map();
  for (const { name } of continents) {
    const borders = territories
      .filter(({ continent }) => continent === name)
      .flatMap((one) => one.borders);
    const nearby = borders.flatMap((other) => hues.get(continentOf.get(other)) ?? []);
    /** @param {number} hue */
    const merit = (hue) =>
      nearby.reduce(
        (least, other) => Math.min(least, 180 - Math.abs(Math.abs(hue - other) - 180)),
        50,
      ) - [...hues.values()].filter((other) => other === hue).length;
    hues.set(
      name,
      HUES.reduce((best, hue) => (merit(hue) > merit(best) ? hue : best)),
    );
  }
  return hues;
}

/**
 * Shorten long borders like springs, so that the thinly settled parts of a map shrink.
 * @param {Point[]} points
 * @param {GameMap} map
 */
function drawTogether(points, { territories }) {
  const pointOf = new Map(territories.map(({ name }, i) => [name, points[i]]));
  const springs = territories
    .flatMap(({ borders }, i) =>
      borders.map((other) => [points[i], pointOf.get(other) ?? points[i]]),
    )
    .filter(([a, b]) => distance(a, b) < 9 * ROOM); // Longer ones go round the world.
  for (let pass = 0; pass < Math.min(18000 / points.length, 300); pass++) {
    for (const [a, b] of springs) {
      const excess = distance(a, b) - 1.35 * ROOM;
      if (excess > 0) part(a, b, -0.03 * excess);
    }
    makeRoom(points, 1);
  }
}

/** @type {(a: Point, b: Point, by: number) => void} */
function part(a, b, by) {
  const [dx, dy] = [b.x - a.x, b.y - a.y].map((d) => (d * by) / (2 * distance(a, b)));
  [a.x, a.y, b.x, b.y] = [a.x - dx, a.y - dy, b.x + dx, b.y + dy];
}

/**
 * @param {Point[]} points Pushed apart until none is too close to another.
 * @param {number} passes
 */
function makeRoom(points, passes) {
  for (let pass = 0, moved = true; moved && pass < passes; pass++) {
    moved = false;
    const byX = points.toSorted((a, b) => a.x - b.x);
    for (const [i, a] of byX.entries()) {
      for (let j = i + 1; j < byX.length && byX[j].x - a.x < ROOM; j++) {
        const b = byX[j];
        const gap = distance(a, b);
        if (gap > ROOM - 1 || gap === 0) continue;
        part(a, b, ROOM - gap);
        moved = true;
      }
    }
  }
}

/** @param {string} name In one line, or broken nearest its middle into two. */
export function lines(name) {
  const breaks = [...name.matchAll(/[ -](?=.)/g)].map(({ index }) => index + 1);
  const middle = breaks.sort(
    (a, b) => Math.abs(2 * a - name.length) - Math.abs(2 * b - name.length),
  )[0];
  const parts =
    name.length > LINE_LETTERS && middle
      ? [name.slice(0, middle).trim(), name.slice(middle)]
      : [name];
  return parts.map((part) => (part.length > 18 ? `${part.slice(0, 17)}…` : part));
}
