/** Release 0.1.0 kept one board, and no list. This puts it on the shelf, once. */

/** @import { Shelf } from "./shelf.js" */
import { everyTab, thisTab } from "./memory.js";
import { isSame, newGame, UNNAMED, unusedName } from "./state/game.js";
import { wholeWork } from "./state/state.js";

/** Each old key, and the work that its value stands for. The newer comes last, so is returned to. */
const OLD_KEYS = {
  scenario: (/** @type {any} */ scenario) => ({ scenario }),
  work: (/** @type {any} */ work) => work,
};

/**
 * Moves any board that release 0.1.0 kept to the shelf. If there is no room, the board stays where
 * it was.
 * @param {Shelf} shelf
 */
export function carryOver(shelf) {
  let edited = Date.now();
  // A tab that was open during the upgrade has a board of its own, which may differ.
  for (const memory of [everyTab, thisTab]) {
    for (const [key, workIn] of Object.entries(OLD_KEYS)) {
      const old = memory.recall(key);
      if (!old) continue;
      memory.forget(key); // First, since there may not be room for both.
      const work = wholeWork(workIn(old));
      const games = shelf.all();
      if (!games.some((game) => isSame(game.work, work)))
        shelf.put({ ...newGame(unusedName(UNNAMED, games)), edited: edited++, work });
      if (shelf.trouble) memory.remember(key, old);
    }
  }
}
