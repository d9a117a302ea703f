/** Release 0.1.0 kept the turn under way beside the scenario, as `played`. */

/** @import { Work } from "../types.js" */
/** @typedef {{player: string, conquered: boolean, fortified: boolean}} Played */
import { ownersOf } from "./edits.js";

/**
 * The same work, with that turn in its scenario. It knew no order of play, so that goes by name.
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
