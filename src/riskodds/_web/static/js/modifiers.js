/** A list of modifiers to put on or take off, each explained by an example. */

/** @import { Store } from "./store.js" */
import { fill, html } from "./dom.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Modified A territory, or every battle.
 * @property {boolean} [isOnBoard] Whether it is a territory of the board, where more than dice count.
 * @property {() => string[]} current Read afresh at each click, since buttons outlive a redraw.
 * @property {(modifiers: string[]) => void} change
 * @property {(name: string) => string | false} countedAlready Where, if it would now count twice.
 */

/**
 * Draws the modifiers that are of use here: the capitals, those of the editions in play, and the
 * basic ones.
 * @param {Element} box
 * @param {Store} store
 * @param {Modified} modified
 */
export function drawModifiers(box, store, modified) {
  const { basic, editions, modifiers } = store.catalogue;
  const { game, rules } = store.ruled.scenario;
  const { territories } = store.scenario;
  const used = [rules, ...Object.values(territories)].flatMap((holder) => holder.modifiers ?? []);
  // A file may use an edition's modifiers without naming it.
  const named = Object.entries(editions).flatMap(([name, edition]) => {
    const isInPlay =
      name === game?.edition || edition.modifiers.some((modifier) => used.includes(modifier));
    return isInPlay ? edition.modifiers : [];
  });
  // Capitals decide how a game is won, so they are offered in any edition.
  const capitals = Object.keys(modifiers).filter((name) => modifiers[name].is_capital);
  const useful = [...capitals, ...named, ...basic].filter(
    (name) => modified.isOnBoard || modifiers[name].changes_dice,
  );
  const offered = [...new Set([...useful, ...modified.current()])];
  const rows = offered.filter((name) => modifiers[name]).map((name) => row(store, name, modified));
  fill(box, ...rows, html("p", { class: "hint" }, "Each Edition, under Rules, has more."));
}

/**
 * Returns the `countedAlready` for one territory's list, where a modifier must not also be in every
 * battle.
 * @type {(store: Store) => Modified["countedAlready"]}
 */
export const inEveryBattle = (store) => (name) =>
  store.ruled.scenario.rules.modifiers.includes(name) && "in every battle, under Rules";

/**
 * Returns a button that puts a modifier on or takes it off, and another to repeat it if it can be
 * repeated.
 * @param {Store} store
 * @param {string} name
 * @param {Modified} modified
 */
function row(store, name, { current, change, countedAlready }) {
  const { symbol, attackers, changes_dice, effect, example, repeatable } =
    store.catalogue.modifiers[name];
  const times = current().filter((other) => other === name).length;
  function add() {
    const where = !current().includes(name) && countedAlready(name);
    if (where) toast(`${name} already counts ${where}. Take it off there first.`);
    else change([...current(), name]);
  }
  const toggle = () =>
    current().includes(name) ? change(current().filter((other) => other !== name)) : add();
  const badge = { class: attackers ? "symbol attackers" : "symbol", "aria-hidden": "true" };
  return html(
    "div",
    {},
    html(
      "button",
      { class: "modifier", "aria-pressed": String(times > 0), onclick: toggle },
      html("span", badge, symbol),
      html(
        "span",
        {},
        html("b", {}, name),
        times > 1 && ` ×${times}`,
        changes_dice && html("small", {}, ` helps the ${attackers ? "attacker" : "defender"}`),
      ),
      html("small", {}, `${effect}: ${example}.`),
    ),
    repeatable &&
      times > 0 &&
      html("button", { "aria-label": `One more ${name}`, onclick: add }, "+"),
  );
}
