/** The box that deals a new game, on the map and by the rules of the one in view. */

/** @import { Store } from "./store.js" */
/** @import { Scenario } from "./types.js" */
import { button, byId, fill, find, setOptions } from "./dom.js";
import { ask, Refusal } from "./server.js";
import { emptyLike } from "./state/edits.js";
import { withGame } from "./state/setup.js";

/**
 * Sets up the box, and returns the function that opens it.
 * @param {Store} store
 * @param {(scenario: Scenario, words: string) => void} startGame
 * @returns {() => void} Opens the box.
 */
export function dealBox(store, startGame) {
  const dialog = find("#deal-box", HTMLDialogElement);
  const players = find("#deal-players", HTMLSelectElement);
  const way = find("#deal-win-by", HTMLSelectElement);
  const ways = Object.entries(store.catalogue.ways_to_win);
  setOptions(
    way,
    ways.map(([name, title]) => [name, name.endsWith("%") ? `${name} of the map` : title]),
    "world",
  );

  async function deal() {
    await store.reading;
    const { scenario } = await ask("deal", {
      scenario: withGame(emptyLike(store.scenario), { win_by: way.value }),
      players: Number.parseInt(players.value, 10),
      neutral: players.value.endsWith("neutral"),
    });
    // The box has gone if it was cancelled, or if a double tap has already dealt.
    if (!dialog.open) return;
    dialog.close();
    startGame(
      scenario,
      `This is a new game, dealt at random. It is ${scenario.turn?.player}'s turn.`,
    );
  }

  button("deal-go").addEventListener("click", async () => {
    try {
      await deal();
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      fill(byId("deal-problem"), error instanceof Refusal ? error.inFull : error.message);
    }
  });

  return () => {
    fill(byId("deal-problem"));
    dialog.showModal();
  };
}
