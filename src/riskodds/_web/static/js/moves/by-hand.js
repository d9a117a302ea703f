/** Trading and placing in the player's own way, and not as the orders say. */

/** @import { Placing } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { armiesField, territoryField } from "./fields.js";
import { choicesOf, isFree, play } from "./play.js";
import { tradeForm } from "./trade.js";

const KEEPS_SET = "Placing keeps your cards for this turn. To use a set, trade it first.";

/**
 * Draws the forms for trading and placing, while the player may do either.
 * @param {Store} store
 */
export function drawByHand(store) {
  const { trade, place } = choicesOf(store) ?? {};
  byId("by-hand").hidden = !isFree(store) || !(trade || place);
  const placing = place?.armies ? placeForm(store, place) : null;
  fill(byId("by-hand-moves"), trade && tradeForm(store, trade), placing);
}

/**
 * @param {Store} store
 * @param {Placing} placing
 */
function placeForm(store, { armies: most, territories, keeps_set }) {
  const territoryChoice = territoryField("Place on", territories, translator(store));
  const count = armiesField("Armies to place", { fewest: 1, most });
  const onsubmit = count.submit((armies) =>
    play(store, [{ move: "place", territory: territoryChoice.select.value, armies }], most),
  );
  const done = html("button", {}, "Place");
  const hint = keeps_set && html("p", { class: "hint" }, KEEPS_SET);
  // The count is in an attribute so that the form is made afresh when it changes.
  const attributes = { class: "stack", onsubmit, "data-of": most };
  return html("form", attributes, territoryChoice.element, count.element, hint, done);
}
