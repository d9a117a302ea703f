/** Doubts about a file or a board. They stay above the view until they are closed. */

import { button, byId, fill, find, html } from "./dom.js";

/** @type {Set<string>} */
const shown = new Set();

/** @param {string[]} [warnings] */
export function warn(warnings = []) {
  for (const warning of warnings) shown.add(warning);
  if (warnings.length) draw();
}

export function clearWarnings() {
  shown.clear();
  draw();
}

function draw() {
  byId("warnings").hidden = !shown.size;
  fill(byId("warnings-title"), shown.size === 1 ? "A warning" : `${shown.size} warnings`);
  fill(byId("warnings-list"), ...[...shown].map((text) => html("li", {}, text)));
}

button("warnings-close").addEventListener("click", () => {
  clearWarnings();
  find("#views [aria-selected=true]", HTMLElement).focus();
});
