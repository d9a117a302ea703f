/** The address bar, which holds a link to the board. */

import { recall, remember } from "./memory.js";

const GAP_MS = 350; // Safari throws after a hundred changes in quick succession.

let wanted = "";
let resting = false;

/** @param {string} link */
export function showLink(link) {
  wanted = link;
  if (resting) return;
  if (location.hash === wanted) return remember("link", wanted);
  try {
    history.replaceState(null, "", wanted);
    remember("link", wanted);
  } catch {
    // It is tried again after the rest.
  }
  resting = true;
  setTimeout(() => {
    resting = false;
    showLink(wanted);
  }, GAP_MS);
}

/** A link that this tab wrote itself may lag behind its last edit, so it is not opened again. */
export const hasNewLink = () => location.hash.length > 1 && location.hash !== recall("link");

/** @param {string} link */
export const linkTo = (link) => new URL(link, location.href).href;
