/** Round numbers for the side of a chart. */

/**
 * Returns the first of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** @type {(first: number, last: number, step: number) => number[]} */
export const range = (first, last, step) =>
  Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
