/** Where each territory goes: on our world map, or spread out from an imported map's points. */

/** @import { Box, GameMap, Layout, Place, Point } from "../types.js" */

/** @typedef {{width: number, height: number, lanes: Layout["lanes"], territories: Record<string, Omit<Place, "hue">>}} World */

/** Each classic continent's hue, and the open sea where its name goes. */
const CLASSIC = [
  { hue: 92, x: 96, y: 390 },
  { hue: 25, x: 222, y: 730 },
  { hue: 250, x: 548, y: 420 },
  { hue: 58, x: 690, y: 790 },
  { hue: 142, x: 1460, y: 560 },
  { hue: 315, x: 1212, y: 860 },
];
const HUES = [92, 142, 315, 32, 250, 62, 180, 355, 285, 115];
const SPRAWLING = 2200; // Any wider, and a map's names would be too small to read at one glance.
const ROOM = 104; // Between markers: enough for two pies and a name.
const MARGIN = 110;

/**
 * @param {World} world
 * @param {GameMap} map
 * @returns {Layout}
 */
export function worldLayout({ width, height, lanes, territories }, map) {
  const continents = map.continents.map((continent, i) => ({
    ...continent,
    hue: CLASSIC[i].hue,
    members: membersOf(map, continent.name),
    spots: [CLASSIC[i]],
  }));
  const hues = new Map(continents.map(({ name, hue }) => [name, hue]));
  const places = new Map(
    map.territories.map(({ name, continent }) => [
      name,
      { ...territories[name], hue: hues.get(continent) ?? 0 },
    ]),
  );
  return { width, height, lanes, places, continents };
}

/** @type {(map: GameMap, continent: string) => string[]} */
const membersOf = ({ territories }, continent) =>
  territories.filter((one) => one.continent === continent).map(({ name }) => name);

/**
 * @param {GameMap} map
 * @param {[number, number][]} [found] For a map without points, those worked out from its borders.
 * @returns {Layout}
 */
export function pointLayout(map, found) {
  // Until those arrive, a sunflower's spiral spaces the territories evenly.
  const points = map.territories.map(({ point }, i) => {
    const [x, y] =
      found?.[i] ?? point ?? [Math.cos(2.4 * i), Math.sin(2.4 * i)].map((d) => d * Math.sqrt(i));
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
      return [name, { x: points[i].x - left, y: points[i].y - top, hue }];
    }),
  );
  const continents = map.continents.map((continent) => {
    const members = membersOf(map, continent.name);
    const spots = spotsAmong(members.flatMap((name) => places.get(name) ?? []));
    return { ...continent, hue: hues.get(continent.name) ?? 0, members, spots };
  });
  return { width, height, places, lanes: [], continents };
}

/** @param {Point[]} points Gives the spots around them, the most central first. */
function spotsAmong(points) {
  const { x, y, width, height } = boxAround(points, 0);
  const middle = { x: x + width / 2, y: y + height / 2 };
  const turns = Array.from({ length: 8 }, (_, i) => (i * Math.PI) / 4);
  return [70, 130].flatMap((reach) =>
    points
      .flatMap(({ x, y }) =>
        turns.map((a) => ({ x: x + 1.25 * reach * Math.cos(a), y: y + reach * Math.sin(a) })),
      )
      .sort((a, b) => distance(a, middle) - distance(b, middle)),
  );
}

/**
 * Where a border leaves the map and comes back, if it joins opposite sides.
 * @param {Layout} layout
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[] | undefined}
 */
export function wayRound({ width, height }, from, to) {
  /** @type {(a: number, b: number, size: number) => number[] | undefined} */
  const edges = (a, b, size) => {
    if (Math.abs(a - b) < Math.max(0.7 * (size - 2 * MARGIN), 5 * ROOM)) return undefined;
    return a < b ? [0, size] : [size, 0];
  };
  return (
    edges(from.x, to.x, width)?.map((x) => ({ x, y: (from.y + to.y) / 2 - 20 })) ??
    edges(from.y, to.y, height)?.map((y) => ({ x: (from.x + to.x) / 2, y }))
  );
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

/** @type {(a: Point, b: Point) => number} `Math.hypot` is several times slower. */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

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
  return bowed(from, to, bow);
}

/** @type {(from: Point, to: Point, bow: number) => Point} So far to one side of half way. */
export function bowed(from, to, bow) {
  const share = bow / distance(from, to);
  return {
    x: (from.x + to.x) / 2 - (to.y - from.y) * share,
    y: (from.y + to.y) / 2 + (to.x - from.x) * share,
  };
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

/**
 * @param {string} name In one line, or broken nearest its middle into two.
 * @param {number} [letters] The most that are left unbroken.
 */
export function lines(name, letters = 13) {
  const breaks = [...name.matchAll(/[ _-](?=.)/g)].map(({ index }) => index + 1);
  const middle = breaks.sort(
    (a, b) => Math.abs(2 * a - name.length) - Math.abs(2 * b - name.length),
  )[0];
  const parts =
    name.length > letters && middle ? [name.slice(0, middle).trim(), name.slice(middle)] : [name];
  return parts.map((part) => (part.length > 18 ? `${part.slice(0, 17)}…` : part));
}
