/** The answer that stays in view: a big figure, a sentence to paste, and any unusual rules. */

/** @import { Store } from "./store.js" */
import { button, byId, fill, html } from "./dom.js";
import { withUsualRules } from "./state/edits.js";
import { copy, NOT_READY, toast } from "./toast.js";

/**
 * Without a `figure`, the text is a hint or a problem, and not an answer.
 * @typedef {{text: string, figure?: string, stale?: boolean, tactics?: boolean}} Verdict
 */

/**
 * @param {string} view
 * @param {Store} store
 * @returns {(verdict: Verdict) => void} With `tactics`, unusual ones are named too.
 */
export function verdict(view, store) {
  const sentence = byId(`${view}-sentence`);
  const copier = button(`${view}-copy`);
  copier.addEventListener("click", () =>
    copier.closest(".stale") ? toast(NOT_READY) : copy(sentence.textContent ?? ""),
  );
  const reset = () => store.editScenario(withUsualRules(store.scenario));
  return ({ text, figure = "", stale = false, tactics = false }) => {
    fill(sentence, text);
    fill(byId(`${view}-chance`), figure);
    copier.hidden = !figure;
    sentence.closest(".verdict")?.classList.toggle("stale", stale);
    const unusual = store.board.answer?.[tactics ? "unusual_with_tactics" : "unusual"];
    const again = html("button", { onclick: reset, "aria-label": "Reset the rules" }, "Reset");
    fill(byId(`${view}-unusual`), ...(unusual ? [html("span", {}, unusual), again] : []));
  };
}
