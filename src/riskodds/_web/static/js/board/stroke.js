/** Painting territories by dragging across them. */

/** @import { Point } from "../types.js" */
/** @import { Camera } from "./camera.js" */
import { distance } from "./layout.js";

/**
 * @typedef {object} Brush
 * @property {() => void} begin
 * @property {(name: string) => void} paint
 * @property {(name: string) => void} end At the last territory painted.
 */

/**
 * @typedef {object} Stroke
 * @property {Brush} brush
 * @property {number} id Its pointer's.
 * @property {Point} at
 * @property {string | undefined} over
 * @property {number} inside How far it has come since it entered that territory.
 * @property {string} [last] The last painted.
 */

/** Pixels that a stroke must travel, so that neither a shaky tap nor a cut corner paints. */
const BITE = 12;
const STEP = 3;

/**
 * @param {Camera} camera
 * @param {() => Brush | null} inHand
 * @param {(name: string) => void} focus
 */
export function listenForStrokes(camera, inHand, focus) {
  /** @type {Stroke | null} */
  let stroke = null;

  function finish() {
    const { brush, last } = stroke ?? {};
    stroke = null;
    if (!brush || !last) return;
    focus(last);
    brush.end(last);
  }

  camera.canPan = ({ pointerId: id, clientX: x, clientY: y }) => {
    const [brush, over] = [inHand(), under({ x, y }).name];
    stroke = brush && over ? { brush, id, at: { x, y }, over, inside: 0 } : null;
    return !stroke;
  };
  addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (pointerId === stroke?.id) extend(stroke, { x, y });
  });
  addEventListener("pointerup", () => {
    if (stroke?.last) paint(stroke);
    finish();
  });
  addEventListener("pointercancel", finish);
  // A second finger means a pinch.
  addEventListener("pointerdown", ({ isPrimary }) => isPrimary || finish());
}

/** @type {(stroke: Stroke, to: Point) => void} */
function extend(stroke, to) {
  if (!stroke.last) {
    if (distance(stroke.at, to) < BITE) return;
    stroke.brush.begin();
    paint(stroke);
  }
  // A quick hand skips whole territories between two events, so the line between them is walked.
  for (let left = distance(stroke.at, to); left >= STEP; left -= STEP) {
    const { x, y } = stroke.at;
    stroke.at = { x: x + ((to.x - x) * STEP) / left, y: y + ((to.y - y) * STEP) / left };
    const { name, isMarker } = under(stroke.at);
    stroke.inside = name === stroke.over ? stroke.inside + STEP : 0;
    stroke.over = name;
    if (isMarker || stroke.inside >= BITE) paint(stroke);
  }
}

/** @param {Stroke} stroke */
function paint(stroke) {
  if (!stroke.over || stroke.over === stroke.last) return;
  stroke.last = stroke.over;
  stroke.brush.paint(stroke.over);
}

/** @param {Point} point */
function under({ x, y }) {
  const found = document.elementFromPoint(x, y)?.closest("#map [data-name]");
  return {
    name: found?.getAttribute("data-name") ?? undefined,
    isMarker: found?.matches(".marker"),
  };
}
