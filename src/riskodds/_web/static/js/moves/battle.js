/** Saying how the next order's battle ended. */

/** @import { Arrow, NextBattle } from "../answers.js" */
/** @import { Store } from "../store.js" */
import { html, wholeNumber } from "../dom.js";
import { translator } from "../names.js";
import { singleTap } from "../taps.js";
import { toast } from "../toast.js";
import { play } from "./play.js";

/**
 * Returns an order with a button for each of its likely endings, and a form for any other.
 * @param {Store} store
 * @param {Arrow & {text: string}} order
 * @param {NextBattle} battle
 */
export function battlePrompt(store, { source, target, text }, { groups, move_in, asks_move_in }) {
  /**
   * Plays the battle with so many attackers and defenders left, and moves in as the order says
   * unless the player is to be asked.
   * @param {number[]} result
   */
  function ended(result) {
    const [attackers, defenders] = result;
    const armies = defenders ? undefined : move_in[attackers];
    const movingIn = armies && !asks_move_in ? [{ move: "move_in", armies }] : [];
    store.look({ moveIn: armies ? { target, armies } : null });
    play(store, [{ move: "attack", source, target, result }, ...movingIn]);
  }
  const fieldsets = groups.map(({ kind, heading, endings }) => {
    const buttons = endings.map(({ label, left, text: title }) => {
      const onclick = singleTap(() => ended(left));
      return html("button", { onclick, "aria-label": `${heading} ${label}`, title }, label);
    });
    return html(
      "fieldset",
      { class: kind },
      html("legend", {}, heading),
      html("div", { class: "endings" }, ...buttons),
    );
  });
  const title = html("p", {}, html("b", {}, translator(store)(text)), " How did it end?");
  // The table is in an attribute so that the buttons are made afresh when it changes.
  const attributes = { class: "next stack", "data-of": JSON.stringify([move_in, asks_move_in]) };
  return html("div", attributes, title, ...fieldsets, otherEnding(ended));
}

/**
 * Returns a folded form for an ending that has no button.
 * @param {(left: number[]) => void} ended
 */
function otherEnding(ended) {
  const fields = ["Attackers left", "Defenders left"].map((label) =>
    html("label", {}, label, html("input", { inputmode: "numeric", autocomplete: "off" })),
  );
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const left = fields.flatMap(
      (field) => wholeNumber(/** @type {HTMLInputElement} */ (field.control)) ?? [],
    );
    if (left.length === fields.length) ended(left);
    else toast("Give both counts, before anyone moves in.");
  };
  const form = html(
    "form",
    { class: "stack", onsubmit: submit },
    html("div", { class: "grid" }, ...fields),
    html("button", {}, "It ended so"),
  );
  const ontoggle = () => form.scrollIntoView({ block: "nearest" });
  return html("details", { class: "fold", ontoggle }, html("summary", {}, "Another ending"), form);
}
