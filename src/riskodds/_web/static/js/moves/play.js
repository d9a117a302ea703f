/** Sending moves to the referee, and holding what comes back. */

/** @import { Choices } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Move } from "../types.js" */
import { translator } from "../names.js";
import { ask } from "../server.js";
import { shared } from "../state/question.js";
import { withMoves, withTurnBegun } from "../state/record.js";
import { NO_QUESTION } from "../state/state.js";
import { explain, toast } from "../toast.js";

const OVERTAKEN = "The game changed meanwhile, so that was not entered. Try it again.";

/**
 * Puts moves to the referee. The board, its record and the question change in one step of Undo.
 * @param {Store} store
 * @param {Move[]} moves
 * @param {number} [newArmies] All that there are to place. Only the sets that they count are traded.
 */
export async function play(store, moves, newArmies) {
  const { work } = store.state;
  const inView = shared(store.state, store.player);
  const reinforce = newArmies ?? work.question.reinforce;
  const scenario = { ...inView, question: { ...inView.question, reinforce } };
  const answer = await ask("play", { scenario, moves }).catch(explain);
  if (!answer) return;
  if (store.state.work !== work) return toast(OVERTAKEN);
  store.edit({
    scenario: { ...answer.scenario, path: work.scenario.path },
    record: withMoves(work, answer.record, answer.scenario),
    question: { ...work.question, ...answer.question },
  });
  if (answer.news) toast(translator(store)(answer.news));
}

/**
 * Records the board as it stands, with this player to move.
 * @param {Store} store
 * @param {string} player
 * @param {boolean} [isNextTurn] Whether their turn that is under way has ended, and another begins.
 */
export async function beginTurn(store, player, isNextTurn = false) {
  await store.reading;
  const { work } = store.state;
  const body = { scenario: work.scenario, player, is_next_turn: isNextTurn };
  const answer = await ask("begin", body).catch(explain);
  if (!answer) return;
  if (store.state.work !== work) return toast(OVERTAKEN);
  store.edit({
    scenario: { ...answer.scenario, path: work.scenario.path },
    record: withTurnBegun(work.record, answer.record, answer.scenario),
    question: store.player === player ? work.question : { ...NO_QUESTION, player },
  });
  if (answer.news) toast(answer.news);
}

/**
 * Returns what the referee last said that the player in view may do.
 * @param {Store} store
 * @returns {Choices | null}
 */
export function choicesOf({ board, player }) {
  const choices = board.answer?.choices;
  return choices?.player === player ? choices : null;
}

/**
 * Returns whether advice can be followed now: it is this player's turn, and no other choice comes
 * first.
 * @param {Store} store
 */
export function isFree(store) {
  const choices = choicesOf(store);
  return Boolean(choices?.place || choices?.end) && !choices?.trade?.must_choose;
}

/**
 * Returns the moves that place these new armies.
 * @type {(reinforce: Record<string, number>) => Move[]}
 */
export const placings = (reinforce) =>
  Object.entries(reinforce).map(([territory, armies]) => ({ move: "place", territory, armies }));
