/** The order of play. */

/** @import { Store } from "../store.js" */
import { byId, fill, html } from "../dom.js";
import { emblem } from "../players.js";
import { movedEarlier } from "../state/setup.js";

/**
 * Draws the order of play, as buttons that each move a player one place earlier.
 * @param {Store} store
 */
export function drawSeats(store) {
  const list = byId("seats");
  /** @param {string} name */
  const promote = (name) => {
    store.editScenario({ ...store.scenario, order: movedEarlier(store.seats, name) }, "order");
    list.querySelectorAll("button")[store.seats.indexOf(name)]?.focus();
  };
  const seats = store.seats.map((name) =>
    html(
      "li",
      {},
      html(
        "button",
        { onclick: () => promote(name), "aria-label": `Move ${name} earlier` },
        emblem(store.liveryOf(name)),
        html("span", {}, name),
      ),
    ),
  );
  fill(list, ...seats);
  const unset = store.scenario.order?.length ? "" : "By name, until you set it. ";
  fill(byId("seats-hint"), `${unset}Press a player to move them earlier.`);
  byId("seats-box").hidden = seats.length < 2;
}
