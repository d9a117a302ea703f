/** Work as earlier releases kept it. */

/** @import { Work } from "../types.js" */
/** @typedef {{player: string, conquered: boolean, fortified: boolean}} Played */
import { BLANK, ownersOf } from "./edits.js";
import { isSame } from "./game.js";
import { TRIAL_VIEWS, withoutBoard } from "./trials.js";

/**
 * Returns trials under which each view answers as it did when all of them shared the board's rules.
 * @param {Work} work
 * @returns {Work["trials"]}
 */
export function trialsOf(work) {
  const { rules, tactics } = work.scenario;
  if (!rules.modifiers.length && isSame(tactics, BLANK.tactics)) return {};
  return Object.fromEntries(TRIAL_VIEWS.map((view) => [view, withoutBoard(work)]));
}

/**
 * Release 0.1.0 kept the turn under way beside the scenario, as `played`. This returns the same work
 * with that turn in its scenario. That release knew no order of play, so turns go by name.
 * @param {Work & {played?: Played | null}} work
 * @returns {Work}
 */
export function withPlayedTurn({ played, ...work }) {
  if (!played) return work;
  const { player, conquered, fortified } = played;
  const names = ownersOf(work.scenario).sort();
  const next = names.find((name) => name > player) ?? names[0] ?? player;
  const turn = fortified ? { player: next } : { player, phase: "attack", conquered };
  const question = { ...work.question, reinforce: work.question.reinforce || null };
  return { ...work, scenario: { ...work.scenario, turn }, question };
}
