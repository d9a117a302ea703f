/** Undo's steps, as a reload keeps them. Each has the whole record, and storage is small. */

/** @import { Step } from "../types.js" */
import { isSame } from "./game.js";

/** @typedef {Step & {shared?: number}} PackedStep Its record starts as the last step's does. */

const MOST_IF_LARGE = 25; // Each of these holds its map or its log.

/** @type {(steps: Step[]) => PackedStep[]} */
export function packed(steps) {
  const isLarge = steps.some(({ work }) => work.scenario.map || work.luck.log);
  const kept = isLarge ? steps.slice(-MOST_IF_LARGE) : steps;
  return kept.map((step, index) => {
    const [own, last] = [step.work.record.steps, kept[index - 1]?.work.record.steps ?? []];
    const differs = own.findIndex((one, i) => one !== last[i] && !isSame(one, last[i]));
    const shared = differs < 0 ? own.length : differs;
    return { ...withRecord(step, own.slice(shared)), shared };
  });
}

/** @type {(steps: PackedStep[]) => Step[]} */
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
