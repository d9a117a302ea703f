/** Trading and placing in the player's own way, and not as the orders say. */

/** @import { Placing } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { armiesField, territoryField } from "./fields.js";
import { choicesOf, isFree, play } from "./play.js";
import { tradeForm } from "./trade.js";

/** @param {Store} store */
export function drawByHand(store) {
  const { trade, place } = choicesOf(store) ?? {};
  byId("by-hand").hidden = !isFree(store) || !(trade || place);
  fill(byId("by-hand-moves"), trade && tradeForm(store, trade), place && placeForm(store, place));
}

/**
 * @param {Store} store
 * @param {Placing} placing
 */
function placeForm(store, { armies: most, territories }) {
  const on = territoryField("Place on", territories, translator(store));
  const count = armiesField("Armies to place", { fewest: 1, most });
  const onsubmit = count.submit((armies) =>
    play(store, [{ move: "place", territory: on.select.value, armies }]),
  );
  const done = html("button", {}, "Place");
  return html("form", { class: "stack", onsubmit }, on.element, count.element, done);
}
