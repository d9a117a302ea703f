/** Asking for the best spread of a defence along a line. */

/** @import { Store } from "../store.js" */
import { byId, fill, html, setNumber, table, wholeNumber } from "../dom.js";
import { toast } from "../toast.js";
import { drawSearch } from "./searches.js";

const KEYS = /** @type {const} */ (["armies", "territories", "against"]);

/**
 * Sets up the form, and returns the function that draws its answer.
 * @param {Store} store
 * @returns {() => void}
 */
export function defenceForm(store) {
  const form = byId("defend-form");
  const result = byId("defend-result");
  const inputs = [...form.querySelectorAll("input")];
  const ask = store.query("defend", 300);

  /** Returns the form's three numbers, or null unless all are whole. */
  function read() {
    const [armies, territories, against] = inputs.map(wholeNumber);
    const isWhole = armies !== null && territories !== null && against !== null;
    return isWhole ? { armies, territories, against } : null;
  }

  // Once there is an answer, it follows the numbers.
  form.addEventListener("input", () => {
    const defence = read();
    if (defence && store.state.work.defence) store.edit({ defence }, "defence");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (read()) store.edit({ defence: read() });
    else toast("Give three whole numbers.");
  });

  return () => {
    const { defence, scenario } = store.state.work;
    if (!defence) return fill(result);
    for (const [index, key] of KEYS.entries()) setNumber(inputs[index], defence[key]);
    drawSearch(
      result,
      ask({ ...defence, rules: scenario.rules }),
      "Searching…",
      (answer) => [table(answer.table, "Spreads"), html("p", { class: "hint" }, answer.proof)],
      () => store.edit({ defence: null }),
    );
  };
}
