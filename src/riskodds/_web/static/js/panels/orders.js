/** One turn: what to do now, its orders in words, and the same for the map. */

/** @import { Step, TurnAnswer } from "../answers.js" */
/** @import { Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { battlePrompt } from "../moves/battle.js";
import { isFree, placings, play } from "../moves/play.js";
import { translator } from "../names.js";
import { singleTap } from "../taps.js";
import { linesOf, paragraphs, stillSearching } from "./searches.js";

/** Of the advised turn's orders, those past so many are folded, to keep the goals below in reach. */
const FIRST_ORDERS = 4;

/** @param {(string | number)[]} fork */
const forkText = ([left, moved]) => `${left} left → ${moved}`;

/**
 * Returns a turn as the panel shows it: what to do now, why, the orders, and the notes.
 * @param {Store} store
 * @param {TurnAnswer} turn
 * @param {boolean} isUnfinished
 */
export function orderList(store, turn, isUnfinished) {
  const { steps, summary } = turn.wording;
  const { caution, closing, notes } = linesOf(store, turn.wording);
  const rows = steps.map((step, index) => orderRow(store, step, turn.orders[index].kind));
  const unfolded = store.state.work.question.goal ? rows.length : FIRST_ORDERS;
  const notesTitle = html("summary", {}, steps.length ? "How to follow the orders" : "Notes");
  return [
    ...caution,
    isUnfinished ? draftStep(store, turn) : nextStep(store, turn),
    summary.length > 0 && html("div", { class: "why" }, ...paragraphs(store, summary)),
    ...numbered(rows, unfolded),
    ...closing,
    notes.length > 0 && html("details", { class: "fold" }, notesTitle, ...notes),
  ];
}

/**
 * Returns one order, with its rule for moving in and what follows any kill.
 * @param {Store} store
 * @param {Step} step
 * @param {string} kind That of its arrow.
 */
function orderRow(store, { text, heading, table, after_kill }, kind) {
  const translate = translator(store);
  const forks = table.map((fork) => html("span", {}, forkText(fork)));
  return html(
    "li",
    { class: kind },
    heading && html("p", { class: "beyond" }, heading),
    translate(text),
    forks.length > 0 && html("span", { class: "forks" }, ...forks),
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
 * Returns a paragraph on what to move in, trade and place, if there is anything.
 * @param {Store} store
 * @param {TurnAnswer} turn
 */
function firstMoves(store, { wording }) {
  return wording.first_moves ? html("p", {}, translator(store)(wording.first_moves)) : null;
}

/**
 * Returns the first moves of a turn that is still being searched. They may yet change, so there is
 * no button: a press would record a move that was not made.
 * @param {Store} store
 * @param {TurnAnswer} turn
 */
function draftStep(store, turn) {
  return html("div", { class: "draft-step stack" }, firstMoves(store, turn), stillSearching());
}

/**
 * Returns what to do now, and the buttons that say it is done.
 * @param {Store} store
 * @param {TurnAnswer} turn
 */
function nextStep(store, turn) {
  const { wording, reinforce, new_armies, orders, next } = turn;
  if (!isFree(store)) return firstMoves(store, turn);
  if (Object.keys(reinforce).length > 0) {
    const place = singleTap(() => play(store, placings(reinforce), new_armies));
    const done = html("button", { class: "primary", onclick: place }, "I have placed them");
    return html("div", { class: "next stack" }, firstMoves(store, turn), done);
  }
  if (!next) return null;
  const order = { ...orders[next.order], text: wording.steps[next.order].text };
  return battlePrompt(store, order, next);
}

/**
 * Returns what the map draws of a turn, and what a picture of it has written beneath.
 * @param {TurnAnswer} turn
 * @returns {Shown}
 */
export function turnShown({ wording, orders, fortify, reinforce, traded, kills }) {
  const attacks = orders.map((arrow, index) => ({ ...arrow, label: `${index + 1}` }));
  /** @type {Shown["arrows"]} Its armies are for a typical ending, so it has no number. */
  const fortifying = fortify ? [{ ...fortify, kind: "fortify" }] : [];
  const steps = wording.steps.flatMap(({ text, heading, table, after_kill }, index) => {
    const forks = table.map(forkText).join("; ");
    return [heading, `${index + 1}. ${text} ${forks}`.trim(), after_kill];
  });
  return {
    placed: reinforce,
    traded,
    kills,
    arrows: [...attacks, ...fortifying],
    written: [wording.first_moves, ...steps, ...wording.closing].filter(Boolean),
  };
}
