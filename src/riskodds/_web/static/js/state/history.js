/**
 * Undo's steps, as a reload keeps them.
 *
 * Each step holds the game's whole record, and storage is small. So a packed step leaves out the
 * start of its record that is the same as the step before's, and has its length as `shared`.
 */

/** @import { Step } from "../types.js" */
import { isSame } from "./game.js";

/** @typedef {Step & {shared?: number}} PackedStep Its record starts as the last step's does. */

const MOST_IF_LARGE = 25; // Each of these holds its map or its log.

/**
 * Returns the steps as they are stored.
 * @type {(steps: Step[]) => PackedStep[]}
 */
export function packed(steps) {
  const isLarge = steps.some(({ work }) => work.scenario.map || work.luck.log);
  const kept = isLarge ? steps.slice(-MOST_IF_LARGE) : steps;
  return kept.map((step, index) => {
    const own = step.work.record.steps;
    const previous = kept[index - 1]?.work.record.steps ?? [];
    const firstDifference = own.findIndex(
      (entry, place) => entry !== previous[place] && !isSame(entry, previous[place]),
    );
    const shared = firstDifference < 0 ? own.length : firstDifference;
    return { ...withRecord(step, own.slice(shared)), shared };
  });
}

/**
 * Returns stored steps with their whole records again.
 * @type {(steps: PackedStep[]) => Step[]}
 */
export function unpacked(steps) {
  /** @type {Step["work"]["record"]["steps"]} */
  let last = [];
  return steps.map(({ shared = 0, ...step }) => {
    last = [...last.slice(0, shared), ...step.work.record.steps];
    return withRecord(step, last);
  });
}

/** @type {(step: Step, steps: Step["work"]["record"]["steps"]) => Step} */
const withRecord = (step, steps) => ({
  ...step,
  work: { ...step.work, record: { ...step.work.record, steps } },
});
