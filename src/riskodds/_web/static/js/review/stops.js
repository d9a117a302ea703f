/**
 * One turn of a reviewed game, in words and for the map, and the list of those that decided it.
 *
 * A *stop* is the board at the start of a turn, or at the end of the game.
 */

/** @import { Moment, Review } from "../answers.js" */
/** @import { Scene } from "../board/drawing.js" */
/** @import { Child } from "../dom.js" */
/** @import { Livery } from "../players.js" */
/** @import { Reviewing } from "../types.js" */
import { html } from "../dom.js";
import { turnShown } from "../panels/orders.js";

/**
 * Returns the letter by which the chart and the list know a moment.
 * @param {number} index
 */
export const letterOf = (index) => String.fromCharCode("A".charCodeAt(0) + index);

/**
 * Returns the number of the stop in view. Until one is chosen, it is that of the biggest moment.
 * @type {(review: Review, reviewing: Reviewing) => number}
 */
export function stopIn({ stops, moments }, { stop }) {
  const [biggest] = moments.toSorted(
    (first, second) => Math.abs(second.change) - Math.abs(first.change),
  );
  return Math.min(stop ?? biggest?.stop ?? 0, stops.length - 1);
}

/**
 * Returns every player's share at a stop, in the order of the chart's bands, to which it is the key.
 * @type {(review: Review, stop: number) => {name: string, text: string}[]}
 */
export function everyoneAt({ players, stops }, stop) {
  const { standings } = stops[stop];
  const withoutShare = standings.length ? "out" : "";
  return players.map(
    (name) => standings.find((row) => row.name === name) ?? { name, text: withoutShare },
  );
}

/**
 * Returns the stop in view, with its moments and any turn that would have been preferred there.
 * @type {(review: Review, reviewing: Reviewing) => Review["stops"][number] & {moments: Moment[], preferred: Moment["preferred"]}}
 */
function inView(review, reviewing) {
  const stop = stopIn(review, reviewing);
  const moments = review.moments.filter((moment) => moment.stop === stop);
  const preferred = moments.find((moment) => moment.preferred)?.preferred ?? null;
  return { ...review.stops[stop], moments, preferred };
}

/**
 * Returns the list of the moments that decided the game, or a sentence on why there are none.
 * @param {Review} review
 * @param {Reviewing} reviewing
 * @param {(name: string) => Livery} liveryOf
 * @param {(stop: number) => void} open
 */
export function momentList(review, reviewing, liveryOf, open) {
  const rows = review.moments.map(({ stop, player, heading }, index) => {
    const { fill, ink } = liveryOf(player);
    const current = stop === stopIn(review, reviewing) && "true";
    return html(
      "li",
      {},
      html(
        "button",
        { onclick: () => open(stop), "aria-current": current },
        html("b", { "--tone": fill, "--on-tone": ink }, letterOf(index)),
        html("span", {}, heading),
      ),
    );
  });
  return rows.length
    ? html("ol", { class: "moments", "aria-label": "The moments that decided it" }, ...rows)
    : html("p", {}, review.no_moments);
}

/**
 * Returns the card for the turn in view: what was played, beside any turn that is preferred.
 * @param {Review} review
 * @param {Reviewing} reviewing
 * @param {{show: (showsPreferred: boolean) => void, tryInTurn: () => void}} actions
 * @param {(text: string) => string} translate
 * @returns {Child[]}
 */
export function stopCard(review, reviewing, { show, tryInTurn }, translate) {
  const { title, played, moments, preferred } = inView(review, reviewing);
  if (!played) return [];
  const sentences = moments.length ? moments.map((moment) => moment.sentence) : [played.sentence];
  /** @param {string[]} lines */
  const list = (lines) =>
    html("ul", { class: "lines" }, ...lines.map((line) => html("li", {}, translate(line))));
  /** @type {(label: string, isPreferred: boolean, lines: string[]) => HTMLElement} */
  const side = (label, isPreferred, lines) => {
    const pressed = String(reviewing.showsPreferred === isPreferred);
    const choose = html(
      "button",
      { onclick: () => show(isPreferred), "aria-pressed": pressed },
      label,
    );
    return html("div", { class: "stack" }, choose, list(lines));
  };
  const battles = played.orders.map(({ text }, index) => `${index + 1}. ${text}`);
  const stop = stopIn(review, reviewing);
  return [
    html(
      "div",
      { class: "stop-title" },
      html("h2", {}, title),
      html("button", { onclick: tryInTurn, "data-stop": stop }, "Try it in Turn"),
    ),
    ...sentences.map((sentence) => html("p", {}, translate(sentence))),
    preferred
      ? html(
          "div",
          { class: "grid", "data-stop": stop },
          side("Played", false, battles.length ? battles : ["No attack."]),
          side("Preferred", true, turnShown(preferred).written ?? []),
        )
      : battles.length > 0 && list(battles),
  ];
}

/**
 * Returns what the map shows at the stop in view: the turn that was played, or the preferred one.
 * @type {(review: Review, reviewing: Reviewing) => Partial<Scene>}
 */
export function stopShown(review, reviewing) {
  const { scenario, played, preferred } = inView(review, reviewing);
  if (preferred && reviewing.showsPreferred) return { ...turnShown(preferred), scenario };
  const arrows = (played?.orders ?? []).map((order, index) => ({
    ...order,
    label: `${index + 1}`,
  }));
  return { scenario, placed: played?.placed ?? {}, arrows };
}
