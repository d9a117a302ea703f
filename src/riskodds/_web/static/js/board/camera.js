/** Panning and zooming, by mouse, wheel and fingers. */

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
    /** @type {(event: PointerEvent) => boolean} Asked of a first press. Two fingers always can. */
    this.canPan = () => true;
    /** @type {(() => void) | null} Called when the map has come to rest at a new scale. */
    this.onScale = null;
    this.#listen();
    new ResizeObserver(() => (this.framing ? this.framing() : this.#apply())).observe(this.window);
  }

  /** The scale at which the whole map just fits. */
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
   * Show the whole map if it can be read that way, and else close in on `points`.
   * @param {Point[]} points If they are too far apart, the last are left out.
   */
  frame(points) {
    this.framing = () => {
      const { width, height } = this.window.getBoundingClientRect();
      this.centre = { x: this.bounds.width / 2, y: this.bounds.height / 2 };
      this.scale = this.leastScale;
      for (let count = this.scale < READABLE ? points.length : 0; count > 0; count--) {
        const box = boxAround(points.slice(0, count), 75);
        this.scale = Math.min(
          width / box.width,
          (height - KEY_PIXELS) / box.height,
          1.4 * READABLE,
        );
        const y = box.y + (box.height + KEY_PIXELS / this.scale) / 2;
        this.centre = { x: box.x + box.width / 2, y };
        if (this.scale >= LEGIBLE) break;
      }
      // So slight a zoom would only trim the edges.
      if (this.scale < 1.1 * this.leastScale) this.scale = this.leastScale;
      this.#apply();
    };
    this.framing();
  }

  /**
   * @param {number} factor
   * @param {Point} [at] The point of the screen that stays put.
   */
  zoom(factor, at) {
    const box = this.window.getBoundingClientRect();
    const scale = Math.max(
      this.leastScale,
      Math.min(this.scale * factor, Math.max(MOST_ZOOM, this.leastScale)),
    );
    const shift = 1 / this.scale - 1 / scale;
    if (at) {
      this.centre.x += (at.x - box.x - box.width / 2) * shift;
      this.centre.y += (at.y - box.y - box.height / 2) * shift;
    }
    this.scale = scale;
    this.pan(0, 0);
  }

  /** @type {(dx: number, dy: number) => void} In pixels. */
  pan = (dx, dy) => {
    this.framing = null;
    this.centre = { x: this.centre.x - dx / this.scale, y: this.centre.y - dy / this.scale };
    this.#apply(true);
  };

  /** @param {Point} point Brought into view, if it is not there. */
  reveal({ x, y }) {
    const { width, height } = this.window.getBoundingClientRect();
    /** @type {(offset: number, size: number) => number} */
    const beyond = (offset, size) =>
      Math.sign(offset) * Math.max(Math.abs(offset * this.scale) - size / 2 + 40 * this.scale, 0);
    const [dx, dy] = [beyond(this.centre.x - x, width), beyond(this.centre.y - y, height)];
    if (dx || dy) this.pan(dx, dy);
  }

  /** @param {boolean} [moving] While the map moves, its last drawing is slid and stretched. */
  #apply(moving = false) {
    const box = this.window.getBoundingClientRect();
    if (!box.width || !box.height) return;
    this.scale = Math.max(this.scale, this.leastScale);
    const [width, height] = [box.width / this.scale, box.height / this.scale];
    /** @type {(centre: number, seen: number, whole: number) => number} */
    const held = (centre, seen, whole) =>
      seen >= whole - 1 ? whole / 2 : Math.max(seen * 0.4, Math.min(centre, whole - seen * 0.4));
    this.centre = {
      x: held(this.centre.x, width, this.bounds.width),
      y: held(this.centre.y, height, this.bounds.height),
    };
    clearTimeout(this.settling);
    if (moving) {
      const [dx, dy] = [this.drawn.x - this.centre.x, this.drawn.y - this.centre.y].map(
        (d) => d * this.scale,
      );
      this.root.style.transform = `translate(${dx}px, ${dy}px) scale(${this.scale / this.drawn.scale})`;
      this.root.style.willChange = "transform";
      this.settling = setTimeout(() => this.#apply(), SETTLE_MS);
      return;
    }
    const isRescaled = this.scale !== this.drawn.scale;
    this.drawn = { ...this.centre, scale: this.scale };
    this.root.removeAttribute("style");
    this.root.setAttribute(
      "viewBox",
      `${this.centre.x - width / 2} ${this.centre.y - height / 2} ${width} ${height}`,
    );
    if (isRescaled) this.onScale?.();
  }

  #listen() {
    let pans = true;
    this.window.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      this.dragged = this.pointers.size > 1;
      if (!this.dragged) pans = this.canPan(event);
    });
    addEventListener("pointermove", (event) => {
      const [last, now] = [
        this.pointers.get(event.pointerId),
        { x: event.clientX, y: event.clientY },
      ];
      if (!last || (!this.dragged && distance(last, now) < SLOP)) return;
      this.dragged = true;
      this.pointers.set(event.pointerId, now);
      const other = [...this.pointers.values()].find((point) => point !== now);
      if (!other && !pans) return;
      const share = other ? 2 : 1;
      this.pan((now.x - last.x) / share, (now.y - last.y) / share);
      if (other)
        this.zoom(distance(now, other) / (distance(last, other) || 1), {
          x: (now.x + other.x) / 2,
          y: (now.y + other.y) / 2,
        });
    });
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(end, (event) => this.pointers.delete(event.pointerId));
    }
    const onWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      // A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
      const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
      this.zoom(Math.exp(-event.deltaY * rate), { x: event.clientX, y: event.clientY });
    };
    this.window.addEventListener("wheel", onWheel, { passive: false });
  }
}
