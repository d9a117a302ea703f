/** One turn: what to do now, its orders in words, and the same for the map. */

/** @import { Turn } from "../answers.js" */
/** @import { Shown } from "../board/view.js" */
/** @import { Store } from "../store.js" */
import { html } from "../dom.js";
import { battlePrompt } from "../moves/battle.js";
import { isFree, placings, play } from "../moves/play.js";
import { translator } from "../names.js";
import { singleTap } from "../taps.js";
import { hints, stillSearching, warning } from "./searches.js";

/** Of the best turn's orders, those past so many are folded, to keep the goals below in reach. */
const FIRST_ORDERS = 4;

/** @param {(string | number)[]} fork */
const forkText = ([left, moved]) => `${left} left → ${moved}`;

/**
 * @param {Store} store
 * @param {Turn} turn
 * @param {boolean} isUnfinished
 */
export function orderList(store, turn, isUnfinished) {
  const translate = translator(store);
  const rows = turn.orders.map(({ kind, text, table, kill }) => {
    const forks = table.map((fork) => html("span", {}, forkText(fork)));
    return html(
      "li",
      { class: kind },
      translate(text),
      forks.length > 0 && html("span", { class: "forks" }, ...forks),
      kill && html("p", { class: "kill" }, translate(kill)),
    );
  });
  const notes = hints([turn.cost, ...turn.notes].filter(Boolean).map(translate));
  const howTo = html("summary", {}, "How to follow the orders");
  return [
    warning(translate(turn.caution)),
    isUnfinished ? draftStep(store, turn) : nextStep(store, turn),
    ...numbered(rows, store.state.work.question.goal ? rows.length : FIRST_ORDERS),
    ...turn.closing.map((line) => html("p", { class: "closing" }, translate(line))),
    turn.prospects !== "" && html("p", { class: "hint" }, turn.prospects),
    notes.length > 0 && html("details", { class: "fold" }, howTo, ...notes),
  ];
}

/** @type {(rows: HTMLElement[], unfolded: number) => HTMLElement[]} */
function numbered(rows, unfolded) {
  /** @type {(from: number, to?: number) => HTMLElement} */
  const list = (from, to) => {
    const marks = { class: "orders", "aria-label": "Orders", start: from + 1, "--before": from };
    return html("ol", marks, ...rows.slice(from, to));
  };
  if (rows.length <= unfolded + 1) return rows.length ? [list(0)] : [];
  const more = html("summary", {}, `${rows.length - unfolded} more orders`);
  return [list(0, unfolded), html("details", { class: "fold" }, more, list(unfolded))];
}

/**
 * The orders may yet change, so nothing can be pressed: a press would record a move not made.
 * @param {Store} store
 * @param {Turn} turn
 */
function draftStep(store, { placing }) {
  const words = placing && html("p", {}, translator(store)(placing));
  return html("div", { class: "draft-step stack" }, words, stillSearching());
}

/**
 * What to do now, and the buttons that say it is done.
 * @param {Store} store
 * @param {Turn} turn
 */
function nextStep(store, { placing, reinforce, new_armies, orders, next }) {
  const words = placing ? html("p", {}, translator(store)(placing)) : null;
  if (!isFree(store)) return words;
  if (!Object.keys(reinforce).length) return next && battlePrompt(store, orders[next.order], next);
  const place = singleTap(() => play(store, placings(reinforce), new_armies));
  const done = html("button", { class: "primary", onclick: place }, "I have placed them");
  return html("div", { class: "next stack" }, words, done);
}

/** @type {(turn: Turn) => Shown} */
export function turnShown(turn) {
  const { placing, orders, fortify } = turn;
  const attacks = orders.map(({ source, target, kind }, index) => ({
    source,
    target,
    kind,
    label: `${index + 1}`,
  }));
  /** @type {Shown["arrows"]} Its armies are for a typical ending, so it has no number. */
  const fortifying = fortify ? [{ ...fortify, kind: "fortify" }] : [];
  const written = orders.flatMap(({ text, table, kill }, index) => {
    const forks = table.map(forkText).join("; ");
    return [`${index + 1}. ${text} ${forks}`.trim(), ...(kill ? [kill] : [])];
  });
  return {
    placed: turn.reinforce,
    traded: turn.traded,
    kills: turn.kills,
    arrows: [...attacks, ...fortifying],
    written: [...(placing ? [placing] : []), ...written, ...turn.closing],
  };
}
