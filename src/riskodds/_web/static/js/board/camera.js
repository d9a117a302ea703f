/**
 * Panning and zooming, by mouse, wheel and fingers.
 *
 * The camera looks at a `centre`, in the map's own units, and its `scale` is pixels to a map unit.
 */

/** @import { Point } from "../types.js" */
import { find } from "../dom.js";
import { boxAround, distance } from "./layout.js";

/** Below this many pixels to a map unit, names and arrows are short of room. */
const READABLE = 0.5;
/** Below this many, even the counts are. */
const LEGIBLE = 0.2;
const KEY_PIXELS = 36; // The key lies over the foot of the map.
const MOST_ZOOM = 4;
const SETTLE_MS = 140;
const SLOP = 6; // Pixels that a press may wander and still be a click.

/** The map units that are left around the territories that are framed, or one that is revealed. */
const FRAME_MARGIN = 75;
const REVEAL_MARGIN = 40;
const CLOSEST_FRAME = 1.4 * READABLE;
/** A zoom of less than this would only trim the map's edges, so the whole map is shown instead. */
const SLIGHTEST_ZOOM = 1.1;
/** The centre of the view stays this share of the view's size inside the map's edges. */
const INSET = 0.4;
const ZOOM_RATES = { byLines: 0.05, byPinch: 0.01, byPixels: 0.002 };

export class Camera {
  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.root = root;
    /** What the map is seen through. */
    this.window = find("#stage .window", HTMLElement);
    /** The view that was last drawn in full. */
    this.drawn = { x: 0, y: 0, scale: 0 };
    this.settling = 0;
    this.bounds = { width: 1, height: 1 };
    this.centre = { x: 0, y: 0 };
    /** Pixels to a map unit. */
    this.scale = 0;
    /** Whether the last press was a drag, and so not a click. */
    this.dragged = false;
    /** @type {Map<number, Point>} */
    this.pointers = new Map();
    /** @type {(() => void) | null} Redone on a resize, until the player moves the map. */
    this.framing = null;
    /** @type {() => boolean} Whether one pointer's drag moves the map. Two fingers always do. */
    this.canPan = () => true;
    /** @type {(() => void) | null} Called when the map has come to rest at a new scale. */
    this.onScale = null;
    this.#listen();
    new ResizeObserver(() => (this.framing ? this.framing() : this.#apply())).observe(this.window);
  }

  /** Returns the scale at which the whole map just fits. */
  get leastScale() {
    const { width, height } = this.window.getBoundingClientRect();
    return Math.min(
      width / this.bounds.width,
      Math.max(height - KEY_PIXELS, 1) / this.bounds.height,
    );
  }

  get isReadable() {
    return this.scale >= READABLE;
  }

  showAll() {
    this.frame([]);
  }

  /**
   * Shows the whole map if it can be read that way, and otherwise closes in on `points`.
   * @param {Point[]} points If they are too far apart, the last are left out.
   */
  frame(points) {
    this.framing = () => {
      this.centre = { x: this.bounds.width / 2, y: this.bounds.height / 2 };
      this.scale = this.leastScale;
      if (this.scale < READABLE) this.#closeInOn(points);
      if (this.scale < SLIGHTEST_ZOOM * this.leastScale) this.scale = this.leastScale;
      this.#apply();
    };
    this.framing();
  }

  /**
   * Aims at as many of the first points as fit in the window while their counts stay legible.
   * @param {Point[]} points
   */
  #closeInOn(points) {
    const { width, height } = this.window.getBoundingClientRect();
    for (let count = points.length; count > 0; count--) {
      const box = boxAround(points.slice(0, count), FRAME_MARGIN);
      this.scale = Math.min(width / box.width, (height - KEY_PIXELS) / box.height, CLOSEST_FRAME);
      const heightWithKey = box.height + KEY_PIXELS / this.scale;
      this.centre = { x: box.x + box.width / 2, y: box.y + heightWithKey / 2 };
      if (this.scale >= LEGIBLE) return;
    }
  }

  /**
   * Multiplies the scale by `factor`, within its limits.
   * @param {number} factor
   * @param {Point} [anchor] The point of the screen that stays put.
   */
  zoom(factor, anchor) {
    const box = this.window.getBoundingClientRect();
    const scale = Math.max(
      this.leastScale,
      Math.min(this.scale * factor, Math.max(MOST_ZOOM, this.leastScale)),
    );
    const shift = 1 / this.scale - 1 / scale;
    if (anchor) {
      this.centre.x += (anchor.x - box.x - box.width / 2) * shift;
      this.centre.y += (anchor.y - box.y - box.height / 2) * shift;
    }
    this.scale = scale;
    this.pan(0, 0);
  }

  /**
   * Slides the map by so many pixels.
   * @type {(dx: number, dy: number) => void}
   */
  pan = (dx, dy) => {
    this.framing = null;
    this.centre = { x: this.centre.x - dx / this.scale, y: this.centre.y - dy / this.scale };
    this.#apply(true);
  };

  /**
   * Pans just far enough to bring a point of the map into view.
   * @param {Point} point
   */
  reveal({ x, y }) {
    const { width, height } = this.window.getBoundingClientRect();
    /** @type {(offset: number, windowSize: number) => number} */
    const pixelsOutside = (offset, windowSize) => {
      const excess = Math.abs(offset * this.scale) - windowSize / 2 + REVEAL_MARGIN * this.scale;
      return Math.sign(offset) * Math.max(excess, 0);
    };
    const dx = pixelsOutside(this.centre.x - x, width);
    const dy = pixelsOutside(this.centre.y - y, height);
    if (dx || dy) this.pan(dx, dy);
  }

  /**
   * Shows what the camera now sees. While the map is `moving`, its last drawing is only slid and
   * stretched, which is much quicker than drawing it again.
   * @param {boolean} [moving]
   */
  #apply(moving = false) {
    const box = this.window.getBoundingClientRect();
    if (!box.width || !box.height) return;
    this.scale = Math.max(this.scale, this.leastScale);
    const width = box.width / this.scale;
    const height = box.height / this.scale;
    this.centre = {
      x: keptOnMap(this.centre.x, width, this.bounds.width),
      y: keptOnMap(this.centre.y, height, this.bounds.height),
    };
    clearTimeout(this.settling);
    if (moving) {
      const dx = (this.drawn.x - this.centre.x) * this.scale;
      const dy = (this.drawn.y - this.centre.y) * this.scale;
      this.root.style.transform = `translate(${dx}px, ${dy}px) scale(${this.scale / this.drawn.scale})`;
      this.root.style.willChange = "transform";
      this.settling = setTimeout(() => this.#apply(), SETTLE_MS);
      return;
    }
    const isRescaled = this.scale !== this.drawn.scale;
    this.drawn = { ...this.centre, scale: this.scale };
    this.window.classList.toggle("whole", this.scale <= this.leastScale);
    this.root.removeAttribute("style");
    this.root.setAttribute(
      "viewBox",
      `${this.centre.x - width / 2} ${this.centre.y - height / 2} ${width} ${height}`,
    );
    if (isRescaled) this.onScale?.();
  }

  #listen() {
    this.window.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      this.dragged = this.pointers.size > 1;
    });
    addEventListener("pointermove", (event) => {
      const previous = this.pointers.get(event.pointerId);
      const current = { x: event.clientX, y: event.clientY };
      if (!previous || (!this.dragged && distance(previous, current) < SLOP)) return;
      this.dragged = true;
      this.pointers.set(event.pointerId, current);
      const otherFinger = [...this.pointers.values()].find((point) => point !== current);
      if (otherFinger) this.#pinch(previous, current, otherFinger);
      else if (this.canPan()) this.pan(current.x - previous.x, current.y - previous.y);
    });
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(end, (event) => this.pointers.delete(event.pointerId));
    }
    const onWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const factor = Math.exp(-event.deltaY * zoomRateOf(event));
      this.zoom(factor, { x: event.clientX, y: event.clientY });
    };
    this.window.addEventListener("wheel", onWheel, { passive: false });
  }

  /**
   * Follows one finger of two: pans with the point between them, and zooms about that point.
   * @param {Point} previous
   * @param {Point} current
   * @param {Point} otherFinger
   */
  #pinch(previous, current, otherFinger) {
    this.pan((current.x - previous.x) / 2, (current.y - previous.y) / 2);
    const factor = distance(current, otherFinger) / (distance(previous, otherFinger) || 1);
    const middle = { x: (current.x + otherFinger.x) / 2, y: (current.y + otherFinger.y) / 2 };
    this.zoom(factor, middle);
  }
}

/**
 * Returns the view's centre along one axis, moved so that the map cannot be dragged out of sight.
 * @type {(centre: number, viewSize: number, mapSize: number) => number}
 */
function keptOnMap(centre, viewSize, mapSize) {
  if (viewSize >= mapSize - 1) return mapSize / 2;
  const inset = viewSize * INSET;
  return Math.max(inset, Math.min(centre, mapSize - inset));
}

/** @param {WheelEvent} event */
function zoomRateOf(event) {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return ZOOM_RATES.byLines;
  // A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
  return event.ctrlKey ? ZOOM_RATES.byPinch : ZOOM_RATES.byPixels;
}
