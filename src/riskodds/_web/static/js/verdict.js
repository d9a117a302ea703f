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
 * @typedef {object} Verdict
 * @property {string} text
 * @property {string} [figure] Without one, the text is a hint or a problem, and not an answer.
 * @property {boolean} [stale] Whether it is about the question before the last edit.
 * @property {boolean} [isUnfinished] Whether the search goes on.
 * @property {boolean} [tactics] Whether unusual tactics are named too.
 * @property {boolean} [game] Whether unusual rules for cards and fortifying are named too.
 * @property {boolean} [fight] Whether the quick battle's own modifiers are named too.
 *
 * @typedef {Pick<Verdict, "tactics" | "game" | "fight">} Scopes
 */

/**
 * @param {string} view
 * @param {Store} store
 * @returns {(verdict: Verdict) => void} Shows a verdict in this view.
 */
export function verdict(view, store) {
  const sentence = byId(`${view}-sentence`);
  const copyButton = button(`${view}-copy`);
  copyButton.addEventListener("click", () => {
    if (copyButton.closest(".stale, .so-far")) toast(NOT_READY);
    else copy(sentence.textContent ?? "");
  });
  /** @type {Scopes} */
  let scopesShown = {};
  const onclick = () => resetRules(store, scopesShown);

  return ({ text, figure = "", stale = false, isUnfinished = false, ...scopes }) => {
    scopesShown = scopes;
    fill(sentence, text);
    fill(byId(`${view}-chance`), figure);
    copyButton.hidden = !figure;
    const box = sentence.closest(".verdict");
    box?.classList.toggle("stale", stale);
    box?.classList.toggle("so-far", isUnfinished);
    const unusual = unusualRules(store, scopes);
    const reset = html("button", { onclick, "aria-label": "Reset the rules" }, "Reset");
    fill(byId(`${view}-unusual`), ...(unusual ? [html("span", {}, unusual), reset] : []));
  };
}

/**
 * Returns the names of the unusual rules that bear on a verdict, or nothing if there are none.
 * @param {Store} store
 * @param {Scopes} scopes
 */
function unusualRules(store, { tactics, game, fight }) {
  const named = store.ruling.answer?.unusual;
  let general = named?.dice;
  if (tactics) general = named?.with_tactics;
  else if (game) general = named?.with_game;
  const inEveryBattle = store.ruled.scenario.rules.modifiers;
  const local = fight ? modifiersIn(withoutModifiers(store.state.work.fight, inEveryBattle)) : [];
  return [general, ...local].filter(Boolean).join(", ");
}

/**
 * Removes only the rules that are named. Those for cards stay unless they, or their edition, are.
 * @param {Store} store
 * @param {Scopes} scopes
 */
async function resetRules(store, scopes) {
  const { view } = store.state.look;
  const { fight } = store.state.work;
  const also = scopes.fight ? { fight: withoutModifiers(fight, modifiersIn(fight)) } : {};
  const changesEdition = scopes.game || editionOf(store.ruled.scenario) !== "classic";
  const ruled = changesEdition ? (await underEdition(store, "classic"))?.ruled : store.ruled;
  if (ruled) store.editRules(withUsualRules(ruled, scopes.tactics ?? false), { view, also });
}
