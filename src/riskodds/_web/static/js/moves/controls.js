/** The buttons and rows that the prompts of the move bar are made of. */

/** @import { Shown } from "../board/view.js" */
/** @import { Attributes, Child } from "../dom.js" */
/** @import { Store } from "../store.js" */
/** @import { Move } from "../types.js" */
import { html, wholeNumber } from "../dom.js";
import { countsToOffer, NOTHING_PICKED } from "../state/picks.js";
import { singleTap } from "../taps.js";
import { toast } from "../toast.js";
import { pick, play } from "./play.js";

/**
 * What the move bar asks for now.
 * @typedef {object} Prompt
 * @property {string} kind When this changes, the keyboard goes to the control marked `data-first`.
 * @property {Child[]} say
 * @property {Child[]} [controls]
 * @property {Child[]} [foot] The last row, which is always in the same place.
 * @property {Shown} [shown] What it draws on the map.
 * @property {string} [player] Whom it is about, if that is not the player to move.
 * @property {boolean} [isPaused] Whether nobody at the screen can move, or see a card, for now.
 */

/** @type {Attributes} These mark the button that most players want, where the keyboard starts. */
export const MAIN = { class: "primary", "data-first": "" };

/** @type {(label: Child, action: () => unknown, attributes?: Attributes) => HTMLElement} */
export const actionButton = (label, action, attributes = {}) =>
  html("button", { onclick: singleTap(action), ...attributes }, label);

/**
 * Returns a button that makes moves. They are in an attribute too, so that a button which looks the
 * same but makes other moves is made afresh.
 * @type {(store: Store, label: Child, moves: Move[], attributes?: Attributes) => HTMLElement}
 */
export const moveButton = (store, label, moves, attributes = {}) =>
  actionButton(label, () => play(store, moves), {
    "data-moves": JSON.stringify(moves),
    ...attributes,
  });

/** @param {Store} store */
export const cancelButton = (store) => actionButton("Cancel", () => pick(store, NOTHING_PICKED));

/** @type {(label: string, ...buttons: Child[]) => HTMLElement} */
export const buttonRow = (label, ...buttons) =>
  html("div", { class: "buttons", role: "group", "aria-label": label }, ...buttons);

/**
 * Returns the controls that choose a number of armies: a button for each of the likely counts, and
 * a field for any other.
 * @param {Store} store
 * @param {{fewest: number, most: number}} range
 * @param {(armies: number) => Move} moveOf
 */
export function countControls(store, { fewest, most }, moveOf) {
  const counts = countsToOffer(fewest, most);
  const buttons = counts.map((armies) => {
    const marks = { "aria-label": armies === most ? `Move all ${most}` : `Move ${armies}` };
    if (armies < most) return moveButton(store, armies, [moveOf(armies)], marks);
    return moveButton(store, `All ${most}`, [moveOf(armies)], { ...marks, ...MAIN });
  });
  const row = buttonRow("Armies to move", ...buttons);
  if (counts.length > most - fewest) return [row];
  const field = html("input", {
    "aria-label": "Another number to move",
    placeholder: `Or any number, ${fewest} to ${most}`,
    inputmode: "numeric",
    autocomplete: "off",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const armies = wholeNumber(field);
    if (armies === null) toast(`Give a number from ${fewest} to ${most}.`);
    else play(store, [moveOf(armies)]);
  };
  const attributes = { class: "inline", onsubmit, "data-moves": JSON.stringify(moveOf(most)) };
  return [row, html("form", attributes, field, html("button", {}, "Move"))];
}
