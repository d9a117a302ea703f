/**
 * The rules that a view beside the board plays by.
 *
 * The board's rules are the game's. Another view starts from the game's edition and dice. What is
 * changed there is a trial, which belongs to that view and changes no other view's answer.
 */

/** @import { Catalogue, Look, Scenario, Work } from "../types.js" */
/** @import { Ruled } from "./edits.js" */
import { BLANK } from "./edits.js";

/** @type {Look["view"][]} */
export const TRIAL_VIEWS = ["quick", "dice", "review"];

/** @type {(ruled: Ruled) => Ruled} Returns the same rules and tactics, on an empty board. */
export function withoutBoard({ scenario, stopsAside }) {
  const { rules, tactics } = scenario;
  const game = { edition: editionOf(scenario) };
  return { scenario: { ...BLANK, rules, tactics, game }, stopsAside };
}

/** @type {(scenario: Scenario) => string} */
export const editionOf = (scenario) => scenario.game?.edition ?? "classic";

/**
 * Returns the rules and tactics that `view` plays by.
 * @param {Work} work
 * @param {Look["view"]} view
 * @param {Catalogue["editions"]} editions
 * @returns {Ruled}
 */
export function rulesIn(work, view, editions) {
  const { scenario, stopsAside } = work;
  if (!TRIAL_VIEWS.includes(view)) return { scenario, stopsAside };
  const trial = work.trials[view];
  if (trial) return trial;
  const { always } = editions[editionOf(scenario)];
  const modifiers = scenario.rules.modifiers.filter((name) => always.includes(name));
  const rules = { ...scenario.rules, modifiers };
  const plain = { ...scenario, rules, tactics: BLANK.tactics };
  return withoutBoard({ scenario: plain, stopsAside: null });
}

/**
 * Returns the change to `work` that makes `view` play by `ruled`.
 * @param {Work} work
 * @param {Look["view"]} view
 * @param {Ruled} ruled
 * @returns {Partial<Work>}
 */
export function withRulesIn(work, view, ruled) {
  if (!TRIAL_VIEWS.includes(view))
    return { scenario: ruled.scenario, stopsAside: ruled.stopsAside };
  return { trials: { ...work.trials, [view]: withoutBoard(ruled) } };
}
