/** The end of a game, which leads to its review. */

/** @import { Store } from "../store.js" */
/** @import { Prompt } from "./controls.js" */
import { button, html } from "../dom.js";
import { isDealt, peopleIn } from "../state/playing.js";
import { hasHistory } from "../state/record.js";
import { REVIEWING } from "../state/state.js";
import { toast } from "../toast.js";

/** The last board stays in view this long, before the review takes its place. */
const LAST_LOOK_MS = 3000;

/**
 * Returns a sentence on how the game has ended for those at the screen, or "" while it goes on.
 * @param {Store} store
 */
export function howItEnded({ board, state: { work } }) {
  const gameOver = board.answer?.winning.game_over;
  if (gameOver) return gameOver;
  return isDealt(work) && peopleIn(work).length === 0 ? "You are out of the game." : "";
}

/**
 * Opens the review of a dealt game, if the move that was just made has ended it.
 * @param {Store} store
 * @param {() => boolean} [isCoachDone] A word on the turn that lost the game comes first.
 */
export async function endOnReview(store, isCoachDone = () => true) {
  const { scenario } = store;
  await store.until(() => store.board.fresh);
  const ending = howItEnded(store);
  if (!ending || !isDealt(store.state.work)) return;
  await store.until(isCoachDone);
  await new Promise((resolve) => setTimeout(resolve, LAST_LOOK_MS));
  if (store.scenario !== scenario || store.state.look.view !== "board") return;
  store.look(REVIEWING);
  toast(ending);
  button("review-close").focus({ preventScroll: true });
}

/** @type {(store: Store, ending: string) => Prompt} */
export function gameOverPrompt(store, ending) {
  const review = { class: "primary", "data-first": "", onclick: () => store.look(REVIEWING) };
  return {
    kind: "over",
    isPaused: true,
    player: "",
    say: [html("b", {}, ending)],
    foot: [
      html("button", { onclick: () => button("play-game").click() }, "Play again…"),
      hasHistory(store.state.work) && html("button", review, "See the review"),
    ],
  };
}
