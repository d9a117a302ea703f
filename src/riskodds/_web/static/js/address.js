/** The address bar, which holds a link to the board. */

import { recall, remember } from "./memory.js";

const GAP_MS = 350; // Safari throws after a hundred changes in quick succession.

let wanted = "";
let resting = false;

/** @param {string} link */
export function showLink(link) {
  wanted = link;
  if (resting) return;
  if (location.hash === wanted) return claim(wanted);
  try {
    history.replaceState(null, "", wanted);
    claim(wanted);
  } catch {
    // It is tried again after the rest.
  }
  resting = true;
  setTimeout(() => {
    resting = false;
    showLink(wanted);
  }, GAP_MS);
}

/** @param {string} link One of this tab's own. It may lag behind an edit, so is not opened again. */
export function claim(link) {
  if (link === recall("link")) return;
  remember("former link", recall("link"));
  remember("link", link);
}

export const hasNewLink = () => location.hash.length > 1 && location.hash !== recall("link");

/** A reload takes the address as it begins, and the page may write one more before it goes. */
export function startsWithNewLink() {
  const [entry] = performance.getEntriesByType("navigation");
  const isReload = entry instanceof PerformanceNavigationTiming && entry.type === "reload";
  return hasNewLink() && !(isReload && location.hash === recall("former link"));
}

/** @param {string} link */
export const linkTo = (link) => new URL(link, location.href).href;
