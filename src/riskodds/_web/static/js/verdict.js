/** The answer that stays in view: a big figure, and a sentence to paste into a chat. */

import { button, byId, fill } from "./dom.js";
import { copy, NOT_READY, toast } from "./toast.js";

/** @param {string} view */
export function verdict(view) {
  const sentence = byId(`${view}-sentence`);
  const copier = button(`${view}-copy`);
  copier.addEventListener("click", () =>
    copier.closest(".stale") ? toast(NOT_READY) : copy(sentence.textContent ?? ""),
  );
  /**
   * @param {string} text
   * @param {string} [figure] Without one, the text is a hint or a problem, and not an answer.
   */
  return (text, figure = "") => {
    fill(sentence, text);
    fill(byId(`${view}-chance`), figure);
    copier.hidden = !figure;
  };
}
