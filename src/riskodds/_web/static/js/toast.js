/** A short message that goes away by itself. */

import { byId, html } from "./dom.js";
import { Offline, Refusal } from "./server.js";

export const WORKING = "Working out the odds…";
export const NOT_READY = "That is still being worked out. Try again in a moment.";

let timer = 0;

/**
 * @param {string} message
 * @param {{label: string, run: () => unknown}} [action]
 */
export function toast(message, action) {
  const box = byId("toast");
  const act = () => {
    dismiss();
    action?.run();
  };
  box.replaceChildren(html("span", {}, message));
  if (action) box.append(html("button", { onclick: act }, action.label));
  clearTimeout(timer);
  timer = setTimeout(dismiss, (action ? 12000 : 2500) + 60 * message.length);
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
  toast(error.message, { label: "OK", run() {} });
  clearTimeout(timer);
}
