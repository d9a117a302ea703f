/** Asking what stands on a territory that a path goes through, and that nobody has entered. */

/** @import { Store } from "../store.js" */
import { byId, fill, find, setOptions, wholeNumber } from "../dom.js";
import { translator } from "../names.js";
import { BOX_COLOURS } from "../players.js";
import { holdingOf, isListed, ownersOf, withHolding } from "../state/edits.js";
import { spelt } from "../state/setup.js";

/**
 * Sets up the form, and returns the function that draws it for a path.
 * @param {Store} store
 * @returns {(path: string[]) => void}
 */
export function unenteredForm(store) {
  const form = find("#unentered", HTMLFormElement);
  const armiesField = find("#unentered-armies", HTMLInputElement);
  const ownerList = find("#unentered-owner", HTMLSelectElement);
  let territory = "";

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const armies = wholeNumber(armiesField);
    if (armies === null) return armiesField.focus();
    armiesField.value = "";
    store.editScenario(withHolding(store.scenario, territory, { armies }, ownerList.value));
  });

  return (path) => {
    territory = path.find((name) => !isListed(store.scenario, name)) ?? "";
    form.hidden = !territory;
    if (!territory) return;
    const owners = ownersOf(store.scenario);
    const everyone = new Set([...owners, ...BOX_COLOURS.map((colour) => spelt(colour, owners))]);
    everyone.delete(holdingOf(store.scenario, path[0]).owner ?? "");
    setOptions(
      ownerList,
      [...everyone].map((name) => [name, name]),
      ownerList.value,
    );
    fill(byId("unentered-label"), `Armies on ${translator(store)(territory)}`);
  };
}
