/** Changing edition, which the engine does by the library's rule. */

/** @import { Store } from "./store.js" */
/** @import { Ruled } from "./state/edits.js" */
/** @import { Fight } from "./state/fight.js" */
import { ask } from "./server.js";
import { BLANK, withDice } from "./state/edits.js";
import { modifiersIn, withoutModifiers } from "./state/fight.js";
import { rulesIn } from "./state/trials.js";
import { explain } from "./toast.js";

let latestRequest = 0;

/**
 * Returns the rules in view under another edition, any change to the quick battle that goes with
 * them, and the player's own rules that this replaces. It is null if it failed, or was overtaken.
 * @param {Store} store
 * @param {string} edition
 * @returns {Promise<{ruled: Ruled, also: {fight?: Fight}, replaced: string[]} | null>}
 */
export async function underEdition(store, edition) {
  const thisRequest = ++latestRequest;
  const { id } = store.state.game;
  const { view } = store.state.look;
  await store.reading;
  const currentRules = () => rulesIn(store.state.work, view, store.catalogue.editions);
  const before = currentRules().scenario;
  const asked = { ...BLANK, rules: before.rules, game: before.game };
  const answer = await ask("edition", { scenario: asked, edition }).catch(explain);
  if (!answer || thisRequest !== latestRequest || store.state.game.id !== id) return null;
  const { rules, game } = answer.scenario;
  const { scenario, stopsAside } = currentRules();
  const ruled = withDice({ scenario: { ...scenario, rules, game }, stopsAside }, rules.dice);
  if (view !== "quick") return { ruled, also: {}, replaced: answer.replaced };

  const { fight } = store.state.work;
  const { basic, editions } = store.catalogue;
  const allowed = [...basic, ...editions[edition].modifiers];
  const foreign = modifiersIn(fight).filter((name) => !allowed.includes(name));
  // One that the edition always plays with would now count twice.
  const fightAfter = withoutModifiers(fight, [...foreign, ...rules.modifiers]);
  return { ruled, also: { fight: fightAfter }, replaced: [...answer.replaced, ...foreign] };
}
