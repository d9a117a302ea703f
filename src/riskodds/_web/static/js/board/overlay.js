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
const LEADING = 1.08;

/**
 * @param {Layout} layout
 * @param {Scene} scene
 * @param {Map<string, Disc>} discs The room that each marker takes.
 * @param {number} scale Pixels to a map unit.
 */
export function drawOverlay(layout, scene, discs, scale) {
  const { arrows, placed, traded, kills, danger, chances, selected, translate } = scene;
  const room = new Room(layout);
  room.taken.push(...[...discs.values()].map((disc) => squareAt(disc, disc.radius)));

  const grow = Math.min(Math.max(0.7 / scale, 1), 1.9);
  const obstacles = [...discs.values()];
  const routed = arrows.flatMap((arrow) => {
    const [from, to] = [discs.get(arrow.source), discs.get(arrow.target)];
    if (!from || !to) return [];
    const spines = route(layout, [from, to], obstacles, grow);
    for (const spine of spines) {
      const points = spine.filter((_, i) => (spine.length - 1 - i) % 2 === 0);
      obstacles.push(...points.map((point) => ({ ...point, radius: 9 * grow })));
      room.taken.push(...points.map((point, i) => squareAt(point, (points[i + 3] ? 4 : 7) * grow)));
    }
    return { ...arrow, spines };
  });

  const font = Math.max(13, 10 / scale);
  /** @param {string} text */
  const sized = (text) => ({
    width: font * Math.max(widthOf(text) + 0.6, 1.4),
    height: 1.4 * font,
  });
  /** @type {(name: string, text: string, kind: string) => SVGElement[]} */
  const pin = (name, text, kind) => {
    const disc = discs.get(name);
    if (!disc) return [];
    return [tag(room.demand(beside(disc, disc.radius, sized(text))), text, kind, font)];
  };
  const tags = [
    ...Object.entries(placed).flatMap(([name, armies]) => pin(name, `+${armies}`, "placed")),
    ...Object.entries(traded).flatMap(([name, armies]) => pin(name, `+${armies}`, "traded")),
    ...Object.entries(kills).flatMap(([name, victim]) => pin(name, `${victim} out`, "kill")),
    ...routed.flatMap(({ spines, label, kind }) => {
      if (!label || !spines.length) return [];
      const boxes = alongside(spines[spines.length - 1], 4.5 * grow, sized(label));
      return tag(room.demand(boxes), label, kind, font);
    }),
    ...Object.entries(danger).flatMap(([name, { text }]) => pin(name, text, "danger")),
    ...Object.entries(chances).flatMap(([name, text]) => pin(name, text, "danger")),
  ];

  const inPlay = new Set([
    ...selected,
    ...arrows.flatMap(({ source, target }) => [source, target]),
    ...Object.keys(placed),
  ]);
  const named = new Set([...inPlay, ...(scale < CROWDED ? [] : discs.keys())]);
  const names = [...named].flatMap((name) => {
    const [disc, text] = [discs.get(name), translate(name)];
    if (!disc) return [];
    const usual = (text === name && layout.places.get(name)?.label) || lines(text);
    for (const size of [font, Math.max(0.8 * font, 9 / scale)]) {
      for (const rows of [usual, lines(text, 5)]) {
        const box = room.ask(beside(disc, disc.radius, blockOf(rows, size)));
        if (box) return block(box, rows, size, { class: "name", "data-of": name });
      }
    }
    return [];
  });
  const titles = layout.continents.flatMap(({ name, bonus, hue, spots }) => {
    const rows = [...lines(translate(name), 9), `+${bonus}`];
    const size = Math.max(layout.lanes.length ? 21 : 15, 9.5 / scale);
    const box = room.ask(spots.map((spot) => boxAt(spot, blockOf(rows, size))));
    return box ? block(box, rows, size, { class: "title", "--hue": hue }) : [];
  });

  return {
    arrows: routed.flatMap(({ spines, kind }) => spines.map((one) => drawArrow(one, kind, grow))),
    tags,
    names: [...names, ...titles],
  };
}

/**
 * Boxes on either side of a line, from its middle outwards.
 * @param {Point[]} spine
 * @param {number} gap
 * @param {{width: number, height: number}} size
 */
function alongside(spine, gap, size) {
  return [0.45, 0.3, 0.6, 0.15, 0.75].flatMap((share) => {
    const at = Math.floor(share * (spine.length - 1));
    const [{ x, y }, next] = [spine[at], spine[at + 1]];
    const across = Math.atan2(next.y - y, next.x - x) + Math.PI / 2;
    const [dx, dy] = [Math.cos(across), Math.sin(across)];
    const [wide, high] = [gap + size.width / 2, gap + size.height / 2];
    return [-1, 1].map((side) => boxAt({ x: x + side * dx * wide, y: y + side * dy * high }, size));
  });
}

/** @type {(rows: string[], size: number) => {width: number, height: number}} */
const blockOf = (rows, size) => ({
  width: size * (Math.max(...rows.map(widthOf)) + 0.3),
  height: size * (LEADING * rows.length + 0.1),
});

/** @type {(box: Box, rows: string[], size: number, marks: Record<string, string | number>) => SVGElement} */
const block = ({ x, y, width }, rows, size, marks) =>
  svg(
    "g",
    { ...marks, "font-size": size, "stroke-width": size / 4.5 },
    ...rows.map((row, i) =>
      svg("text", { x: x + width / 2, y: y + size * (LEADING * i + 0.92) }, row),
    ),
  );

/** @type {(box: Box, text: string, kind: string, size: number) => SVGElement} */
const tag = (box, text, kind, size) =>
  svg(
    "g",
    { class: kind, "font-size": size, "stroke-width": size / 9 },
    svg("rect", { ...box, rx: box.height / (kind === "danger" ? 5 : 2) }),
    svg("text", { x: box.x + box.width / 2, y: box.y + box.height / 2 + 0.36 * size }, text),
  );
