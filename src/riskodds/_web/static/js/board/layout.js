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
/** In radians. Points that each turn by this much never line up, as in a sunflower. */
const GOLDEN_ANGLE = 2.4;
/** How far to either side a border may bow, the straightest first. */
const BORDER_BOWS = [0, 40, -40, 75, -75, 115, -115, 160, -160];
const AMPLE_CLEARANCE = 34;
const CLEARANCE_WORTH_A_BOW = 3;
/** Hues that are this many degrees apart are easily told apart. */
const AMPLE_HUE_GAP = 50;
/** Borders are springs of this length. One past the longest goes round the world, and is none. */
const SPRING = { length: 1.35 * ROOM, longest: 9 * ROOM, stiffness: 0.03 };
const LONGEST_LINE = 18;

/**
 * Returns the layout of the classic map, whose places are those of our drawing of the world.
 * @param {World} world
 * @param {GameMap} map
 * @returns {Layout}
 */
export function worldLayout({ width, height, lanes, territories }, map) {
  const continents = map.continents.map((continent, index) => ({
    ...continent,
    hue: CLASSIC[index].hue,
    members: membersOf(map, continent.name),
    spots: [CLASSIC[index]],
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
  territories.filter((territory) => territory.continent === continent).map(({ name }) => name);

/**
 * Returns the layout of an imported map, whose points are scaled and moved until every marker has
 * room.
 * @param {GameMap} map
 * @param {[number, number][]} [workedOut] Points from its borders, if it has none of its own.
 * @returns {Layout}
 */
export function pointLayout(map, workedOut) {
  const points = map.territories.map(({ point }, index) => {
    const [x, y] = workedOut?.[index] ?? point ?? spiralPoint(index);
    return { x, y };
  });
  const scale = (1.12 * ROOM) / typicalGap(points);
  for (const [index, point] of points.entries()) {
    // The nudge parts points that coincide.
    point.x = point.x * scale + 0.01 * Math.cos(index) * Math.sqrt(index);
    point.y = point.y * scale + 0.01 * Math.sin(index) * Math.sqrt(index);
  }
  if (boxAround(points, 0).width > SPRAWLING) drawTogether(points, map);
  makeRoom(points, 120);
  const { x: left, y: top, width, height } = boxAround(points, MARGIN);
  const hues = continentHues(map);
  const places = new Map(
    map.territories.map(({ name, continent }, index) => {
      const hue = hues.get(continent) ?? 0;
      return [name, { x: points[index].x - left, y: points[index].y - top, hue }];
    }),
  );
  const continents = map.continents.map((continent) => {
    const members = membersOf(map, continent.name);
    const spots = spotsAmong(members.flatMap((name) => places.get(name) ?? []));
    return { ...continent, hue: hues.get(continent.name) ?? 0, members, spots };
  });
  return { width, height, places, lanes: [], continents };
}

/**
 * Returns a place on a spiral, which spaces territories evenly until their own points are known.
 * @param {number} index
 */
function spiralPoint(index) {
  const angle = GOLDEN_ANGLE * index;
  return [Math.cos(angle) * Math.sqrt(index), Math.sin(angle) * Math.sqrt(index)];
}

/**
 * Returns spots for a continent's name: a near ring around each of its territories, and then a far
 * one. Of each kind, the most central spots come first.
 * @param {Point[]} points
 */
function spotsAmong(points) {
  const box = boxAround(points, 0);
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const angles = Array.from({ length: 8 }, (_, eighth) => (eighth * Math.PI) / 4);
  /** @type {(centre: Point, reach: number) => Point[]} */
  const ringAround = ({ x, y }, reach) =>
    angles.map((angle) => ({
      x: x + 1.25 * reach * Math.cos(angle),
      y: y + reach * Math.sin(angle),
    }));
  return [70, 130].flatMap((reach) => {
    const spots = points.flatMap((point) => ringAround(point, reach));
    return spots.sort((spot, other) => distance(spot, middle) - distance(other, middle));
  });
}

/**
 * Returns where a border leaves the map and where it comes back, if it joins opposite sides.
 * @param {Layout} layout
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[] | undefined}
 */
export function wayRound({ width, height }, from, to) {
  /** @type {(start: number, end: number, size: number) => number[] | undefined} */
  const edgesCrossed = (start, end, size) => {
    if (Math.abs(start - end) < Math.max(0.7 * (size - 2 * MARGIN), 5 * ROOM)) return undefined;
    return start < end ? [0, size] : [size, 0];
  };
  return (
    edgesCrossed(from.x, to.x, width)?.map((x) => ({ x, y: (from.y + to.y) / 2 - 20 })) ??
    edgesCrossed(from.y, to.y, height)?.map((y) => ({ x: (from.x + to.x) / 2, y }))
  );
}

/**
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Box}
 */
export function boxAround(points, margin) {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  const x = Math.min(...xs) - margin;
  const y = Math.min(...ys) - margin;
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/**
 * Returns the distance between two points. `Math.hypot` would be several times slower.
 * @type {(from: Point, to: Point) => number}
 */
export const distance = (from, to) => Math.sqrt((from.x - to.x) ** 2 + (from.y - to.y) ** 2);

/**
 * Returns the control point of a quadratic curve that bows away from any marker between its ends.
 * @param {Point} from
 * @param {Point} to
 * @param {Iterable<Point>} markers
 * @returns {Point}
 */
export function bend(from, to, markers) {
  const length = distance(from, to);
  const direction = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  // Each is so great a share of the way along the straight line, and so far to one side of it.
  const obstacles = [...markers]
    .map(({ x, y }) => ({
      share: ((x - from.x) * direction.x + (y - from.y) * direction.y) / length,
      aside: (y - from.y) * direction.x - (x - from.x) * direction.y,
    }))
    .filter(({ share, aside }) => share > 0.05 && share < 0.95 && Math.abs(aside) < 130);
  /** @param {number} bow */
  function clearance(bow) {
    const gaps = obstacles.map(({ share, aside }) =>
      Math.abs(aside - 2 * share * (1 - share) * bow),
    );
    return Math.min(AMPLE_CLEARANCE, ...gaps);
  }
  let bestBow = 0;
  for (const bow of BORDER_BOWS)
    if (clearance(bow) > clearance(bestBow) + CLEARANCE_WORTH_A_BOW) bestBow = bow;
  return bowed(from, to, bestBow);
}

/**
 * Returns the point that is `bow` to one side of the middle of a line.
 * @type {(from: Point, to: Point, bow: number) => Point}
 */
export function bowed(from, to, bow) {
  const share = bow / distance(from, to);
  return {
    x: (from.x + to.x) / 2 - (to.y - from.y) * share,
    y: (from.y + to.y) / 2 + (to.x - from.x) * share,
  };
}

/**
 * Returns the point that is a share of the way along a quadratic curve.
 * @type {(from: Point, control: Point, to: Point, share: number) => Point}
 */
export const along = (from, control, to, share) => ({
  x: (1 - share) ** 2 * from.x + 2 * share * (1 - share) * control.x + share ** 2 * to.x,
  y: (1 - share) ** 2 * from.y + 2 * share * (1 - share) * control.y + share ** 2 * to.y,
});

/**
 * Returns the distance from a point to its nearest neighbour, in the more crowded parts of a map.
 * @param {Point[]} points
 */
function typicalGap(points) {
  /** @param {Point} point Any in the very same place do not count. */
  const gapAt = (point) =>
    points.reduce((least, other) => Math.min(least, distance(point, other) || Infinity), Infinity);
  const gaps = points.map(gapAt).filter(Number.isFinite);
  gaps.sort((gap, other) => gap - other);
  return gaps[Math.floor(gaps.length * 0.4)] ?? 1;
}

/**
 * Returns a hue for each continent: the least used of those that are far from its neighbours' hues.
 * @param {GameMap} map
 */
function continentHues({ territories, continents }) {
  const continentOf = new Map(territories.map(({ name, continent }) => [name, continent]));
  /** @type {Map<string | undefined, number>} */
  const hues = new Map();
  for (const { name } of continents) {
    const borders = territories
      .filter(({ continent }) => continent === name)
      .flatMap((territory) => territory.borders);
    const neighbouringHues = borders.flatMap((other) => hues.get(continentOf.get(other)) ?? []);
    /** @param {number} hue */
    const merit = (hue) => {
      const gaps = neighbouringHues.map((other) => degreesBetween(hue, other));
      const timesUsed = [...hues.values()].filter((other) => other === hue).length;
      return Math.min(AMPLE_HUE_GAP, ...gaps) - timesUsed;
    };
    const bestHue = HUES.reduce((best, hue) => (merit(hue) > merit(best) ? hue : best));
    hues.set(name, bestHue);
  }
  return hues;
}

/** @type {(hue: number, other: number) => number} */
const degreesBetween = (hue, other) => 180 - Math.abs(Math.abs(hue - other) - 180);

/**
 * Shortens long borders like springs, so that the thinly settled parts of a map shrink.
 * @param {Point[]} points They are moved in place.
 * @param {GameMap} map
 */
function drawTogether(points, { territories }) {
  const pointOf = new Map(territories.map(({ name }, index) => [name, points[index]]));
  const borderEnds = territories.flatMap(({ borders }, index) =>
    borders.map((other) => [points[index], pointOf.get(other) ?? points[index]]),
  );
  const springs = borderEnds.filter(([from, to]) => distance(from, to) < SPRING.longest);
  // A larger map gets fewer passes, so that it is laid out about as quickly.
  const passes = Math.min(18000 / points.length, 300);
  for (let pass = 0; pass < passes; pass++) {
    for (const [from, to] of springs) {
      const excess = distance(from, to) - SPRING.length;
      if (excess > 0) pushApart(from, to, -SPRING.stiffness * excess);
    }
    makeRoom(points, 1);
  }
}

/**
 * Moves two points equally, so that the gap between them grows by `extra`, which may be negative.
 * @type {(first: Point, second: Point, extra: number) => void}
 */
function pushApart(first, second, extra) {
  const gap = distance(first, second);
  const dx = ((second.x - first.x) * extra) / (2 * gap);
  const dy = ((second.y - first.y) * extra) / (2 * gap);
  first.x -= dx;
  first.y -= dy;
  second.x += dx;
  second.y += dy;
}

/**
 * Pushes points apart until none is too close to another, or the passes run out.
 * @param {Point[]} points They are moved in place.
 * @param {number} passes
 */
function makeRoom(points, passes) {
  for (let pass = 0; pass < passes; pass++) {
    let hasMoved = false;
    // In this order, each point need only be compared with the next few.
    const leftToRight = points.toSorted((point, other) => point.x - other.x);
    for (const [index, point] of leftToRight.entries()) {
      for (let next = index + 1; next < leftToRight.length; next++) {
        const other = leftToRight[next];
        if (other.x - point.x >= ROOM) break;
        const gap = distance(point, other);
        if (gap > ROOM - 1 || gap === 0) continue;
        pushApart(point, other, ROOM - gap);
        hasMoved = true;
      }
    }
    if (!hasMoved) return;
  }
}

/**
 * Returns a name as one line, or as two that are broken nearest its middle.
 * @param {string} name
 * @param {number} [mostUnbroken] A name with no more letters than this stays on one line.
 */
export function lines(name, mostUnbroken = 13) {
  const breaks = [...name.matchAll(/[ _-](?=.)/g)].map(({ index }) => index + 1);
  /** @param {number} index */
  const offCentre = (index) => Math.abs(2 * index - name.length);
  const [middle] = breaks.sort((index, other) => offCentre(index) - offCentre(other));
  const isBroken = name.length > mostUnbroken && middle;
  const parts = isBroken ? [name.slice(0, middle).trim(), name.slice(middle)] : [name];
  return parts.map((part) =>
    part.length > LONGEST_LINE ? `${part.slice(0, LONGEST_LINE - 1)}…` : part,
  );
}
