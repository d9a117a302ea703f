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
 * @property {Point} point Where it has got to.
 * @property {string | undefined} over The territory that is there.
 * @property {number} inside How far it has come since it entered that territory.
 * @property {boolean} isDown Whether it has the drag to itself. A finger must first be held still.
 * @property {string} [last] The last painted.
 */

/** Pixels that a stroke must travel, so that neither a shaky tap nor a cut corner paints. */
const BITE = 12;
const STEP = 3;
const HOLD_MS = 400;

/**
 * Makes a drag that starts on land paint, and not move the map, while a brush is in hand.
 *
 * People swipe a map without thinking, so a finger paints only after it has been held still.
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

  /** @param {Stroke} held */
  function putDownIfStill(held) {
    if (stroke !== held || camera.dragged) return;
    held.isDown = true;
    held.brush.begin();
    paint(held);
  }

  camera.canPan = () => !stroke?.isDown;
  camera.window.addEventListener("pointerdown", (event) => {
    const brush = inHand();
    const point = { x: event.clientX, y: event.clientY };
    const over = under(point).name;
    if (!brush || !over || !event.isPrimary || event.button) return;
    const isFinger = event.pointerType === "touch";
    stroke = { brush, id: event.pointerId, point, over, inside: 0, isDown: !isFinger };
    if (isFinger) setTimeout(putDownIfStill, HOLD_MS, stroke);
  });
  addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    if (pointerId === stroke?.id && stroke.isDown) extend(stroke, { x, y });
  });
  addEventListener("pointerup", () => {
    if (stroke?.last) paint(stroke);
    finish();
  });
  addEventListener("pointercancel", finish);
  // A second finger means a pinch.
  addEventListener("pointerdown", ({ isPrimary }) => isPrimary || finish());
}

/**
 * Carries a stroke on to a point of the screen, and paints the territories on the way.
 * @type {(stroke: Stroke, to: Point) => void}
 */
function extend(stroke, to) {
  if (!stroke.last) {
    if (distance(stroke.point, to) < BITE) return;
    stroke.brush.begin();
    paint(stroke);
  }
  // A quick hand skips whole territories between two events, so the line between them is walked.
  for (let remaining = distance(stroke.point, to); remaining >= STEP; remaining -= STEP) {
    const { x, y } = stroke.point;
    stroke.point = {
      x: x + ((to.x - x) * STEP) / remaining,
      y: y + ((to.y - y) * STEP) / remaining,
    };
    const { name, isMarker } = under(stroke.point);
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

/**
 * Returns the territory at a point of the screen, and whether the point is on its marker.
 * @param {Point} point
 */
function under({ x, y }) {
  const element = document.elementFromPoint(x, y)?.closest("#map [data-name]");
  return {
    name: element?.getAttribute("data-name") ?? undefined,
    isMarker: element?.matches(".marker"),
  };
}
