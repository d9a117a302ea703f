/** Above Turn and Threats: who is advised, with what new armies, and what their turn waits for. */

/** @import { Choices, Fortify } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Work } from "../types.js" */
import { button, byId, fill, find, html, setOptions, wholeNumber } from "../dom.js";
import { endPrompt } from "../moves/end.js";
import { moveInPrompt } from "../moves/move-in.js";
import { beginTurn, choicesOf, isFree } from "../moves/play.js";
import { tradePrompt } from "../moves/trade.js";
import { NO_QUESTION } from "../state/state.js";
import { singleTap } from "../taps.js";

/** @typedef {{fortify: Fortify | null}} AdviceToEnd The turn in view makes no more attacks. */

/**
 * Sets up the box, and returns the function that draws it.
 * @param {Store} store
 * @returns {(advice?: AdviceToEnd) => void}
 */
export function askerBox(store) {
  const player = find("#asker-player", HTMLSelectElement);
  const reinforce = find("#asker-reinforce", HTMLInputElement);
  const end = button("asker-end");
  /** @type {Work | null} The work for which the form that ends the turn was opened. */
  let workBeingEnded = null;

  player.addEventListener("change", () =>
    store.editQuestion({ ...NO_QUESTION, player: player.value }),
  );
  reinforce.addEventListener("focus", () => reinforce.select());
  reinforce.addEventListener("input", () => {
    const armies = wholeNumber(reinforce);
    if (armies !== null || !reinforce.value.trim())
      store.editQuestion({ reinforce: armies }, "reinforce");
  });
  end.addEventListener("click", () => {
    workBeingEnded = workBeingEnded === store.state.work ? null : store.state.work;
    store.refresh();
  });

  /**
   * Returns the form for whatever the turn is waiting for, if it is waiting for anything.
   * @param {Choices} choices
   * @param {AdviceToEnd} [advice]
   */
  function prompt(choices, advice) {
    if (choices.mover !== choices.player) return outOfTurn(store, choices);
    if (choices.move_in) return moveInPrompt(store, choices.move_in);
    if (choices.trade?.must_choose) return tradePrompt(store, choices, choices.trade);
    if (!choices.end) return null;
    // Advice that comes late must not replace a form that is being filled in.
    if (workBeingEnded === store.state.work) return endPrompt(store, choices.end, choices.cards);
    return advice && endPrompt(store, choices.end, choices.cards, advice.fortify);
  }

  return (advice) => {
    const choices = choicesOf(store);
    const typedArmies = store.state.work.question.reinforce;
    setOptions(
      player,
      store.seats.map((name) => [name, name]),
      store.player,
    );
    reinforce.placeholder = String(choices?.new_armies ?? "");
    if (wholeNumber(reinforce) !== typedArmies) reinforce.value = String(typedArmies ?? "");
    end.hidden = !(isFree(store) && choices?.end) || Boolean(advice);
    end.setAttribute("aria-expanded", String(workBeingEnded === store.state.work));
    const { reminder, game_over } = store.board.answer?.winning ?? {};
    fill(byId("won-by"), !game_over && reminder);
    fill(byId("prompt"), choices && !game_over && prompt(choices, advice));
  };
}

/**
 * Returns a note that it is another player's turn, and a button that starts this player's. Until
 * then, looking ahead changes nothing in the game.
 * @param {Store} store
 * @param {Choices} choices
 */
function outOfTurn(store, { player, mover }) {
  const start = singleTap(() => beginTurn(store, player));
  return html(
    "div",
    { class: "caution out-of-turn" },
    html("p", {}, html("b", {}, `It is ${mover}'s turn.`), ` This looks ahead to ${player}'s.`),
    html("button", { onclick: start }, `Start ${player}'s turn`),
  );
}
