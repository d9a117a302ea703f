/** Finding room for text among what is already on the map. */

/** @import { Box, Point } from "../types.js" */

/** @typedef {{width: number, height: number}} Size */

const pen = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/**
 * Returns the width of a text in bold, as a multiple of the font's size.
 * @param {string} text
 */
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

/** These are the directions in which a label may lie from its marker, the best first. */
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
 * Returns the boxes that lie `reach` from a point, those below and above it first.
 * @type {(centre: Point, reach: number, size: Size) => Box[]}
 */
export const beside = ({ x, y }, reach, size) =>
  SIDES.map(([dx, dy]) =>
    boxAt({ x: x + dx * (reach + size.width / 2), y: y + dy * (reach + size.height / 2) }, size),
  );

/**
 * Returns the area that two boxes share.
 * @type {(box: Box, other: Box) => number}
 */
function overlap(box, other) {
  const width = Math.min(box.x + box.width, other.x + other.width) - Math.max(box.x, other.x);
  const height = Math.min(box.y + box.height, other.y + other.height) - Math.max(box.y, other.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** This keeps track of the parts of the map that are taken, so that labels avoid them. */
export class Room {
  /** @type {Box[]} */
  taken = [];

  /** @param {Size} map */
  constructor({ width, height }) {
    this.map = { x: 0, y: 0, width, height };
  }

  /**
   * Takes and returns the first of the boxes that is free, if any is.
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
   * Takes and returns the box that covers least, for a label that has to be shown.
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

  /**
   * Returns the area of a box that lies outside the map.
   * @param {Box} box
   */
  #offMap(box) {
    return box.width * box.height - overlap(box, this.map);
  }
}
