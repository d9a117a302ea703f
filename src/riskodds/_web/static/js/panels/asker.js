/** Above Turn and Threats at a real table: who is advised, and with what new armies. */

/** @import { Store } from "../store.js" */
import { byId, fill, find, setOptions, wholeNumber } from "../dom.js";
import { choicesOf } from "../moves/play.js";
import { isDealt } from "../state/playing.js";
import { NO_QUESTION } from "../state/state.js";

/**
 * Sets up the box, and returns the function that draws it.
 * @param {Store} store
 * @returns {() => void}
 */
export function askerBox(store) {
  const player = find("#asker-player", HTMLSelectElement);
  const reinforce = find("#asker-reinforce", HTMLInputElement);

  player.addEventListener("change", () =>
    store.editQuestion({ ...NO_QUESTION, player: player.value }),
  );
  reinforce.addEventListener("focus", () => reinforce.select());
  reinforce.addEventListener("input", () => {
    const armies = wholeNumber(reinforce);
    if (armies !== null || !reinforce.value.trim())
      store.editQuestion({ reinforce: armies }, "reinforce");
  });

  return () => {
    const { work, look } = store.state;
    byId("asker").hidden = !["turn", "threats"].includes(look.mode) || isDealt(work);
    setOptions(
      player,
      store.seats.map((name) => [name, name]),
      store.player,
    );
    const typedArmies = work.question.reinforce;
    reinforce.placeholder = String(choicesOf(store)?.new_armies ?? "");
    if (wholeNumber(reinforce) !== typedArmies) reinforce.value = String(typedArmies ?? "");
    const { reminder, game_over } = store.board.answer?.winning ?? {};
    fill(byId("won-by"), look.mode === "threats" && !game_over && reminder);
  };
}
