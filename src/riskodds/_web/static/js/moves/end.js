/** Ending the turn: its fortifying move, if any, and its card. */

/** @import { EndingTurn, Fortify } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { armiesField, cardField, territoryField } from "./fields.js";
import { play } from "./play.js";

/**
 * Returns the form that ends the turn.
 * @param {Store} store
 * @param {EndingTurn} ending
 * @param {string[]} [cards]
 * @param {Fortify | null} [advised] The move that the form starts with.
 */
export function endPrompt(store, { fortify }, cards = [], advised = null) {
  const translate = translator(store);
  const card = cardField(cards);
  const sources = fortify.map(({ source }) => source);
  const from = territoryField("Fortify", sources, (name) => `From ${translate(name)}`);
  from.select.prepend(html("option", { value: "" }, "No move"));
  from.select.value = advised?.source ?? "";
  const moveFields = html("div", { class: "stack" });

  /** @param {Event} event */
  const justEnd = (event) => {
    event.preventDefault();
    play(store, [{ move: "end", result: card.chosen() }]);
  };
  let submit = justEnd;

  /** Draws the fields for a move from the chosen source, and makes the form submit that move. */
  function drawMoveFields() {
    const chosen = fortify.find(({ source }) => source === from.select.value);
    submit = justEnd;
    moveFields.replaceChildren();
    if (!chosen) return;
    const { source, most, targets } = chosen;
    const start = advised?.source === source ? advised : null;
    const to = territoryField("To", targets, translate);
    if (start) to.select.value = start.target;
    const count = armiesField("Armies to move", { fewest: 1, most, first: start?.armies });
    moveFields.append(to.element, count.element);
    moveFields.parentElement?.scrollIntoView({ block: "end" });
    submit = count.submit((armies) => {
      const target = to.select.value;
      play(store, [{ move: "fortify", source, target, armies, result: card.chosen() }]);
    });
  }
  from.select.addEventListener("change", drawMoveFields);
  drawMoveFields();

  // The moves are in an attribute so that the form is made afresh when they change.
  const moves = JSON.stringify([fortify, advised]);
  return html(
    "form",
    { class: "next stack ending", onsubmit: (event) => submit(event), "data-of": moves },
    fortify.length > 0 && from.element,
    moveFields,
    card.element,
    html("button", { class: "primary" }, `End ${store.player}'s turn`),
  );
}
