/** Saying that this is the board now, and who is to move. It is how a round goes on the record. */

/** @import { Store } from "../store.js" */
import { button, byId, fill, find, setOptions } from "../dom.js";
import { beginTurn } from "../moves/play.js";
import { isEditedSince } from "../state/record.js";

/**
 * @param {Store} store
 * @returns {() => void} Draws it.
 */
export function moverBox(store) {
  const select = find("#mover", HTMLSelectElement);
  /** Whose turn it was at the last drawing. Until that changes, a choice in the list stands. */
  let drawn = "";

  button("mover-mark").addEventListener("click", () => beginTurn(store, select.value));

  return () => {
    const { seats, scenario } = store;
    const mover = scenario.turn?.player ?? store.player;
    const chosen = mover === drawn ? select.value : mover;
    drawn = mover;
    setOptions(
      select,
      seats.map((name) => [name, `${name}'s turn`]),
      chosen,
    );
    byId("mover-box").hidden = seats.length < 2;
    const said = isEditedSince(store.state.work.record, scenario)
      ? "Press this after each round that you enter, to keep a record of the game."
      : `This board is on the game's record, with ${mover} to move.`;
    fill(byId("mover-said"), said);
  };
}
