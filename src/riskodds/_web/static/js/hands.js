/** Entering a player's cards. */

/** @import { Store } from "./store.js" */
import { ask } from "./server.js";
import { withHand } from "./state/setup.js";
import { explain } from "./toast.js";

/**
 * Gives the player the hand that is typed in `field`, or marks it as one that cannot be read.
 * @param {Store} store
 * @param {string} player
 * @param {HTMLInputElement} field
 */
export async function enterHand(store, player, field) {
  const [{ id }, { turn }] = [store.state.game, store.scenario];
  const answer = await ask("hand", { text: field.value }).catch(explain);
  // A move made meanwhile may have traded some of these cards.
  if (store.state.game.id !== id || (turn && store.scenario.turn !== turn)) return;
  field.setAttribute("aria-invalid", String(!answer));
  if (answer) store.editScenario(withHand(store.scenario, player, answer.hand));
}
