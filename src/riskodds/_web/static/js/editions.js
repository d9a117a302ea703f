/** Changing edition, which the engine does by the library's rule. */

/** @import { Store } from "./store.js" */
/** @import { Ruled } from "./state/edits.js" */
import { ask } from "./server.js";
import { BLANK, withDice } from "./state/edits.js";
import { explain } from "./toast.js";

let latest = 0;

/**
 * The work under another edition, and the player's own rules that this replaces.
 * @param {Store} store
 * @param {string} edition
 * @returns {Promise<{work: Ruled, replaced: string[]} | null>} Null if it failed, or was overtaken.
 */
export async function underEdition(store, edition) {
  const [mine, { id }] = [++latest, store.state.game];
  await store.reading;
  const ruled = { ...BLANK, rules: store.scenario.rules, game: store.scenario.game };
  const answer = await ask("edition", { scenario: ruled, edition }).catch(explain);
  if (!answer || mine !== latest || store.state.game.id !== id) return null;
  const { rules, game } = answer.scenario;
  const { scenario, stopsAside } = store.state.work;
  const work = withDice({ scenario: { ...scenario, rules, game }, stopsAside }, rules.dice);
  return { work, replaced: answer.replaced };
}
