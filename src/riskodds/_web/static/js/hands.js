/** Entering a player's cards. */

/** @import { Store } from "./store.js" */
import { ask } from "./server.js";
import { withHand } from "./state/setup.js";
import { explain } from "./toast.js";

/**
 * Gives the player the hand that is typed in `field`, or else puts back the one they hold.
 * @param {Store} store
 * @param {string} player
 * @param {HTMLInputElement} field
 */
export async function enterHand(store, player, field) {
  const { id } = store.state.game;
  const { turn } = store.scenario;
  const answer = await ask("hand", { text: field.value }).catch(explain);
  // A move made meanwhile may have traded some of these cards.
  if (store.state.game.id !== id || (turn && store.scenario.turn !== turn)) return;
  if (answer) store.editScenario(withHand(store.scenario, player, answer.hand));
  else field.value = field.defaultValue;
}
