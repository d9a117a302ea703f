/** One turn: its orders in words, and the same for the map. */

/** @import { Step, TurnAnswer } from "../answers.js" */
/** @import { Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { html, table } from "../dom.js";
import { translator } from "../names.js";
import { foldedNotes, linesOf, paragraphs, stillSearching } from "./searches.js";

/** Of the advised turn's orders, those past so many are folded, to keep the goals below in reach. */
const FIRST_ORDERS = 4;

/**
 * Returns a turn as the panel shows it: why, what to do first, the orders, and the notes.
 * @param {Store} store
 * @param {TurnAnswer} turn
 * @param {boolean} isUnfinished
 */
export function orderList(store, turn, isUnfinished) {
  const { first_moves, steps, summary } = turn.wording;
  const { caution, closing, notes } = linesOf(store, turn.wording);
  const rows = steps.map((step, index) => orderRow(store, step, turn.orders[index].kind));
  const unfolded = store.state.work.question.goal ? rows.length : FIRST_ORDERS;
  return [
    ...caution,
    summary.length > 0 && html("div", { class: "why" }, ...paragraphs(store, summary)),
    ...paragraphs(store, first_moves ? [first_moves] : []),
    ...numbered(rows, unfolded),
    ...closing,
    isUnfinished && stillSearching(),
    foldedNotes(notes),
  ];
}

/**
 * Returns one order, with its rule for moving in and what follows any kill.
 * @param {Store} store
 * @param {Step} step
 * @param {string} kind That of its arrow.
 */
function orderRow(store, { text, heading, table: moveIn, after_kill }, kind) {
  const translate = translator(store);
  const counts = table([["Attackers left", "Move in"], ...moveIn], "How many to move in");
  return html(
    "li",
    { class: kind },
    heading && html("p", { class: "beyond" }, heading),
    translate(text),
    moveIn.length > 0 &&
      html("details", { class: "fold" }, html("summary", {}, "The table"), counts),
    after_kill && html("p", { class: "kill" }, translate(after_kill)),
  );
}

/**
 * Returns the rows as a numbered list, with those past the first `unfolded` in a fold.
 * @param {HTMLElement[]} rows
 * @param {number} unfolded
 */
function numbered(rows, unfolded) {
  /** @type {(from: number, to?: number) => HTMLElement} */
  const list = (from, to) => {
    const marks = { class: "orders", "aria-label": "Orders", start: from + 1, "--before": from };
    return html("ol", marks, ...rows.slice(from, to));
  };
  if (rows.length === 0) return [];
  // A fold would take as much room as the one order in it.
  if (rows.length <= unfolded + 1) return [list(0)];
  const more = html("summary", {}, `${rows.length - unfolded} more orders`);
  return [list(0, unfolded), html("details", { class: "fold" }, more, list(unfolded))];
}

/**
 * Returns what the map draws of a turn, and what a picture of it has written beneath.
 * @param {TurnAnswer} turn
 * @returns {Shown}
 */
export function turnShown({ wording, orders, fortify, reinforce, traded, kills }) {
  const attacks = orders.map((arrow, index) => ({ ...arrow, label: `${index + 1}` }));
  /** @type {Shown["arrows"]} Their armies are for a typical ending, so they have no number. */
  const fortifying = fortify.map((move) => ({ ...move, kind: "fortify" }));
  const steps = wording.steps.flatMap(({ text, heading, after_kill }, index) => [
    heading,
    `${index + 1}. ${text}`,
    after_kill,
  ]);
  return {
    placed: reinforce,
    traded,
    kills,
    arrows: [...attacks, ...fortifying],
    written: [wording.first_moves, ...steps, ...wording.closing].filter(Boolean),
  };
}
