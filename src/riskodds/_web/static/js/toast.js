/** A short message that goes away by itself. */

import { byId, html } from "./dom.js";
import { Offline, Refusal } from "./server.js";
import { warn } from "./warnings.js";

export const WORKING = "Working out the odds…";
export const NOT_READY = "That is still being worked out. Try again in a moment.";

let timer = 0;

/** @typedef {{label: string, run: () => unknown}} Action */

/**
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
  clearTimeout(timer);
  timer = setTimeout(dismiss, (buttons.length ? 12000 : 2500) + 60 * message.length);
}

export function dismiss() {
  byId("toast").replaceChildren();
}

/**
 * Tell the player why something could not be done, until they move on. Any other error is ours.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal || error instanceof Offline)) throw error;
  if (error instanceof Refusal) warn(error.warnings);
  toast(error.message, { label: "OK", run() {} });
  clearTimeout(timer);
}
