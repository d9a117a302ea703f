/** The answer that stays in view: a big figure, a sentence to paste, and any unusual rules. */

import { copy } from "./clipboard.js";
/** @import { Store } from "./store.js" */
import { button, byId, fill, html } from "./dom.js";
import { underEdition } from "./editions.js";
import { withUsualRules } from "./state/edits.js";
import { modifiersIn, withoutModifiers } from "./state/fight.js";
import { editionOf } from "./state/trials.js";
import { NOT_READY, toast } from "./toast.js";

/**
 * Without a `figure`, the text is a hint or a problem, and not an answer.
 * @typedef {{text: string, figure?: string, stale?: boolean, isUnfinished?: boolean, tactics?: boolean, game?: boolean, fight?: boolean}} Verdict
 */

/**
 * @param {string} view
 * @param {Store} store
 * @returns {(verdict: Verdict) => void} With `tactics`, `game` or `fight`, what is unusual there is named too.
 */
export function verdict(view, store) {
  const sentence = byId(`${view}-sentence`);
  const copier = button(`${view}-copy`);
  copier.addEventListener("click", () =>
    copier.closest(".stale, .so-far") ? toast(NOT_READY) : copy(sentence.textContent ?? ""),
  );
  let named = { tactics: false, game: false, fight: false };
  /** Only what is named goes, so the rules for cards stay unless they, or their edition, are. */
  async function reset() {
    const { tactics, game } = named;
    const { view } = store.state.look;
    const { fight } = store.state.work;
    const also = named.fight ? { fight: withoutModifiers(fight, modifiersIn(fight)) } : {};
    const changesEdition = game || editionOf(store.ruled.scenario) !== "classic";
    const ruled = changesEdition ? (await underEdition(store, "classic"))?.ruled : store.ruled;
    if (ruled) store.editRules(withUsualRules(ruled, tactics), { view, also });
  }
  return ({ text, figure = "", stale = false, isUnfinished = false, ...scopes }) => {
    const { tactics = false, game = false, fight = false } = scopes;
    named = { tactics, game, fight };
    fill(sentence, text);
    fill(byId(`${view}-chance`), figure);
    copier.hidden = !figure;
    sentence.closest(".verdict")?.classList.toggle("stale", stale);
    sentence.closest(".verdict")?.classList.toggle("so-far", isUnfinished);
    const scope = tactics ? "with_tactics" : game ? "with_game" : "dice";
    const { modifiers } = store.ruled.scenario.rules;
    const local = fight ? modifiersIn(withoutModifiers(store.state.work.fight, modifiers)) : [];
    const unusual = [store.ruling.answer?.unusual[scope], ...local].filter(Boolean).join(", ");
    const again = html("button", { onclick: reset, "aria-label": "Reset the rules" }, "Reset");
    fill(byId(`${view}-unusual`), ...(unusual ? [html("span", {}, unusual), again] : []));
  };
}
