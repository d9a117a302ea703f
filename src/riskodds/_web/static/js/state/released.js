/** Work as earlier releases kept it. */

/** @import { KeptRecord, Position } from "./record.js" */
/** @import { Work } from "../types.js" */
/** @typedef {{player: string, conquered: boolean, fortified: boolean}} Played */
import { BLANK, ownersOf } from "./edits.js";
import { isSame } from "./game.js";
import { positionIn } from "./record.js";
import { TRIAL_VIEWS, withoutBoard } from "./trials.js";

const FIRST_WITH_WAYS_TO_WIN = 4;

/**
 * Returns a scenario in the newest format, and still under the rules of its day: a capital only
 * changed the dice. `_files/scenarios.py` does the same, but a kept game is drawn and edited before
 * the engine has loaded.
 * @template {Position} Kept
 * @param {Kept} scenario
 * @returns {Kept}
 */
export function inNewestFormat(scenario) {
  const renumbered = { ...scenario, format: BLANK.format };
  if (scenario.format >= FIRST_WITH_WAYS_TO_WIN) return renumbered;
  const holdings = Object.values(scenario.territories);
  const capitals = holdings.filter(({ modifiers }) => modifiers?.includes("capital"));
  if (capitals.length > 1)
    return { ...renumbered, game: { win_by: "world", capital_income: 0, ...scenario.game } };
  if (scenario.game) return { ...renumbered, game: { capital_income: 0, ...scenario.game } };
  return renumbered;
}

/**
 * Returns a record whose end is in the newest format, so that the change of format is not taken for
 * an edit. Its steps each say their own format, which the engine reads.
 * @param {KeptRecord} record
 * @returns {KeptRecord}
 */
export function withNewestEnd(record) {
  if (!record.end || record.end.format === BLANK.format) return record;
  return { ...record, end: positionIn(inNewestFormat(record.end)) };
}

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
