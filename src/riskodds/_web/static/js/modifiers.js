/** A list of modifiers to put on or take off, each explained by an example. */

/** @import { Store } from "./store.js" */
import { fill, html } from "./dom.js";

/**
 * @param {Element} box
 * @param {Store} store
 * @param {() => string[]} current Read afresh at each click, since buttons outlive a redraw.
 * @param {(modifiers: string[]) => void} change
 */
export function drawModifiers(box, store, current, change) {
  const { basic, editions, modifiers } = store.catalogue;
  const { game, rules, territories } = store.scenario;
  const used = [rules, ...Object.values(territories)].flatMap((one) => one.modifiers ?? []);
  // A file may use an edition's modifiers without naming it.
  const named = Object.entries(editions).flatMap(([name, { modifiers: own }]) =>
    name === game?.edition || own.some((one) => used.includes(one)) ? own : [],
  );
  const offered = new Set([...named, ...basic, ...current()]);
  const rows = [...offered]
    .filter((name) => modifiers[name])
    .map((name) => {
      const { symbol, attackers, effect, example, repeatable } = modifiers[name];
      const times = current().filter((other) => other === name).length;
      const add = () => change([...current(), name]);
      const toggle = () =>
        current().includes(name) ? change(current().filter((other) => other !== name)) : add();
      return html(
        "div",
        {},
        html(
          "button",
          { class: "modifier", "aria-pressed": String(times > 0), onclick: toggle },
          html(
            "span",
            { class: attackers ? "symbol attackers" : "symbol", "aria-hidden": "true" },
            symbol,
          ),
          html(
            "span",
            {},
            html("b", {}, name),
            times > 1 && ` ×${times}`,
            html("small", {}, ` helps the ${attackers ? "attacker" : "defender"}`),
          ),
          html("small", {}, `${effect}: ${example}.`),
        ),
        repeatable &&
          times > 0 &&
          html("button", { "aria-label": `One more ${name}`, onclick: add }, "+"),
      );
    });
  fill(box, ...rows);
}
