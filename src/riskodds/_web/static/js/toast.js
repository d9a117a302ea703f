/** A short message that goes away by itself. */

import { byId, html } from "./dom.js";
import { Offline, Refusal } from "./server.js";
import { warn } from "./warnings.js";

export const WORKING = "Working out the odds…";
export const NOT_READY = "That is still being worked out. Try again in a moment.";

const LEAST_MS = 2500;
const LEAST_MS_WITH_BUTTONS = 12000;
const MS_A_LETTER = 60;

let timer = 0;

/** @typedef {{label: string, run: () => unknown}} Action */

/**
 * Shows a message for long enough to read it, and for longer if it has buttons.
 * @param {string} message
 * @param {...(Action | undefined)} offers Each action gets a button.
 */
export function toast(message, ...offers) {
  const actions = offers.filter((action) => action !== undefined);
  const buttons = actions.map(({ label, run }) => {
    const onclick = () => {
      dismiss();
      run();
    };
    return html("button", { onclick }, label);
  });
  byId("toast").replaceChildren(html("span", {}, message), ...buttons);
  const leastMs = buttons.length ? LEAST_MS_WITH_BUTTONS : LEAST_MS;
  clearTimeout(timer);
  timer = setTimeout(dismiss, leastMs + MS_A_LETTER * message.length);
}

export function dismiss() {
  byId("toast").replaceChildren();
}

/**
 * Tells the player why something could not be done, until they move on. Any other error is a fault
 * of ours, and is thrown again.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal || error instanceof Offline)) throw error;
  if (error instanceof Refusal) warn(error.warnings);
  toast(error.message, { label: "OK", run() {} });
  clearTimeout(timer);
}
