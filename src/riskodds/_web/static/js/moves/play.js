/** Sending moves to the referee, and holding what comes back. */

/** @import { Choices } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Look, Move, Picked } from "../types.js" */
import { ask, Offline } from "../server.js";
import { holdingOf } from "../state/edits.js";
import { endsTheTurn, NOTHING_PICKED } from "../state/picks.js";
import { afterMoves, dealing, isDealt } from "../state/playing.js";
import { shared } from "../state/question.js";
import { withTurnBegun } from "../state/record.js";
import { edited, looking, NO_QUESTION } from "../state/state.js";
import { explain, toast } from "../toast.js";
import { endOnReview } from "./game-over.js";

export const OVERTAKEN = "The game changed meanwhile, so that was not entered. Try it again.";

let queue = Promise.resolve();

/**
 * Runs an action once those before it are done, and the referee has said what may be done next. So
 * no tap is lost, however quickly it follows the last.
 * @param {Store} store
 * @param {(choices: Choices) => unknown} action
 */
export function inTurn(store, action) {
  const { id } = store.state.game;
  async function run() {
    await store.until(() => store.board.fresh || store.isOffline);
    if (!store.board.fresh) throw new Offline("The server is not answering.");
    const choices = choicesOf(store);
    if (choices && store.state.game.id === id) await action(choices);
  }
  queue = queue.then(run).catch((error) => {
    // A fault of ours is reported, and must not stop the moves that follow.
    queueMicrotask(() => explain(error));
  });
}

/**
 * Makes moves. If they end a turn at a real table that has earned a card, this first asks which.
 * @type {(store: Store, moves: Move[]) => void}
 */
export function play(store, moves) {
  inTurn(store, (choices) => {
    const drawsCard = endsTheTurn(moves, choices) && choices.end?.cards.length;
    const needsCard = drawsCard && !isDealt(store.state.work) && !moves.at(-1)?.result;
    if (needsCard) return store.look({ mode: "turn", picked: { asks: "card", moves } });
    return send(store, moves);
  });
}

/**
 * Puts moves to the referee at once. The board, its record and the question change in one step of
 * Undo. Call this only from an action of `inTurn`.
 * @type {(store: Store, moves: Move[]) => Promise<void>}
 */
export async function send(store, moves) {
  const { scenario } = store;
  const body = { scenario: shared(store.state, store.player), moves, ...dealing(store.state) };
  const answer = await ask("play", body);
  if (store.scenario !== scenario) return toast(OVERTAKEN);
  const state = edited(store.state, afterMoves(store.state.work, answer));
  const [{ move, source, target } = { move: "" }] = moves;
  const isFightingOn =
    move === "attack" && holdingOf(answer.scenario, String(target)).owner !== store.player;
  const isStillToMoveIn = move === "attack" && answer.scenario.turn?.phase === "move_in";
  /** @type {Partial<Look>} */
  const look = { news: answer.news, picked: NOTHING_PICKED };
  // The news of further rolls counts only their own losses.
  if (move === "attack" && store.state.look.news) look.news = `Then ${answer.news}`;
  if (isFightingOn && !isStillToMoveIn) look.picked = { source: `${source}`, target: `${target}` };
  if (move !== "attack") look.advisedBattle = null;
  if (answer.has_ended && isDealt(state.work)) look.showsAdvice = null;
  store.set(looking(state, look));
  endOnReview(store);
}

/**
 * Sets the part of a move that is known so far.
 * @type {(store: Store, picked: Picked) => void}
 */
export const pick = (store, picked) => store.look({ picked });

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
