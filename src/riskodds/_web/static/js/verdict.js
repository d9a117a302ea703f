/** The answer that stays in view: a big figure, a sentence to paste, and any unusual rules. */

/** @import { Store } from "./store.js" */
import { button, byId, fill, html } from "./dom.js";
import { underEdition } from "./editions.js";
import { withUsualRules } from "./state/edits.js";
import { copy, NOT_READY, toast } from "./toast.js";

/**
 * Without a `figure`, the text is a hint or a problem, and not an answer.
 * @typedef {{text: string, figure?: string, stale?: boolean, tactics?: boolean, game?: boolean}} Verdict
 */

/**
 * @param {string} view
 * @param {Store} store
 * @returns {(verdict: Verdict) => void} With `tactics` or `game`, what is unusual there is named too.
 */
export function verdict(view, store) {
  const sentence = byId(`${view}-sentence`);
  const copier = button(`${view}-copy`);
  copier.addEventListener("click", () =>
    copier.closest(".stale") ? toast(NOT_READY) : copy(sentence.textContent ?? ""),
  );
  let named = { tactics: false, game: false };
  /** Only what is named goes, so the rules for cards stay unless they, or their edition, are. */
  async function reset() {
    const { tactics, game } = named;
    const isOther = (store.scenario.game?.edition ?? "classic") !== "classic";
    const work = game || isOther ? (await underEdition(store, "classic"))?.work : store.state.work;
    if (work) store.edit(withUsualRules(work, tactics));
  }
  return ({ text, figure = "", stale = false, tactics = false, game = false }) => {
    named = { tactics, game };
    fill(sentence, text);
    fill(byId(`${view}-chance`), figure);
    copier.hidden = !figure;
    sentence.closest(".verdict")?.classList.toggle("stale", stale);
    const scope = tactics ? "with_tactics" : game ? "with_game" : "dice";
    const unusual = store.board.answer?.unusual[scope];
    const again = html("button", { onclick: reset, "aria-label": "Reset the rules" }, "Reset");
    fill(byId(`${view}-unusual`), ...(unusual ? [html("span", {}, unusual), again] : []));
  };
}
