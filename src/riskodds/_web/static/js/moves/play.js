/** Sending moves to the referee, and holding what comes back. The page knows no rule of a turn. */

/** @import { Choices } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Move } from "../types.js" */
import { translator } from "../names.js";
import { ask } from "../server.js";
import { shared } from "../state/question.js";
import { explain, toast } from "../toast.js";

/**
 * The board and the question change in one step of Undo.
 * @param {Store} store
 * @param {Move[]} moves
 */
export async function play(store, ...moves) {
  const { work } = store.state;
  const scenario = shared(store.state, store.player);
  const answer = await ask("play", { scenario, moves }).catch(explain);
  if (!answer || store.state.work !== work) return;
  store.edit({
    scenario: { ...answer.scenario, path: work.scenario.path },
    question: { ...work.question, ...answer.question },
  });
  if (answer.news) toast(translator(store)(answer.news));
}

/**
 * What the referee last said that the player in view may do.
 * @param {Store} store
 * @returns {Choices | null}
 */
export function choicesOf({ board, player }) {
  const choices = board.answer?.choices;
  return choices?.player === player ? choices : null;
}

/**
 * Whether advice can be followed now: it is this player's turn, and no other choice comes first.
 * @param {Store} store
 */
export function isFree(store) {
  const choices = choicesOf(store);
  return Boolean(choices?.place || choices?.end) && !choices?.trade?.must_choose;
}

/** @type {(reinforce: Record<string, number>) => Move[]} */
export const placings = (reinforce) =>
  Object.entries(reinforce).map(([territory, armies]) => ({ move: "place", territory, armies }));
