/** The moves with cards: choosing the set to trade, and naming the card that is drawn. */

/** @import { Choices, Trading } from "../answers.js" */
/** @import { Store } from "../store.js" */
/** @import { Move } from "../types.js" */
/** @import { Prompt } from "./controls.js" */
import { html } from "../dom.js";
import { enterHand } from "../hands.js";
import { isDealt } from "../state/playing.js";
import { actionButton, buttonRow, cancelButton, MAIN, moveButton } from "./controls.js";
import { pick } from "./play.js";

/**
 * Returns the button that trades the only set on offer, or else asks which set.
 * @type {(store: Store, trade: Trading) => HTMLElement}
 */
export function tradeButton(store, { sets }) {
  const marks = { class: "trade" };
  if (sets.length > 1) return actionButton("Trade…", () => pick(store, { asks: "set" }), marks);
  return moveButton(store, `Trade for ${sets[0].armies}`, sets[0].moves, marks);
}

/**
 * Returns the prompt for which set to trade. At a real table the hand can be corrected in it, as
 * when a kill has just shown some cards.
 * @type {(store: Store, choices: Choices, trade: Trading) => Prompt}
 */
export function setPrompt(store, { player, hand }, { sets, is_due }) {
  const buttons = sets.map(({ label, moves }, index) =>
    moveButton(store, label, moves, index === 0 ? MAIN : {}),
  );
  /** @type {HTMLInputElement} */
  const field = html("input", {
    value: hand,
    "aria-label": `The cards of ${player}`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onchange: () => enterHand(store, player, field),
  });
  const handField = !isDealt(store.state.work) && html("label", {}, "Cards", field);
  return {
    kind: "set",
    say: [
      html("b", {}, is_due ? `${player} must trade a set.` : `Which set does ${player} trade?`),
    ],
    controls: [html("div", { class: "sets", role: "group", "aria-label": "Sets" }, ...buttons)],
    foot: [handField, !is_due && cancelButton(store)],
  };
}

/**
 * Returns the prompt for the card that some moves draw, as they end the turn.
 * @type {(store: Store, choices: Choices, moves: Move[]) => Prompt}
 */
export function cardPrompt(store, { player, end }, moves) {
  const [unknown, ...kinds] = end?.cards ?? [];
  /** @param {string} result */
  const drawing = (result) => moves.with(-1, { ...moves[moves.length - 1], result });
  const buttons = kinds.map((kind) => moveButton(store, kind, drawing(kind)));
  return {
    kind: "card",
    say: [html("b", {}, `${player} has earned a card.`), " Which is it?"],
    controls: [buttonRow("Kinds of card", ...buttons)],
    foot: [cancelButton(store), moveButton(store, "I did not see it", drawing(unknown), MAIN)],
  };
}

/**
 * Returns a hand for the top of the bar: each known card by itself, or else only how many.
 * @param {number | string[]} hand
 */
export function handShown(hand) {
  if (typeof hand === "number") return [hand === 1 ? "1 card" : `${hand || "No"} cards`];
  return hand.map((kind) => {
    const attributes = { class: `playing-card ${kind}`, role: "img", "aria-label": kind };
    return html("span", { ...attributes, title: kind }, SHORT_KINDS[kind] ?? kind.slice(0, 3));
  });
}

/** @type {Record<string, string>} */
const SHORT_KINDS = { wild: "wild", unknown: "?" };
