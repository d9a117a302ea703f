/** The dice view: one roll for each pairing, and die against die. */

/** @import { Store } from "./store.js" */
/** @import { Part, Share } from "./types.js" */
import { key } from "./charts.js";
import { byId, fill, find, html } from "./dom.js";
import { rulesBox } from "./rules.js";
import { newest } from "./server.js";

/**
 * @typedef {{count: string}} Counted
 * @typedef {{dice: number[], losses: string[], outcomes: (Part & Counted)[]}} Pairing
 * @typedef {{title: string, verdict: string, attack: (Share & Counted)[], defend: (Share & Counted)[]}} Rank
 */

const PIXELS_PER_LETTER = 6.4;

/**
 * @param {Store} store
 * @returns {() => void} Brings the view up to date.
 */
export function diceView(store) {
  rulesBox("dice-rules", store, ".tactic, .blitz");
  find("#dice-rules details", HTMLDetailsElement).open = true;
  const ask = newest("dice", draw, (why) =>
    fill(byId("dice-rolls"), html("p", { class: "problem" }, why)),
  );
  return () => ask({ rules: store.scenario.rules });
}

/** @param {{rolls: Pairing[], ranks: Rank[], break_even: string}} odds */
function draw({ rolls, ranks, break_even }) {
  const width = byId("dice-ranks").parentElement?.clientWidth || byId("dice-view").clientWidth - 50;
  fill(
    byId("dice-rolls"),
    html("p", {}, break_even),
    key([
      ["won", "Defender loses"],
      ["stopped", "Both lose"],
      ["lost", "Attacker loses"],
    ]),
    ...rolls.map((roll) => pairing(roll, width)),
  );
  const tallest = Math.max(
    ...ranks.flatMap((rank) => [...rank.attack, ...rank.defend]).map((face) => face.chance),
  );
  fill(byId("dice-ranks"), ...ranks.map((rank) => faces(rank, tallest)));
}

/**
 * @param {Pairing} roll
 * @param {number} width
 */
function pairing({ dice, losses, outcomes }, width) {
  const parts = outcomes.map(({ kind, chance, text, label, count }) => {
    const words = `${label}: ${text}, or ${count} rolls`;
    /** @param {string} line */
    const fits = (line) => line.length * PIXELS_PER_LETTER + 6 < chance * width;
    return html(
      "span",
      { class: kind, "--size": chance, role: "img", "aria-label": words, title: words },
      fits(text) && html("b", {}, text),
      [`${label}: ${count}`, label].find(fits),
    );
  });
  const title = html("b", {}, `${dice[0]} ${dice[0] === 1 ? "die" : "dice"} against ${dice[1]}`);
  const means = html("small", {}, `Mean losses: attacker ${losses[0]}, defender ${losses[1]}`);
  return html(
    "div",
    { class: "pairing" },
    html("p", {}, title, means),
    html("div", { class: "split tall" }, ...parts),
  );
}

/**
 * @param {Rank} rank
 * @param {number} tallest
 */
function faces({ title, verdict, attack, defend }, tallest) {
  /** @type {(kind: string, face: Share) => HTMLElement} */
  const column = (kind, { chance, text }) =>
    html("i", { class: kind, "--size": chance / tallest, "data-text": attack.length <= 8 && text });
  const bars = attack.map((mine, index) => {
    const words = `Face ${index + 1}: attacker ${mine.count}, defender ${defend[index].count}`;
    const attributes = {
      class: "bar",
      "data-tick": index + 1,
      role: "img",
      "aria-label": words,
      title: words,
    };
    return html("span", attributes, column("won", mine), column("lost", defend[index]));
  });
  return html(
    "div",
    { class: "card stack" },
    html("h2", {}, title),
    html("div", { class: "bars faces" }, ...bars),
    key([
      ["won", "Attacker"],
      ["lost", "Defender"],
    ]),
    html("p", {}, verdict),
  );
}
