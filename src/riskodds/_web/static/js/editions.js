/** Changing edition, which the engine does by the library's rule. */

/** @import { Store } from "./store.js" */
/** @import { Ruled } from "./state/edits.js" */
/** @import { Fight } from "./state/fight.js" */
import { ask } from "./server.js";
import { BLANK, withDice } from "./state/edits.js";
import { modifiersIn, withoutModifiers } from "./state/fight.js";
import { explain } from "./toast.js";

let latest = 0;

/**
 * The work under another edition, and the player's own rules that this replaces.
 * @param {Store} store
 * @param {string} edition
 * @returns {Promise<{work: Ruled & {fight: Fight}, replaced: string[]} | null>} Null if it failed, or was overtaken.
 */
export async function underEdition(store, edition) {
  const [mine, { id }] = [++latest, store.state.game];
  await store.reading;
  const ruled = { ...BLANK, rules: store.scenario.rules, game: store.scenario.game };
  const answer = await ask("edition", { scenario: ruled, edition }).catch(explain);
  if (!answer || mine !== latest || store.state.game.id !== id) return null;
  const { rules, game } = answer.scenario;
  const { scenario, stopsAside, fight } = store.state.work;
  const work = withDice({ scenario: { ...scenario, rules, game }, stopsAside }, rules.dice);
  const { basic, editions } = store.catalogue;
  const allowed = [...basic, ...editions[edition].modifiers];
  const foreign = modifiersIn(fight).filter((name) => !allowed.includes(name));
  // One that the edition always plays with would now count twice.
  const left = withoutModifiers(fight, [...foreign, ...rules.modifiers]);
  return { work: { ...work, fight: left }, replaced: [...answer.replaced, ...foreign] };
}
