/** Finding room for text among what is already on the map. */

/** @import { Box, Point } from "../types.js" */

/** @typedef {{width: number, height: number}} Size */

const pen = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} text Its width in bold, as a multiple of the font's size. */
export function widthOf(text) {
  if (pen && !widths.has(text)) {
    pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, pen.measureText(text).width / 100);
  }
  return widths.get(text) ?? 0.7 * text.length;
}

/** @type {(centre: Point, size: Size) => Box} */
export const boxAt = ({ x, y }, { width, height }) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** @type {(centre: Point, radius: number) => Box} */
export const squareAt = (centre, radius) =>
  boxAt(centre, { width: 2 * radius, height: 2 * radius });

const SIDES = [
  ...[
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
  ],
  ...[
    [0.5, 1],
    [-0.5, 1],
    [0.5, -1],
    [-0.5, -1],
    [0.9, 0.9],
    [-0.9, 0.9],
    [0.9, -0.9],
    [-0.9, -0.9],
  ],
];

/**
 * The boxes that lie so far from a point, those below and above it first.
 * @type {(centre: Point, reach: number, size: Size) => Box[]}
 */
export const beside = ({ x, y }, reach, size) =>
  SIDES.map(([dx, dy]) =>
    boxAt({ x: x + dx * (reach + size.width / 2), y: y + dy * (reach + size.height / 2) }, size),
  );

/** @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  Math.max(Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x), 0) *
  Math.max(Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y), 0);

export class Room {
  /** @type {Box[]} */
  taken = [];

  /** @param {Size} map */
  constructor({ width, height }) {
    this.map = { x: 0, y: 0, width, height };
  }

  /**
   * Takes the first box that is free, if one is.
   * @param {Box[]} boxes
   */
  ask(boxes) {
    const free = boxes.find(
      (box) => this.#offMap(box) < 1 && !this.taken.some((other) => overlap(box, other) > 1),
    );
    if (free) this.taken.push(free);
    return free;
  }

  /**
   * Takes the box that covers least, for a label that has to be shown.
   * @param {Box[]} boxes
   */
  demand(boxes) {
    const costs = boxes.map((box) =>
      Math.round(this.taken.reduce((sum, other) => sum + overlap(box, other), this.#offMap(box))),
    );
    const best = boxes[costs.indexOf(Math.min(...costs))];
    this.taken.push(best);
    return best;
  }

  /** @param {Box} box */
  #offMap(box) {
    return box.width * box.height - overlap(box, this.map);
  }
}
