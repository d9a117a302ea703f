/** Putting a typed board on the record: as the end of one turn, or with anyone to move. */

/** @import { Store } from "../store.js" */
import { button, byId, fill, find, setOptions } from "../dom.js";
import { beginTurn } from "../moves/play.js";
import { isDealt } from "../state/playing.js";
import { isEditedSince } from "../state/record.js";
import { doneBox } from "./done.js";

/** The choice of a new turn for the player whose turn is under way. No player has this name. */
const NEXT_TURN = "\n";

/**
 * Sets up the box, and returns the function that draws it.
 * @param {Store} store
 * @returns {() => void}
 */
export function moverBox(store) {
  const select = find("#mover", HTMLSelectElement);
  /** Whose turn it was at the last drawing. Until that changes, a choice in the list stands. */
  let turnLastDrawn = "";

  function currentMover() {
    const player = store.scenario.turn?.player;
    return player && store.players.includes(player) ? player : store.player;
  }

  const askAboutTurn = doneBox(store);
  button("mover-done").addEventListener("click", () => askAboutTurn(currentMover()));
  button("mover-mark").addEventListener("click", async () => {
    const isNextTurn = select.value === NEXT_TURN;
    await beginTurn(store, isNextTurn ? currentMover() : select.value, isNextTurn);
  });

  return () => {
    const { seats, scenario } = store;
    const mover = currentMover();
    const isUnderWay = Boolean(scenario.turn?.phase);
    const turn = JSON.stringify([mover, isUnderWay]);
    const chosen = turn === turnLastDrawn ? select.value : mover;
    turnLastDrawn = turn;
    /** @type {[string, string][]} */
    const choices = seats.map((name) => [
      name,
      name === mover && isUnderWay ? `${name}'s turn goes on` : `${name}'s turn`,
    ]);
    if (isUnderWay) choices.push([NEXT_TURN, `${mover}'s next turn`]);
    setOptions(select, choices, chosen);
    byId("mover-box").hidden = seats.length < 2 || isDealt(store.state.work);
    fill(button("mover-done"), `${mover} is done`);
    const said = isEditedSince(store.state.work.record, scenario)
      ? "These edits are not yet on the game's record."
      : `This board is on the game's record, with ${mover} to move.`;
    fill(byId("mover-said"), said);
  };
}
