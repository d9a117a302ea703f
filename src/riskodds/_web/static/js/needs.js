/** "How many do I need?", for whatever battle or path is in view. */

/** @import { Store } from "./store.js" */
import { byId, fill, html } from "./dom.js";
import { UNASKED } from "./state/query.js";

const WAIT_MS = 250;

/**
 * @param {string} id
 * @param {Store} store
 * @returns {(question: object | null) => void} Draws the answer to it.
 */
export function needsBox(id, store) {
  const ask = store.query("need", WAIT_MS);
  return (question) => {
    const { answer, fresh, why } = question ? ask(question) : UNASKED;
    // The old numbers go at once, but their places stay, so that nothing below jumps.
    const cells = answer?.needs.map(({ wanted, attackers }) =>
      html("li", {}, html("b", {}, fresh ? attackers : "…"), html("small", {}, ` for ${wanted}`)),
    );
    const content = cells
      ? html("ul", { class: "needs" }, ...cells)
      : why && html("p", { class: "hint" }, why);
    fill(
      byId(id),
      content && html("div", { class: "stack" }, html("h2", {}, "Attackers needed"), content),
    );
  };
}
