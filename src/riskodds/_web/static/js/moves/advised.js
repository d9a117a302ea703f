/** The one button that makes the advice's next move, or that asks for a hint. */

/** @import { NextMove } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { holdingOf } from "../state/edits.js";
import { hasCoach, isDealt, showsAdvice } from "../state/playing.js";
import { ifSameBattle } from "./battle.js";
import { actionButton } from "./controls.js";
import { choicesOf, pick, play } from "./play.js";

/**
 * What the advice has for the move bar. Its `next` move is known once its search has finished.
 * @typedef {{next?: NextMove, isSearching?: boolean}} Suggestion
 */

/**
 * Returns the button, or a note that holds its place while the search goes on.
 * @type {(store: Store, suggestion: Suggestion) => HTMLElement | null}
 */
export function adviceButton(store, { next = advisedMoveIn(store), isSearching }) {
  if (!showsAdvice(store.state)) {
    const offersHint = isDealt(store.state.work) && hasCoach(store.state);
    return offersHint ? actionButton("Hint", () => store.look({ showsAdvice: true })) : null;
  }
  if (!next) return isSearching ? html("p", { class: "unfinished" }, "Finding the advice…") : null;
  const label = html("span", {}, html("b", {}, "Advice: "), translator(store)(next.label));
  const attributes = { class: "advised", "data-moves": JSON.stringify(next) };
  return actionButton(label, () => follow(store, next), attributes);
}

/**
 * Returns the move in that the advice gave for the conquest that is waiting, if it advised that
 * battle. No new search is then needed.
 * @type {(store: Store) => NextMove | undefined}
 */
export function advisedMoveIn(store) {
  const conquest = choicesOf(store)?.move_in;
  if (!conquest) return undefined;
  const battle = ifSameBattle(store.state.look.advisedBattle, conquest.source, conquest.target);
  const armies = battle?.move_in[holdingOf(store.scenario, conquest.source).armies];
  if (!armies) return undefined;
  return { label: `Move ${armies} in`, moves: [{ move: "move_in", armies }], battle: null };
}

/**
 * Makes the advised move. At a real table a battle is only set up, since its dice are not ours.
 * @type {(store: Store, next: NextMove) => void}
 */
function follow(store, { moves, battle }) {
  if (battle) store.look({ advisedBattle: battle });
  if (battle && !isDealt(store.state.work))
    pick(store, { source: battle.source, target: battle.target, isAdvised: true });
  else if (moves.length) play(store, moves);
  else pick(store, { asks: "set" });
}
