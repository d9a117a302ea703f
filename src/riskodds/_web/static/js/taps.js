/** Guarding a button against a double tap. */

const DOUBLE_TAP = { ms: 400, pixels: 30 };
const SHAKE = { frames: { translate: ["-3px", "3px", "-2px", "0"] }, ms: 200 };
let lastTap = { time: -Infinity, x: 0, y: 0, meaning: "" };

/**
 * For a press that changes what is under the finger: the second tap of a double one is dropped, and
 * its button shakes to say so.
 * @param {() => unknown} action
 * @param {string} [meaning] For a press that is often repeated. Another with the same one counts.
 * @returns {(event: MouseEvent) => void}
 */
export function singleTap(action, meaning = "") {
  return ({ timeStamp: time, clientX: x, clientY: y, detail, currentTarget }) => {
    const isNear = Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
    const isRepeat = meaning && meaning === lastTap.meaning;
    if (detail && isNear && !isRepeat && time - lastTap.time < DOUBLE_TAP.ms) {
      if (currentTarget instanceof Element) currentTarget.animate(SHAKE.frames, SHAKE.ms);
      return;
    }
    if (detail) lastTap = { time, x, y, meaning };
    action();
  };
}
