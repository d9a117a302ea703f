/** Ending the turn: its fortifying move, if any, and its card. */

/** @import { EndingTurn } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { translator } from "../names.js";
import { armiesField, cardField, territoryField } from "./fields.js";
import { play } from "./play.js";

/**
 * @param {Store} store
 * @param {EndingTurn} ending
 * @param {string[]} [cards]
 */
export function endPrompt(store, { fortify }, cards = []) {
  const translate = translator(store);
  const card = cardField(cards);
  const sources = fortify.map(({ source }) => source);
  const from = territoryField("Fortify", sources, (name) => `From ${translate(name)}`);
  from.select.prepend(html("option", { value: "", selected: true }, "No move"));
  const rest = html("div", { class: "stack" });

  /** @param {Event} event */
  const justEnd = (event) => {
    event.preventDefault();
    play(store, { move: "end", result: card.chosen() });
  };
  let submit = justEnd;
  from.select.addEventListener("change", () => {
    const chosen = fortify.find(({ source }) => source === from.select.value);
    submit = justEnd;
    rest.replaceChildren();
    if (!chosen) return;
    const { source, most, targets } = chosen;
    const to = territoryField("To", targets, translate);
    const count = armiesField("Armies to move", 1, most);
    rest.append(to.element, count.element);
    rest.parentElement?.scrollIntoView({ block: "end" });
    submit = count.submit((armies) => {
      const target = to.select.value;
      play(store, { move: "fortify", source, target, armies, result: card.chosen() });
    });
  });

  return html(
    "form",
    // The moves are in an attribute so that the form is made afresh when they change.
    { class: "next stack", onsubmit: (event) => submit(event), "data-of": JSON.stringify(fortify) },
    fortify.length > 0 && from.element,
    rest,
    card.element,
    html("button", { class: "primary" }, `End ${store.player}'s turn`),
  );
}
