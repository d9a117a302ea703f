/** What lies between the markers: arrows, tags and names, each placed clear of those before. */

/** @import { Box, Layout, Point } from "../types.js" */
/** @import { Disc } from "./arrows.js" */
/** @import { Scene } from "./drawing.js" */
import { svg } from "../dom.js";
import { drawArrow, route } from "./arrows.js";
import { beside, boxAt, Room, squareAt, widthOf } from "./labels.js";
import { lines } from "./layout.js";

/** Below this many pixels to a map unit, only the territories in play have room for a name. */
const CROWDED = 0.36;
/** The height of a row of text, as a multiple of the font's size. */
const LEADING = 1.08;
const GAP_BETWEEN_ARROWS = 9;
const HALF_WIDTHS = { shaft: 4, head: 7 };
const POINTS_IN_HEAD = 3;

/** @typedef {Scene["arrows"][number] & {spines: Point[][]}} RoutedArrow */

/**
 * What each step of the drawing needs. Each takes its own part of the `room`.
 * @typedef {object} Sheet
 * @property {Layout} layout
 * @property {Scene} scene
 * @property {Map<string, Disc>} discs
 * @property {Room} room
 * @property {number} scale
 * @property {number} grow How much larger than life the arrows are drawn.
 * @property {number} font The size of tags and names, in map units.
 */

/**
 * Returns the arrows, the tags and the names. They are placed in that order, which is their order
 * of importance, and a name that finds no room is left out.
 * @param {Layout} layout
 * @param {Scene} scene
 * @param {Map<string, Disc>} discs The room that each marker takes.
 * @param {number} scale Pixels to a map unit.
 */
export function drawOverlay(layout, scene, discs, scale) {
  const room = new Room(layout);
  room.taken.push(...[...discs.values()].map((disc) => squareAt(disc, disc.radius)));
  const grow = Math.min(Math.max(0.7 / scale, 1), 1.9);
  const font = Math.max(13, 10 / scale);
  const sheet = { layout, scene, discs, room, scale, grow, font };

  const routed = routeArrows(sheet);
  const tags = drawTags(sheet, routed);
  const names = [...drawTerritoryNames(sheet), ...drawContinentNames(sheet)];
  const arrows = routed.flatMap(({ spines, kind }) =>
    spines.map((spine) => drawArrow(spine, kind, grow)),
  );
  return { arrows, tags, names };
}

/**
 * Returns the scene's arrows with their spines. Each keeps clear of the arrows before it.
 * @type {(sheet: Sheet) => RoutedArrow[]}
 */
function routeArrows({ layout, scene, discs, room, grow }) {
  const obstacles = [...discs.values()];
  return scene.arrows.flatMap((arrow) => {
    const from = discs.get(arrow.source);
    const to = discs.get(arrow.target);
    if (!from || !to) return [];
    const spines = route(layout, [from, to], obstacles, grow);
    for (const spine of spines) {
      // Every other point is enough, so long as the tip is among them.
      const points = spine.filter((_, index) => (spine.length - 1 - index) % 2 === 0);
      for (const [index, point] of points.entries()) {
        const isInHead = index >= points.length - POINTS_IN_HEAD;
        const halfWidth = isInHead ? HALF_WIDTHS.head : HALF_WIDTHS.shaft;
        obstacles.push({ ...point, radius: GAP_BETWEEN_ARROWS * grow });
        room.taken.push(squareAt(point, halfWidth * grow));
      }
    }
    return { ...arrow, spines };
  });
}

/**
 * Returns the tags for new armies, kills, the arrows' numbers and chances. None is left out.
 * @type {(sheet: Sheet, routed: RoutedArrow[]) => SVGElement[]}
 */
function drawTags({ scene, discs, room, grow, font }, routed) {
  /** @param {string} text */
  const sizeOf = (text) => ({
    width: font * Math.max(widthOf(text) + 0.6, 1.4),
    height: 1.4 * font,
  });
  /** @type {(name: string, text: string, kind: string) => SVGElement[]} */
  function tagMarker(name, text, kind) {
    const disc = discs.get(name);
    if (!disc) return [];
    const box = room.demand(beside(disc, disc.radius, sizeOf(text)));
    return [tag(box, text, kind, font)];
  }
  /** @type {(arrow: RoutedArrow) => SVGElement[]} */
  function tagArrow({ spines, label, kind }) {
    const lastSpine = spines.at(-1);
    if (!label || !lastSpine) return [];
    const box = room.demand(alongside(lastSpine, 4.5 * grow, sizeOf(label)));
    return [tag(box, label, kind, font)];
  }
  const { placed, traded, kills, danger, chances } = scene;
  return [
    ...Object.entries(placed).flatMap(([name, armies]) => tagMarker(name, `+${armies}`, "placed")),
    ...Object.entries(traded).flatMap(([name, armies]) => tagMarker(name, `+${armies}`, "traded")),
    ...Object.entries(kills).flatMap(([name, victim]) => tagMarker(name, `${victim} out`, "kill")),
    ...routed.flatMap(tagArrow),
    ...Object.entries(danger).flatMap(([name, { text }]) => tagMarker(name, text, "danger")),
    ...Object.entries(chances).flatMap(([name, text]) => tagMarker(name, text, "danger")),
  ];
}

/**
 * Returns the names of the territories, those in play first. A name that does not fit is tried on
 * two lines, and then in a smaller font.
 * @type {(sheet: Sheet) => SVGElement[]}
 */
function drawTerritoryNames({ layout, scene, discs, room, scale, font }) {
  const inPlay = [
    ...scene.selected,
    ...scene.arrows.flatMap(({ source, target }) => [source, target]),
    ...Object.keys(scene.placed),
    ...scene.targets,
  ];
  const named = new Set(scale < CROWDED ? inPlay : [...inPlay, ...discs.keys()]);
  const smallerFont = Math.max(0.8 * font, 9 / scale);
  return [...named].flatMap((name) => {
    const disc = discs.get(name);
    if (!disc) return [];
    const text = scene.translate(name);
    const usualRows = (text === name && layout.places.get(name)?.label) || lines(text);
    for (const size of [font, smallerFont]) {
      for (const rows of [usualRows, lines(text, 5)]) {
        const box = room.ask(beside(disc, disc.radius, blockOf(rows, size)));
        if (box) return block(box, rows, size, { class: "name", "data-of": name });
      }
    }
    return [];
  });
}

/**
 * Returns the name and the bonus of each continent that has a free spot.
 * @type {(sheet: Sheet) => SVGElement[]}
 */
function drawContinentNames({ layout, scene, room, scale }) {
  const isClassic = layout.lanes.length > 0;
  const size = Math.max(isClassic ? 21 : 15, 9.5 / scale);
  return layout.continents.flatMap(({ name, bonus, hue, spots }) => {
    const rows = [...lines(scene.translate(name), 9), `+${bonus}`];
    const box = room.ask(spots.map((spot) => boxAt(spot, blockOf(rows, size))));
    return box ? block(box, rows, size, { class: "title", "--hue": hue }) : [];
  });
}

/**
 * Returns boxes on either side of an arrow's spine, from its middle outwards.
 * @param {Point[]} spine
 * @param {number} gap
 * @param {{width: number, height: number}} size
 */
function alongside(spine, gap, size) {
  return [0.45, 0.3, 0.6, 0.15, 0.75].flatMap((share) => {
    const index = Math.floor(share * (spine.length - 1));
    const { x, y } = spine[index];
    const next = spine[index + 1];
    const across = Math.atan2(next.y - y, next.x - x) + Math.PI / 2;
    const dx = Math.cos(across) * (gap + size.width / 2);
    const dy = Math.sin(across) * (gap + size.height / 2);
    return [boxAt({ x: x - dx, y: y - dy }, size), boxAt({ x: x + dx, y: y + dy }, size)];
  });
}

/**
 * Returns the room that rows of text take at a font size.
 * @type {(rows: string[], size: number) => {width: number, height: number}}
 */
const blockOf = (rows, size) => ({
  width: size * (Math.max(...rows.map(widthOf)) + 0.3),
  height: size * (LEADING * rows.length + 0.1),
});

/**
 * Returns rows of text, centred in a box.
 * @type {(box: Box, rows: string[], size: number, attributes: Record<string, string | number>) => SVGElement}
 */
const block = ({ x, y, width }, rows, size, attributes) =>
  svg(
    "g",
    { ...attributes, "font-size": size, "stroke-width": size / 4.5 },
    ...rows.map((row, index) =>
      svg("text", { x: x + width / 2, y: y + size * (LEADING * index + 0.92) }, row),
    ),
  );

/**
 * Returns a short text on a rounded plate.
 * @type {(box: Box, text: string, kind: string, size: number) => SVGElement}
 */
const tag = (box, text, kind, size) =>
  svg(
    "g",
    { class: kind, "font-size": size, "stroke-width": size / 9 },
    svg("rect", { ...box, rx: box.height / (kind === "danger" ? 5 : 2) }),
    svg("text", { x: box.x + box.width / 2, y: box.y + box.height / 2 + 0.36 * size }, text),
  );
