/** Choosing the set to trade. */

/** @import { Choices, Trading } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { enterHand } from "../hands.js";
import { singleTap } from "../taps.js";
import { play } from "./play.js";

/**
 * Returns the form for a trade that comes before anything else. Cards that a kill has just shown
 * can be entered in it.
 * @param {Store} store
 * @param {Choices} choices
 * @param {Trading} trade
 */
export function tradePrompt(store, { player, hand }, trade) {
  /** @type {HTMLInputElement} */
  const field = html("input", {
    value: hand,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onchange: () => enterHand(store, player, field),
  });
  const duty = trade.may_hold ? "may" : "must";
  return html(
    "div",
    { class: "next stack" },
    html("p", {}, html("b", {}, `With ${trade.cards} cards, ${player} ${duty} trade a set.`)),
    html("label", { class: "field brief" }, "Cards", field),
    tradeForm(store, trade),
  );
}

/**
 * Returns a list of the sets that can be traded, with buttons to trade one or to keep the cards.
 * @param {Store} store
 * @param {Trading} trade
 */
export function tradeForm(store, { sets, is_plain, may_hold }) {
  const select = html(
    "select",
    { required: true },
    !is_plain && html("option", { value: "" }, "Choose the set"),
    ...sets.map(({ label, move }) => html("option", { value: JSON.stringify(move) }, label)),
  );
  const trade = singleTap(() => select.reportValidity() && play(store, [JSON.parse(select.value)]));
  const keep = singleTap(() => play(store, [{ move: "hold" }]));
  return html(
    "div",
    { class: "stack" },
    html("label", { class: "field brief" }, "Set", select),
    html(
      "div",
      { class: "row" },
      html("button", { class: "primary", onclick: trade }, "Trade"),
      may_hold && html("button", { onclick: keep }, "Keep the cards"),
    ),
  );
}
