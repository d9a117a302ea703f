/** "How many do I need?", for whatever battle or path is in view. */

import { byId, fill, html } from "./dom.js";
import { newest } from "./server.js";

const WAIT_MS = 250;

/**
 * @param {string} id
 * @returns {(question: object | null) => void}
 */
export function needsBox(id) {
  const box = byId(id);
  let asked = "";
  /** @param {HTMLElement} content */
  const show = (content) =>
    fill(box, html("div", { class: "stack" }, html("h2", {}, "Attackers needed"), content));
  const ask = newest(
    "need",
    (/** @type {{needs: {wanted: string, attackers: number}[]}} */ { needs }) => {
      const cells = needs.map(({ wanted, attackers }) =>
        html("li", {}, html("b", {}, attackers), html("small", {}, ` for ${wanted}`)),
      );
      show(html("ul", { class: "needs" }, ...cells));
    },
    (why) => show(html("p", { class: "hint" }, why)),
    WAIT_MS,
  );
  return (question) => {
    if (JSON.stringify(question) === asked) return;
    asked = JSON.stringify(question);
    // The old numbers go at once, but their places stay, so that nothing below jumps.
    if (question) for (const old of box.querySelectorAll("b")) old.textContent = "…";
    else fill(box);
    ask(question);
  };
}
