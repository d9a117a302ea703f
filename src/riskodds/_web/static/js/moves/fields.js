/** Fields that the forms for several moves share. */

import { fill, html, wholeNumber } from "../dom.js";
import { toast } from "../toast.js";

/**
 * Returns a field for a count of armies, which can be slid or typed.
 * @param {string} label
 * @param {{fewest: number, most: number, first?: number}} range It starts at `first`, or the most.
 * @param {(armies: number) => string} [outcome] What a count would come to.
 */
export function armiesField(label, { fewest, most, first = most }, outcome = () => "") {
  const value = Math.min(Math.max(first, fewest), most);
  const typed = html("input", {
    value,
    "aria-label": label,
    inputmode: "numeric",
    autocomplete: "off",
  });
  const slider = html("input", {
    type: "range",
    min: fewest,
    max: most,
    value,
    disabled: fewest === most,
    "aria-label": `Slider, from ${fewest} to ${most}`,
  });
  const said = html("small", {}, outcome(value));
  typed.addEventListener("focus", () => typed.select());
  slider.addEventListener("input", () => {
    typed.value = slider.value;
    fill(said, outcome(wholeNumber(typed) ?? most));
  });
  typed.addEventListener("input", () => {
    const armies = wholeNumber(typed);
    slider.value = String(armies ?? slider.value);
    fill(said, armies === slider.valueAsNumber ? outcome(armies) : `From ${fewest} to ${most}`);
  });
  return {
    element: html("div", { class: "count-field" }, slider, typed, said),

    /** @type {(then: (armies: number) => void) => (event: Event) => void} A form's listener. */
    submit: (then) => (event) => {
      event.preventDefault();
      const armies = wholeNumber(typed);
      if (armies === null) toast(`Give a number from ${fewest} to ${most}.`);
      else then(armies);
    },
  };
}

/**
 * Returns a labelled list of territories, sorted by their names in the player's language.
 * @param {string} label
 * @param {string[]} names
 * @param {(name: string) => string} translate
 */
export function territoryField(label, names, translate) {
  const options = names
    .toSorted((name, other) => translate(name).localeCompare(translate(other)))
    .map((name) => html("option", { value: name }, translate(name)));
  const select = html("select", {}, ...options);
  return { select, element: html("label", { class: "field brief" }, label, select) };
}

/**
 * Returns a field for the card that is drawn as a turn ends. It has no element if no card was
 * earned.
 * @param {string[]} kinds The last stands for one that is not known.
 */
export function cardField(kinds) {
  const radios = kinds.map((value) =>
    html("input", { type: "radio", name: "card", value, checked: value === kinds.at(-1) }),
  );
  const labels = radios.map((radio) => html("label", {}, radio, html("span", {}, radio.value)));
  return {
    element:
      kinds.length > 0 &&
      html(
        "fieldset",
        {},
        html("legend", {}, "You have earned a card. Which is it?"),
        html("div", { class: "cards" }, ...labels),
      ),
    chosen: () => radios.find(({ checked }) => checked)?.value,
  };
}
