/** The form for a goal of holding any so many territories or continents. */

/** @import { Store } from "../store.js" */
import { byId, find, wholeNumber } from "../dom.js";
import { toast } from "../toast.js";

/** @type {Record<string, number>} The counts that the secret missions ask for. */
const USUAL_COUNTS = { hold_territories: 24, hold_continents: 3 };

/** @param {Store} store */
export function holdingForm(store) {
  const count = find("#hold-count", HTMLInputElement);
  const kind = find("#hold-kind", HTMLSelectElement);
  const hasUsualCount = () => Object.values(USUAL_COUNTS).includes(Number(count.value));
  kind.addEventListener("change", () => {
    if (hasUsualCount()) count.value = String(USUAL_COUNTS[kind.value]);
  });
  byId("hold-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const number = wholeNumber(count);
    if (number) store.editQuestion({ goal: { [kind.value]: number } });
    else toast("Say how many to hold, which is 1 or more.");
  });
}
